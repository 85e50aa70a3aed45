import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findAdapters } from '../../hosts/node/adapters.js';
import { packagePath } from '../../util/package.js';
import { DataFolder } from '../data-folder.js';
import { mergeObservations } from '../merge.js';
import { DEFAULT_MAX_DATA_BYTES, type Observations } from '../observations.js';
import { keepData } from './keep-data.js';
import { readReports, SETTINGS_VARIABLE, type Settings } from './reports.js';
import { runCommand } from './run-command.js';
import { exitCodeOf, sendSignal } from './signals.js';

const CUT_SHORT = 'A process was killed, crashed or was still running at the end, so its last calls may be missing.';

export interface ProgramOptions {
  /** A program and its arguments. No shell reads them. */
  command: string[];
  /** Gets `<id>.bin` for all the data that the snapshots name. */
  dataFolder: string;
  maxDataBytes?: number;
  snapshots?: boolean;
  /** Paths or file URLs of modules to load before the application. `onGpu` in gpus.ts tells them of its GPU objects. */
  preloads?: string[];
  /** Ends the program as Ctrl-C would. What was captured is still returned. */
  signal?: AbortSignal;
  /** Keeps this process's standard output free of the program's. */
  outputToStderr?: boolean;
  /** Hears which software adapter is used, where there is no GPU. */
  say?: (message: string) => void;
}

export interface CapturedProgram {
  observations: Observations;
  /** 128 and the signal's number, where one ended it. */
  exitCode: number;
}

/** Runs a command, and records each Node process of it that uses the `webgpu` package. */
export async function captureProgram(options: ProgramOptions): Promise<CapturedProgram> {
  const { command, dataFolder, preloads = [], signal, say = () => {} } = options;
  const { maxDataBytes = DEFAULT_MAX_DATA_BYTES, snapshots = true, outputToStderr = false } = options;
  if (!command[0]) throw new Error('There is no command to capture.');
  if (!(maxDataBytes >= 0)) throw new RangeError(`maxDataBytes must be 0 or more, not ${maxDataBytes}.`);
  const adapters = await findAdapters(say);
  if (signal?.aborted) return { observations: mergeObservations([]), exitCode: exitCodeOf('SIGINT') };

  mkdirSync(dataFolder, { recursive: true });
  // On the same disk, so that data is moved and not copied.
  const folder = mkdtempSync(join(resolve(dataFolder), '.capture-'));
  try {
    const settings: Settings = { folder, snapshots, maxDataBytes: Math.min(maxDataBytes, Number.MAX_SAFE_INTEGER) };
    const env = {
      ...process.env,
      ...adapters.env,
      NODE_OPTIONS: nodeOptions([packagePath('dist/capture/program/preload.js'), ...preloads]),
      [SETTINGS_VARIABLE]: JSON.stringify(settings),
    };
    const recordingPids = (): number[] =>
      readReports(folder).flatMap(({ pid, isFinal }) => (!isFinal && sendSignal(pid, 0) ? [pid] : []));
    const exitCode = await runCommand({ command, env, signal, outputToStderr, recordingPids });

    const reports = readReports(folder);
    const observations = mergeObservations(reports.map((report) => report.observations));
    if (reports.some(({ isFinal }) => !isFinal)) observations.gaps.push(CUT_SHORT);
    keepData(observations, new DataFolder(folder), new DataFolder(dataFolder), maxDataBytes);
    return { observations, exitCode };
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Ours come first, as the user's own may load Dawn. A URL has no spaces or quotes to escape. */
function nodeOptions(modules: string[]): string {
  const urls = modules.map((module) => (module.startsWith('file:') ? new URL(module) : pathToFileURL(module)));
  return [...urls.map(({ href }) => `--import=${href}`), process.env.NODE_OPTIONS ?? ''].join(' ').trim();
}
