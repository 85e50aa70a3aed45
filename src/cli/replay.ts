import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseRecording } from '../search/replay/formats.js';
import type { Recording } from '../search/replay/recording.js';
import { type Replay, relativesOf, replay } from '../search/replay/replay.js';
import { STRATEGIES } from '../search/strategies.js';
import type { StrategyName } from '../spec/job/search-spec.js';
import { at, sum } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import { quote, suggest } from '../util/suggest.js';
import { clientFor } from './connect.js';
import { fileFault } from './files.js';
import { printable, printJson, say, table } from './terminal.js';

interface Flags {
  strategy: string;
  budgets: string;
  repeats: string;
  seed: string;
  parallelism?: string;
  warmStart?: string;
  url?: string;
  job?: string;
  json?: boolean;
}

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

function wholeNumber(flag: string, text: string, least = 1): number {
  if (/^\s*\d{1,15}\s*$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`${flag}: ${quote(text)} is not a whole number from ${least} up.`);
}

function optionsOf({ strategy, budgets, repeats, seed, parallelism, warmStart }: Flags): Replay {
  if (!Object.hasOwn(STRATEGIES, strategy)) {
    throw new Error(`There is no strategy ${quote(strategy)}. ${suggest(strategy, Object.keys(STRATEGIES))}`);
  }
  return {
    strategy: strategy as StrategyName,
    budgets: [...new Set(budgets.split(',').map((budget) => wholeNumber('--budgets', budget)))].sort((a, b) => a - b),
    repeats: wholeNumber('--repeats', repeats),
    seed: wholeNumber('--seed', seed, 0),
    parallelism: parallelism === undefined ? undefined : wholeNumber('--parallelism', parallelism),
    warmTrials: warmStart === undefined ? undefined : wholeNumber('--warm-start', warmStart),
  };
}

/** Gzipped or not. */
export async function readRecording(file: string): Promise<Recording> {
  try {
    const bytes = await readFile(file);
    const isGzipped = bytes.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC);
    const data = JSON.parse((isGzipped ? gunzipSync(bytes) : bytes).toString());
    if (data?.nextCursor) say(`${file} is one page of a longer list. --url and --job read all of it.`);
    return parseRecording(basename(file).replace(/(\.json)?(\.gz)?$/, ''), data);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall
      ? fileFault('replay', file, error)
      : new Error(printable(`Cannot replay ${file}: ${messageOf(error)}`));
  }
}

async function fetchRecording(url: string, id: string): Promise<Recording> {
  const client = clientFor(url);
  const { status } = await client.job(id);
  if (status === 'queued' || status === 'running') throw new Error(`Job ${id} is still ${status}. Wait for its end.`);
  const items: unknown[] = [];
  for await (const trial of client.trials(id)) items.push(trial);
  try {
    return parseRecording(id, { items });
  } catch (error) {
    throw new Error(printable(`Cannot replay job ${id}: ${messageOf(error)}`));
  }
}

async function loadRecordings(files: string[], { url, job }: Flags): Promise<Recording[]> {
  if (!url !== !job) throw new Error('--url and --job go together.');
  if (files.length === 0 && !job) throw new Error('Give a file to replay, or --url and --job.');
  const recordings = await Promise.all(files.map(readRecording));
  if (url && job) recordings.push(await fetchRecording(url, job));
  const twin = recordings.find(({ name }, index) => recordings.findIndex((other) => other.name === name) < index);
  if (twin) throw new Error(`Two spaces are named ${quote(twin.name)}. Scores go by name, so rename one.`);
  return recordings;
}

function formatTable(names: string[], budgets: readonly number[], scores: number[][]): string {
  const row = (name: string, values: number[]): string[] => [name, ...values.map((score) => score.toFixed(3))];
  const means = budgets.map((_, column) => sum(scores.map((values) => at(values, column))) / scores.length);
  const rows = [
    ['space', ...budgets.map(String)],
    ...names.map((name, index) => row(name, at(scores, index))),
    ...(names.length > 1 ? [row('mean', means)] : []),
  ];
  return printable(['Optimum / best found, by number of trials', ...table(rows)].join('\n'));
}

export async function replayCommand(files: string[], flags: Flags): Promise<void> {
  const options = optionsOf(flags);
  const recordings = await loadRecordings(files, flags);
  for (const recording of options.warmTrials ? recordings : []) {
    if (relativesOf(recording, recordings).length > 0) continue;
    say(`${recording.name} starts cold: no other space given is of the same kernel.`);
  }
  const scores = replay(recordings, options);
  const names = recordings.map(({ name }) => name);
  const byBudget = (values: number[]): object =>
    Object.fromEntries(options.budgets.map((budget, column) => [budget, values[column]]));
  const byName = Object.fromEntries(names.map((name, index) => [name, byBudget(at(scores, index))]));
  if (flags.json) printJson(byName);
  else console.log(formatTable(names, options.budgets, scores));
}
