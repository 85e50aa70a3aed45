import { SCALARS, type ScalarArray } from '../../../data/scalars.js';
import { clamp } from '../../../util/collections.js';
import type { Rule } from '../rules.js';

/** One scalar of every element. That of an element is `values[first + index * step]`. */
export interface Column {
  rule: Rule;
  values: ScalarArray;
  first: number;
  step: number;
}

/** Gives a word that never falls as the value rises. */
type KeyOf = (value: number) => number;

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;
const FRACTION_BITS = 23;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The elements of an array, sorted by their columns in turn. A row is a place in that order. */
export class SortedTable {
  /** Each row's index in the array. */
  readonly indexes: Uint32Array;
  readonly keysOf: KeyOf[];

  /** Integer columns come first. */
  constructor(
    readonly length: number,
    readonly columns: Column[],
  ) {
    this.keysOf = columns.map(({ rule }, column) => {
      if (SCALARS[rule.type].bounds) return (value) => value >>> 0;
      return column === columns.length - 1 ? (value) => floatKey(value, 0) : roundedKey(rule);
    });
    let [order, spare] = [new Uint32Array(length).map((_, index) => index), new Uint32Array(length)];
    this.indexes = order.slice();
    const keys = new Uint32Array(length);
    // A radix sort, which is stable and so can take the last column first.
    for (let column = columns.length - 1; column >= 0; column--) {
      for (let index = 0; index < length; index++) keys[index] = this.key(index, column);
      for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
        sortByDigit(keys, shift, order, spare);
        [order, spare] = [spare, order];
      }
    }
    this.indexes = order;
  }

  value(row: number, column: number): number {
    const { values, first, step } = this.columns[column] as Column;
    return values[first + (this.indexes[row] as number) * step] as number;
  }

  key(row: number, column: number): number {
    return (this.keysOf[column] as KeyOf)(this.value(row, column));
  }
}

/** Rounds to about the tolerance, so that floats which differ only by rounding mostly tie, and the next column decides. */
function roundedKey({ atol, rtol, floor }: Rule): KeyOf {
  const step = 2 ** Math.ceil(Math.log2(atol + floor));
  const droppedBits = clamp(FRACTION_BITS + Math.ceil(Math.log2(rtol)), 0, FRACTION_BITS - 1);
  return (value) => floatKey(step > 0 ? Math.round(value / step) * step : value, droppedBits);
}

/** NaNs come last. */
function floatKey(value: number, droppedBits: number): number {
  if (Number.isNaN(value)) return 2 ** 32 - 1;
  float[0] = Math.abs(value);
  const magnitude = ((floatBits[0] as number) + ((1 << droppedBits) >>> 1)) >>> droppedBits;
  return 2 ** 31 + (value < 0 ? -magnitude : magnitude);
}

function sortByDigit(keys: Uint32Array, shift: number, from: Uint32Array, to: Uint32Array): void {
  const starts = new Uint32Array(DIGITS + 1);
  for (let index = 0; index < keys.length; index++)
    (starts[(((keys[index] as number) >>> shift) & (DIGITS - 1)) + 1] as number)++;
  for (let digit = 1; digit < DIGITS; digit++) (starts[digit] as number) += starts[digit - 1] as number;
  for (let row = 0; row < from.length; row++) {
    const index = from[row] as number;
    to[(starts[((keys[index] as number) >>> shift) & (DIGITS - 1)] as number)++] = index;
  }
}
