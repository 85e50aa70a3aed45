import { setImmediate } from 'node:timers/promises';
import { toScalar } from '../data/scalars.js';
import type { FailureGroup } from '../spec/results/lookups.js';
import type { Failure, TrialError } from '../spec/results/trial.js';
import { isMismatch } from '../spec/results/trial.js';
import type { Value } from '../spec/schema.js';
import type { TrialFilter, TrialStore } from '../store/results/trials.js';
import { at, cached, own } from '../util/collections.js';

/** Only the first so many failures of a list are grouped, so that the answer comes quickly from a store of any size. */
const GROUPED = { perRead: 1000, reads: 20 };
const MAX_LISTED_VALUES = 16;

/** A store's failures, by cause. */
export async function groupFailures(trials: TrialStore, filter: TrialFilter): Promise<FailureGroup[]> {
  const groups = new Map<string, Failure[]>();
  let cursor: string | undefined;
  for (let read = 0; read < GROUPED.reads && (read === 0 || cursor); read++) {
    const page = await trials.failures(filter, { limit: GROUPED.perRead, cursor });
    sortInto(groups, page.items);
    cursor = page.nextCursor ?? undefined;
    await setImmediate();
  }
  return commonestFirst(groups);
}

/** Gathers like failures, the most frequent cause first. */
export function groupByCause(failures: readonly Failure[]): FailureGroup[] {
  return commonestFirst(sortInto(new Map(), failures));
}

function sortInto(groups: Map<string, Failure[]>, failures: readonly Failure[]): Map<string, Failure[]> {
  for (const failure of failures) {
    const key = JSON.stringify([failure.name, failure.part, failure.engine, failure.status, causeOf(failure)]);
    cached(groups, key, () => []).push(failure);
  }
  return groups;
}

function commonestFirst(groups: Map<string, Failure[]>): FailureGroup[] {
  return [...groups.values()].sort((left, right) => right.length - left.length).map(describe);
}

/** The fault without the numbers that differ from one config to the next. */
function causeOf({ status, error }: Failure): string {
  if (error && isMismatch({ status, error })) return mismatchCause(error);
  if (error?.limit) return `over ${error.limit}`;
  const message = error?.message.replace(/(?<![\w.])-?\d[\d.]*(?:e[+-]?\d+)?/g, '#') ?? '';
  return error?.line ? `${error.file ? `${error.file}, ` : ''}line ${error.line}: ${message}` : message;
}

function mismatchCause({ buffer, member, got, passingTolerance }: TrialError): string {
  const fault = got === 'NaN' ? 'holds a NaN' : passingTolerance ? 'differs slightly' : 'differs';
  return `${buffer}${member ? `.${member}` : ''} ${fault}`;
}

/** A group is all near misses or has none, since that is part of its cause. */
function errorsOf(failures: Failure[]): Pick<FailureGroup, 'maxErrors' | 'passingTolerance'> {
  const errors = failures.flatMap(({ error }) => (error?.maxError === undefined ? [] : Number(error.maxError)));
  if (errors.length === 0) return {};
  const most = (numbers: number[]): number => numbers.reduce((left, right) => Math.max(left, right));
  const maxErrors = {
    least: toScalar(errors.reduce((left, right) => Math.min(left, right))),
    most: toScalar(most(errors)),
  };
  const tolerances = failures.flatMap(({ error }) => error?.passingTolerance ?? []);
  if (tolerances.length === 0) return { maxErrors };
  const atol = most(tolerances.map((each) => each.atol));
  const rtol = most(tolerances.map((each) => each.rtol ?? Number.POSITIVE_INFINITY));
  return { maxErrors, passingTolerance: Number.isFinite(rtol) ? { atol, rtol } : { atol } };
}

function describe(failures: Failure[]): FailureGroup {
  const example = at(failures, 0);
  const valuesByName = Object.keys(example.config).map((name) => {
    const values = new Set(failures.map(({ config }) => own(config, name)));
    return { name, values: [...values] };
  });
  const few = valuesByName.filter(({ values }) => values.length <= MAX_LISTED_VALUES && !values.includes(undefined));
  const inOrder = (left: Value, right: Value): number => (left < right ? -1 : 1);
  return {
    name: example.name,
    engine: example.engine,
    status: example.status,
    cause: causeOf(example),
    count: failures.length,
    shared: Object.fromEntries(
      few.flatMap(({ name, values }) => (values.length === 1 ? [[name, values[0] as Value]] : [])),
    ),
    values: Object.fromEntries(few.map(({ name, values }) => [name, (values as Value[]).sort(inOrder)])),
    ...errorsOf(failures),
    example,
  };
}
