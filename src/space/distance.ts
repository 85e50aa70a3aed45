import type { Config } from '../spec/schema.js';
import { own, sum } from '../util/collections.js';

/** Problems are compared by the log2 of their sizes. Under 1, where a number is no size, the scale goes on linearly. */
export function logScale(value: number): number {
  return value >= 1 ? Math.log2(value) : value - 1;
}

/** The squared distance over the names of `asked`. Infinite where `other` lacks one, or differs in a flag or a text. */
export function problemDistance(asked: Config, other: Config): number {
  return sum(
    Object.entries(asked).map(([name, value]) => {
      const theirs = own(other, name);
      if (typeof value === 'number' && typeof theirs === 'number') return (logScale(value) - logScale(theirs)) ** 2;
      return value === theirs ? 0 : Number.POSITIVE_INFINITY;
    }),
  );
}
