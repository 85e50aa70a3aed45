import type { ScalarArray } from '../../../data/scalars.js';
import type { Rule } from '../rules.js';

/** One scalar of an element. */
export interface Column {
  rule: Rule;
  /** In bytes, from the element's start. */
  offset: number;
}

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** A word that sorts as a float does. NaNs come last. */
export function floatKey(value: number): number {
  if (Number.isNaN(value)) return 0xffffffff;
  float[0] = value === 0 ? 0 : value;
  const bits = floatBits[0] as number;
  return (bits >>> 31 ? ~bits : bits | 0x80000000) >>> 0;
}

/** The elements of an array, sorted by their columns in turn. A row is a place in that order. */
export class SortedTable {
  /** Each row's index in the array. */
  readonly indexes: Uint32Array;

  /** The value of a column of an element is `values[first + index * step]`. */
  constructor(
    readonly length: number,
    private readonly columns: { values: ScalarArray; first: number; step: number; isFloat: boolean }[],
  ) {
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
    const { values, first, step } = this.columns[column] as SortedTable['columns'][number];
    return values[first + (this.indexes[row] as number) * step] as number;
  }

  key(row: number, column: number): number {
    const value = this.value(row, column);
    return this.columns[column]?.isFloat ? floatKey(value) : value >>> 0;
  }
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
