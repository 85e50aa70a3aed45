import { messageOf } from './errors.js';

type Platform = Pick<NodeJS.Process, 'platform' | 'arch'>;

const VISUAL_CPP = 'the latest Microsoft Visual C++ Redistributable';
const REINSTALL = 'install wgtune again on this machine, with its optional dependencies';

/** What Dawn's prebuilt binary needs of the system. */
export function dawnNeeds({ platform, arch }: Platform = process): string {
  const isBuilt = ['linux', 'darwin', 'win32'].includes(platform) && ['x64', 'arm64'].includes(arch);
  if (!isBuilt) return `Dawn is built for Linux, macOS and Windows on x64 and arm64, not for ${platform} on ${arch}.`;
  if (platform === 'darwin') return 'Dawn is built for macOS 26, and cannot load before macOS 15.';
  if (platform === 'win32') return `Dawn needs ${VISUAL_CPP}, for ${arch}.`;
  return 'Dawn needs glibc 2.34 and the libstdc++ of GCC 12, as in Debian 12 or Ubuntu 22.04. It does not load on Alpine.';
}

export function dawnLoadError(cause: unknown, system: Platform = process): Error {
  return loadError('Dawn, the WebGPU library,', cause, `${dawnNeeds(system)} If the file is missing, ${REINSTALL}.`);
}

export function libsqlLoadError(cause: unknown, { platform, arch }: Platform = process): Error {
  const advice =
    platform === 'win32' && arch === 'arm64'
      ? 'It has no build for Windows on Arm. Use the x64 build of Node, or `wgtune tune --temporary`, which needs no store.'
      : `${platform === 'win32' ? `It needs ${VISUAL_CPP}. ` : ''}If its binary is missing, ${REINSTALL}.`;
  return loadError('libsql, which holds the store,', cause, advice);
}

function loadError(library: string, cause: unknown, advice: string): Error {
  // Node follows the cause with the chain of modules that led to it.
  const [reason = ''] = messageOf(cause).split(/\r?\n/);
  return new Error(`${library} does not load: ${reason.replace(/\.$/, '')}. ${advice}`);
}
