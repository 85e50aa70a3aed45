import { dawnNeeds } from '../../util/binaries.js';
import type { LinuxFacts, Machine } from './machine.js';

const LEAST_GLIBC = '2.34';
const SOFTWARE_ICD = /(?:lvp|swiftshader)[^/]*$/;

export interface Finding {
  check: string;
  ok: boolean;
  found: string;
  /** What to do, where it is not ok. */
  advice?: string;
}

const pass = (check: string, found: string): Finding => ({ check, ok: true, found });
const fail = (check: string, found: string, advice: string): Finding => ({ check, ok: false, found, advice });

/** Those that can be opened, best first. */
export function gpusOf({ adapters }: Machine): string[] {
  return adapters.filter(({ kind, fault }) => kind !== 'software' && !fault).map(({ name }) => name);
}

/** Each link between the hardware and Dawn, in order, so that the first fault is the one to mend. */
export function findingsFor(machine: Machine): Finding[] {
  const { linux, adapters, libsqlFault } = machine;
  const gpus = gpusOf(machine);
  const unopened = adapters.flatMap(({ name, fault }) =>
    fault ? [fail('Adapter', `${name} is listed, but does not open`, fault)] : [],
  );
  const store = libsqlFault ? [fail('Store', 'cannot be opened', libsqlFault)] : [];
  if (gpus.length > 0) return [pass('Dawn', `finds ${gpus.join(', ')}`), ...unopened, ...store];
  const links = linux ? [glibc, hardware, container, deviceFiles, loader, drivers].flatMap((link) => link(linux)) : [];
  const above = [...links, ...binary(machine), ...unopened];
  return [...above, dawn(machine, above), ...store];
}

/** On Linux the links say the same, in more detail. */
function binary(machine: Machine): Finding[] {
  return machine.linux || machine.dawnFault ? [] : [pass("Dawn's binary", `loads. ${dawnNeeds(machine)}`)];
}

function dawn({ platform, dawnFault }: Machine, above: Finding[]): Finding {
  if (dawnFault) return fail('Dawn', 'does not start', dawnFault);
  if (above.some(({ ok }) => !ok)) return fail('Dawn', 'finds no GPU', 'Mend the faults above.');
  const api = { darwin: 'Metal', win32: 'Direct3D 12, or Vulkan with WGTUNE_BACKEND=vulkan' }[platform as string];
  return fail('Dawn', 'finds no GPU', `Update the GPU's driver: Dawn needs ${api ?? 'Vulkan 1.1'}.`);
}

function glibc({ glibc: version }: LinuxFacts): Finding {
  if (version && version.localeCompare(LEAST_GLIBC, 'en', { numeric: true }) >= 0) return pass('glibc', version);
  const advice = `Dawn needs glibc ${LEAST_GLIBC}. Use Debian 12, Ubuntu 22.04 or later; not Alpine.`;
  return fail('glibc', version ?? 'another C library', advice);
}

function hardware({ vendors, deviceFiles: files }: LinuxFacts): Finding {
  if (vendors.length > 0 || files.length > 0) return pass('Hardware', vendors.join(', ') || 'has device files');
  const advice = 'Use a machine with one, or tune on another with --url.';
  return fail('Hardware', 'no NVIDIA, AMD or Intel GPU shows on the PCI bus', advice);
}

function container({ isContainer, deviceFiles: files, nvidiaCapabilities = '' }: LinuxFacts): Finding[] {
  if (!isContainer) return [];
  const capabilities = '-e NVIDIA_DRIVER_CAPABILITIES=compute,graphics,utility';
  if (files.length === 0) {
    const advice = `Start it with "--gpus all ${capabilities}" for NVIDIA, or "--device /dev/dri" for AMD and Intel.`;
    return [fail('Container', 'was given no GPU', advice)];
  }
  if (files.some(({ path }) => path.includes('nvidia')) && !/\b(?:graphics|all)\b/.test(nvidiaCapabilities)) {
    return [fail('Container', "was given NVIDIA's GPU without its Vulkan driver", `Start it with "${capabilities}".`)];
  }
  return [pass('Container', 'was given a GPU')];
}

function deviceFiles({ deviceFiles: files, isContainer }: LinuxFacts): Finding[] {
  if (files.length === 0) {
    const advice = "Install the GPU's kernel driver (nvidia, amdgpu, i915 or xe), and restart.";
    return isContainer ? [] : [fail('Kernel driver', 'there is no /dev/dri/renderD* or /dev/nvidia*', advice)];
  }
  const closed = files.filter(({ isUsable }) => !isUsable).map(({ path }) => path);
  if (closed.length === 0) return [pass('Permissions', files.map(({ path }) => path).join(', '))];
  const how = isContainer ? 'Start the container with --group-add' : 'Use "usermod -aG render,video", and log in again';
  return [fail('Permissions', `this user cannot open ${closed.join(', ')}`, `Join the group that owns it. ${how}.`)];
}

function loader({ loaderFault }: LinuxFacts): Finding {
  if (!loaderFault) return pass('Vulkan loader', 'loads');
  return fail('Vulkan loader', loaderFault, 'Install libvulkan1 (Debian, Ubuntu) or vulkan-loader (Fedora).');
}

function drivers({ icds, icdVariable }: LinuxFacts): Finding[] {
  const check = 'Vulkan driver';
  const own = icds.filter(({ file }) => !SOFTWARE_ICD.test(file));
  const unset = icdVariable ? `${icdVariable} hides the system's drivers: unset it. ` : '';
  if (own.length === 0) {
    const advice = "Install NVIDIA's driver with its GL package (not the headless one), or mesa-vulkan-drivers.";
    return [fail(check, "no ICD file names a GPU's driver", unset + advice)];
  }
  const advice = `${unset}Install what is missing. NVIDIA's driver needs libegl1, libglvnd0 and libxext6.`;
  return own.map(({ file, fault }) => (fault ? fail(check, `${file}: ${fault}`, advice) : pass(check, file)));
}
