import { type ExecFileException, execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { dawnNeeds } from '../../util/binaries.js';
import { packagePath } from '../../util/package.js';
import type { RankedAdapter } from './adapter-choice.js';
import type { Answer } from './dawn/answer.js';
import { provideSoftwareAdapter } from './software/index.js';

const TIMEOUT_SECONDS = 60;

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
export function listAdapters(env: Record<string, string> = {}): Promise<RankedAdapter[]> {
  return askDawn('list-main', [], env);
}

/** Rejects with the reason where no device can be opened on the adapter. */
export async function probeAdapter(name: string, env: Record<string, string> = {}): Promise<void> {
  await askDawn('probe-main', [name], env);
}

async function askDawn<T>(program: string, args: string[], env: Record<string, string>): Promise<T> {
  const path = packagePath(`dist/hosts/node/dawn/${program}.js`);
  const options = { env: { ...process.env, ...env }, timeout: TIMEOUT_SECONDS * 1000, windowsHide: true };
  const { stdout } = await promisify(execFile)(process.execPath, [path, ...args], options).catch(explainDeath);
  const answer: Answer<T> = JSON.parse(stdout.slice(stdout.lastIndexOf('\n') + 1));
  if ('error' in answer) throw new Error(answer.error);
  return answer.result;
}

function explainDeath({ killed, signal, code, stderr = '' }: ExecFileException): never {
  const how = killed ? `gave no answer in ${TIMEOUT_SECONDS} s` : `ended with ${signal ?? code}`;
  const cause = /^\w*Error: (.*)/m.exec(stderr)?.[1];
  throw new Error(`Dawn ${how}${cause ? ` (${cause})` : ''}. Update the GPU's driver. ${dawnNeeds()}`);
}
