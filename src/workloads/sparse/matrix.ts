import { LIMITS } from '../../spec/limits.js';

export type Reals = Float32Array | Float64Array;

/** Compressed rows of square blocks. Rows and columns count blocks, from 0; a block's values are in row order. */
export interface BlockMatrix {
  blockSize: number;
  rows: number;
  rowStart: Uint32Array;
  /** Ascending within each row. */
  columns: Uint32Array;
  values: Float64Array;
}

export const SPARSE_LIMITS = {
  blockSize: 7,
  rows: 2 ** 25,
  /** Of the stored blocks, zeros included. Also bounds a file's entries. */
  values: 2 ** 28,
  /** Each is a dispatch. */
  levels: LIMITS.launches,
  /** Of an ILU0 factorisation, the one step whose work can outgrow the matrix. */
  multiplications: 2 ** 33,
  lineCharacters: 2 ** 20,
} as const;

/** A fault of the user's matrix. The message says where it is, and what to do. */
export class BadMatrix extends Error {}

export function assertAtMost(limit: keyof typeof SPARSE_LIMITS, count: number, what: string): void {
  if (count <= SPARSE_LIMITS[limit]) return;
  throw new BadMatrix(
    `The matrix has ${count} ${what}, and the limit is ${SPARSE_LIMITS[limit]}. Tune on a part of it.`,
  );
}

/** As the file numbers it: from 1. */
export function rowName(row: number, blockSize: number): string {
  if (blockSize === 1) return `row ${row + 1}`;
  return `block row ${row + 1} (rows ${row * blockSize + 1} to ${(row + 1) * blockSize})`;
}

export const ABSENT = -1;

/** Where `column` is among the ascending `columns` from `start` up to `end`. */
export function findColumn(columns: Uint32Array, start: number, end: number, column: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((columns[middle] as number) < column) low = middle + 1;
    else high = middle;
  }
  return low < end && columns[low] === column ? low : ABSENT;
}

export function findBlock({ rowStart, columns }: BlockMatrix, row: number, column: number): number {
  return findColumn(columns, rowStart[row] as number, rowStart[row + 1] as number, column);
}

/** A counting sort. Group `key` is `items` from `starts[key]` up to `starts[key + 1]`, in the order given. */
export function groupByKey(
  keys: number,
  forEach: (visit: (key: number, item: number) => void) => void,
): { starts: Uint32Array; items: Uint32Array } {
  const starts = new Uint32Array(keys + 1);
  forEach((key) => void (starts[key + 1] as number)++);
  for (let key = 0; key < keys; key++) (starts[key + 1] as number) += starts[key] as number;
  const next = starts.slice();
  const items = new Uint32Array(starts[keys] as number);
  forEach((key, item) => {
    items[(next[key] as number)++] = item;
  });
  return { starts, items };
}
