import { below, checkAll, invalid, mapAll } from '../../spec/invalid.js';
import { type EngineSpec, type Text, wholeText } from '../../spec/job/engine-spec.js';
import type { TaskSpec } from '../../spec/job/job-spec.js';
import { LIMITS, type SettableLimit, stateLimit } from '../../spec/limits.js';
import { charactersOf } from '../../spec/schema.js';
import { sum } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { normalPath } from '../../wgsl/preprocess/files.js';
import { bufferPointer } from '../buffers/buffers.js';
import { withSources } from '../kernel/sources.js';

// The rules between a task's fields that a schema cannot state.

export function checkTask(spec: TaskSpec, isPosted: boolean): void {
  checkAll(
    () => checkCaseNames(spec),
    () => checkEngineNames(spec),
    () => checkPaths(spec),
    () => isPosted && checkSourceSizes(spec),
    () =>
      mapAll(Object.entries(spec.buffers), ([name, { value }]) => checkDepth(value, bufferPointer(name, 'value'), 0)),
  );
}

/** A misspelt name would leave its case at the problem's own value, in silence. */
function checkCaseNames({ problem, cases = [] }: TaskSpec): void {
  const inAllCases = Object.keys(cases[0] ?? {}).filter((name) => cases.every((each) => Object.hasOwn(each, name)));
  const known = new Set([...Object.keys(problem), ...inAllCases]);
  mapAll(cases, (each, index) => {
    const unknown = Object.keys(each).find((name) => !known.has(name));
    if (unknown === undefined) return;
    const message = `${quote(unknown)} is neither in problem nor in every case. ${suggest(unknown, known)}`;
    throw invalid(below('/cases', index, unknown), message);
  });
}

function checkEngineNames({ engines }: TaskSpec): void {
  const names = engines.map(({ name }) => name);
  mapAll(names, (name, index) => {
    if (names.indexOf(name) === index) return;
    throw invalid(below('/engines', index, 'name'), `Two engines are named ${quote(name)}. Rename one.`);
  });
}

function checkPaths({ files = {} }: TaskSpec): void {
  const seen = new Map<string, string>();
  mapAll(Object.keys(files), (path) => {
    if (path.length === 0 || path.length > LIMITS.pathCharacters) {
      throw invalid('/files', `A path has 1 to ${LIMITS.pathCharacters} characters, unlike ${quote(path)}.`);
    }
    const twin = seen.get(normalPath(path));
    if (twin) throw invalid(below('/files', path), `${quote(path)} and ${quote(twin)} are one path. Remove one.`);
    seen.set(normalPath(path), path);
  });
}

/** A job's result names the best configs of each case, with all their texts. */
export function checkConfigLengths(tasks: readonly TaskSpec[], pointer: string): void {
  const total = sum(tasks.map(({ cases, engines }) => (cases?.length ?? 0) * greatest(engines.map(longestConfigOf))));
  if (total <= LIMITS.caseConfigCharacters) return;
  throw invalid(
    pointer,
    `Cases times the length of the longest config come to ${total} characters. The limit is ` +
      `${LIMITS.caseConfigCharacters}. Split the job, or move long texts from parameters into the source.`,
  );
}

function greatest(lengths: number[]): number {
  return lengths.reduce((left, right) => Math.max(left, right), 0);
}

function longestConfigOf({ parameters = {}, variants = [] }: EngineSpec): number {
  const lists = Object.values(parameters).filter((values) => Array.isArray(values));
  const ofParameters = sum(lists.map((values) => greatest(values.map((value) => String(value).length))));
  return ofParameters + greatest(variants.map(({ config }) => charactersOf(config)));
}

/** Each of a task's sources and files: where it is, and how long. */
export function sourceSizes({ engines, verify, files = {} }: TaskSpec): { pointer: string; length: number }[] {
  return [
    ...engines.flatMap((engine, index) => sizesIn(engine, below('/engines', index), engine.prelude)),
    ...sizesIn(verify?.reference ?? {}, '/verify/reference', verify?.reference?.prelude),
    ...Object.entries(files).map(([path, text]) => ({
      pointer: below('/files', path),
      length: wholeText(text).length,
    })),
  ];
}

/** A prelude counts with each source that it is put before. */
function sizesIn(
  { source, dispatches, variants = [] }: Partial<EngineSpec>,
  pointer: string,
  prelude: Text = '',
): { pointer: string; length: number }[] {
  const all = [
    ...(source === undefined ? [] : [{ source, pointer }]),
    ...withSources(dispatches, below(pointer, 'dispatches')),
  ];
  // A shipped kernel repeats a dispatch's source with each launch, and it is read once.
  const distinct = new Map(
    all.map((each) => [`${'sourceName' in each && each.sourceName} ${wholeText(each.source)}`, each]),
  );
  return [
    ...[...distinct.values()].map((each) => ({
      pointer: below(each.pointer, 'source'),
      length: wholeText(prelude).length + wholeText(each.source).length,
    })),
    ...variants.flatMap((variant, index) => sizesIn(variant, below(pointer, 'variants', index), prelude)),
  ];
}

function checkSourceSizes(spec: TaskSpec): void {
  let total = 0;
  for (const { pointer, length } of sourceSizes(spec)) {
    const refuse = (cause: string, limit: SettableLimit): never => {
      throw invalid(pointer, `${cause} characters. Move large tables into buffers. ${stateLimit(limit)}`);
    };
    total += length;
    if (length > LIMITS.sourceCharacters) refuse(`The source has ${length}`, 'sourceCharacters');
    if (total > LIMITS.jobSourceCharacters) refuse(`With this one, the sources have ${total}`, 'jobSourceCharacters');
  }
}

export function checkDepth(value: unknown, pointer: string, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= LIMITS.valueDepth) throw invalid(pointer, `The value nests over ${LIMITS.valueDepth} deep. Flatten it.`);
  for (const inner of Object.values(value)) checkDepth(inner, pointer, depth + 1);
}
