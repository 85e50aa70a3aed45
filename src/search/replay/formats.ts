import type { Static, TSchema } from '@sinclair/typebox';
import { Value as Checker } from '@sinclair/typebox/value';
import type { Parameter } from '../../space/space.js';
import { MeasuredSpace, TrialList } from '../../spec/recording.js';
import type { Value } from '../../spec/schema.js';
import { at, own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { RecordedSpace, type Recording } from './recording.js';

type Trials = Static<typeof TrialList>['items'];

function checked<Schema extends TSchema>(schema: Schema, data: unknown): Static<Schema> {
  if (Checker.Check(schema, data)) return data;
  const error = Checker.Errors(schema, data).First();
  throw new Error(`${error?.path}: ${error?.message}.`);
}

/** Finds a row's values in the parameters' lists. */
function locator(parameters: readonly Parameter[]): (row: readonly unknown[], pointer: string) => number[] {
  const indices = parameters.map(
    ({ values }) => new Map<unknown, number>(values.map((value, index) => [value, index])),
  );
  return (row, pointer) =>
    parameters.map(({ name }, axis) => {
      const index = at(indices, axis).get(row[axis]);
      if (index === undefined) throw new Error(`${pointer} has none of the values of ${quote(name)}.`);
      return index;
    });
}

function fromRows({ parameters: lists, rows }: Static<typeof MeasuredSpace>): RecordedSpace {
  const parameters = Object.entries(lists).map(([name, values]) => ({ name, values }));
  const locate = locator(parameters);
  const results = rows.map((row, index) => {
    const timeMs = row.at(-1);
    if (row.length !== parameters.length + 1 || !(timeMs === null || (typeof timeMs === 'number' && timeMs >= 0))) {
      throw new Error(`/rows/${index} must hold ${parameters.length} value(s), then a time in ms or null.`);
    }
    return { point: locate(row, `/rows/${index}`), timeMs: timeMs ?? undefined };
  });
  return new RecordedSpace(parameters, results);
}

/** Trials come in the order that they ended, so the order of a parameter's values is restored by sorting. */
function inOrder(values: Value[]): Value[] {
  const isNumeric = values.every((value) => typeof value === 'number');
  return isNumeric ? values.sort((left, right) => Number(left) - Number(right)) : values.sort();
}

function fromTrials(trials: Trials): RecordedSpace[] {
  if (new Set(trials.map((trial) => JSON.stringify([trial.case, trial.part]))).size > 1) {
    throw new Error('Its trials are of several cases or parts, whose times cannot be compared. Keep those of one.');
  }
  return [...new Set(trials.map(({ engine }) => engine))].map((engine) => {
    const its = trials.filter((trial) => trial.engine === engine);
    const parameters = Object.keys(at(its, 0).config).map((name) => ({
      name,
      values: inOrder([...new Set(its.flatMap(({ config }) => own(config, name) ?? []))]),
    }));
    const locate = locator(parameters);
    const results = its.map(({ config, timeMs }) => {
      const row = parameters.map(({ name }) => own(config, name));
      return { point: locate(row, `A trial of ${quote(engine)}`), timeMs };
    });
    return new RecordedSpace(parameters, results);
  });
}

/** Reads a measured space, or a list of a job's trials. */
export function parseRecording(name: string, data: unknown): Recording {
  const has = (field: string): boolean => typeof data === 'object' && data !== null && field in data;
  if (!has('rows') && !has('items')) {
    throw new Error('It is neither a measured space ({parameters, rows}) nor a list of trials ({items}).');
  }
  const space = has('rows') ? checked(MeasuredSpace, data) : undefined;
  const engines = space ? [fromRows(space)] : fromTrials(checked(TrialList, data).items);
  if (!engines.some(({ bestMs }) => Number.isFinite(bestMs))) throw new Error('No config in it has a time.');
  return { name, kernel: space?.kernel, engines };
}
