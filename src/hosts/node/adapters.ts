import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '../../util/package.js';
import { provideSoftwareAdapter } from './software/index.js';

const LIST_TIMEOUT_MS = 60_000;
const SOFTWARE_NAME = /llvmpipe|swiftshader|basic render/i;

export interface Adapters {
  /** Hardware first. */
  names: string[];
  /** What a process needs in its environment to see them. */
  env: Record<string, string>;
}

export function isSoftware(adapterName: string): boolean {
  return SOFTWARE_NAME.test(adapterName);
}

/** Finds the machine's GPUs, or else provides a software adapter. Dawn is loaded in a child process only. */
export async function findAdapters(say: (message: string) => void): Promise<Adapters> {
  const names = await listAdapters();
  if (names.length > 0) return { names, env: {} };
  say('No GPU was found. A software adapter checks results as well, but its times say nothing of a GPU.');
  const { name, env } = await provideSoftwareAdapter(say);
  const software = await listAdapters(env);
  if (software.length === 0)
    throw new Error(`Dawn does not accept the software adapter ${name}. Install a GPU driver.`);
  return { names: software, env };
}

/** What Dawn lists, hardware first. */
export async function listAdapters(env: Record<string, string> = {}): Promise<string[]> {
  const options = { env: { ...process.env, ...env }, timeout: LIST_TIMEOUT_MS };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [packagePath('dist/hosts/node/dawn/list-main.js')],
    options,
  );
  const names: string[] = JSON.parse(stdout.slice(stdout.lastIndexOf('\n') + 1));
  return names.sort((left, right) => Number(isSoftware(left)) - Number(isSoftware(right)));
}
