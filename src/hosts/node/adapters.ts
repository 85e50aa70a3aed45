import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '../../util/package.js';
import type { RankedAdapter } from './adapter-choice.js';
import { provideSoftwareAdapter } from './software/index.js';

const LIST_TIMEOUT_MS = 60_000;

export interface Adapters {
  /** Best first. */
  ranked: RankedAdapter[];
  names: string[];
  /** What a process needs in its environment to see them. */
  env: Record<string, string>;
}

/** Finds the machine's GPUs, or else provides a software adapter. Dawn is loaded in a child process only. */
export async function findAdapters(say: (message: string) => void): Promise<Adapters> {
  const ranked = await listAdapters();
  return ranked.length > 0 ? adapters(ranked, {}) : findSoftwareAdapters(say);
}

/** For a machine on which Dawn lists nothing. */
export async function findSoftwareAdapters(say: (message: string) => void): Promise<Adapters> {
  say('No GPU was found. A software adapter checks results as well, but its times say nothing of a GPU.');
  const { name, env } = await provideSoftwareAdapter(say);
  const ranked = await listAdapters(env);
  if (ranked.length === 0) throw new Error(`Dawn does not accept the software adapter ${name}. Install a GPU driver.`);
  return adapters(ranked, env);
}

function adapters(ranked: RankedAdapter[], env: Record<string, string>): Adapters {
  return { ranked, names: ranked.map(({ name }) => name), env };
}

/** What Dawn lists, best first. */
export async function listAdapters(env: Record<string, string> = {}): Promise<RankedAdapter[]> {
  const options = { env: { ...process.env, ...env }, timeout: LIST_TIMEOUT_MS };
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [packagePath('dist/hosts/node/dawn/list-main.js')],
    options,
  );
  const answer: RankedAdapter[] | { error: string } = JSON.parse(stdout.slice(stdout.lastIndexOf('\n') + 1));
  if ('error' in answer) throw new Error(answer.error);
  return answer;
}
