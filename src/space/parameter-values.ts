import { below, invalid } from '../spec/invalid.js';
import type { ParameterRange } from '../spec/job/engine-spec.js';
import { LIMITS, stateLimit } from '../spec/limits.js';
import type { Value } from '../spec/schema.js';
import { cached, range } from '../util/collections.js';

/** Lets 0.1 to 0.3 in steps of 0.1 reach its end, which binary fractions just miss. */
const END_SLACK = 1e-9;
const CLEAN_DIGITS = 14;

/** A job's cases share their parameters. */
const listed = new WeakMap<Value[] | ParameterRange, Value[]>();

/** A parameter's values in order, each once. */
export function parameterValues(
  spec: Value[] | ParameterRange,
  pointer: string,
  most: number = LIMITS.parameterValues,
): Value[] {
  return cached(listed, spec, () => [...new Set(Array.isArray(spec) ? spec : expand(spec, pointer, most))]);
}

function expand({ from, to, step, factor }: ParameterRange, pointer: string, most: number): number[] {
  if (step !== undefined && factor !== undefined) throw invalid(pointer, 'Give either step or factor, not both.');
  if (to < from) throw invalid(below(pointer, 'to'), `The range ends at ${to}, under its start ${from}. Swap them.`);
  if (factor !== undefined && from <= 0) {
    throw invalid(below(pointer, 'from'), 'A range with a factor must start above 0. List the values instead.');
  }
  const steps = factor === undefined ? (to - from) / (step ?? 1) : Math.log(to / from) / Math.log(factor);
  const count = Math.floor(steps + END_SLACK) + 1;
  if (count > most) {
    throw invalid(pointer, `The range has ${count} values. Take larger steps. ${stateLimit('parameterValues', most)}`);
  }
  const values = range(count).map((index) =>
    factor === undefined ? clean(from + index * (step ?? 1), from) : clean(from * factor ** index),
  );
  // The slack of a very long step can hold a whole number, as between 2^32 - 1 and 2^32.
  return values.filter((value, index) => index === 0 || value <= Math.max(to, clean(to)));
}

/** Drops the dust of binary fractions. A sum that cancels, such as -0.3 + 3 * 0.1, has that of its larger `term`. */
function clean(value: number, term = 0): number {
  if (Number.isInteger(value)) return value;
  const digits = CLEAN_DIGITS - Math.max(0, Math.round(Math.log10(Math.abs(term / value))));
  return digits < 1 ? 0 : Number(value.toPrecision(digits));
}
