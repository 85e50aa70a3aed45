import { Random } from '../../src/util/random.js';
import { assemble } from '../../src/workloads/sparse/assemble.js';
import type { BlockMatrix } from '../../src/workloads/sparse/matrix.js';
import { readMatrixMarket } from '../../src/workloads/sparse/matrix-market.js';

export type Dense = number[][];

export const GENERAL = '%%MatrixMarket matrix coordinate real general';

export function readText(text: string, blockSize = 1, chunkBytes = 2 ** 16): BlockMatrix {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, index) =>
    bytes.subarray(index * chunkBytes, (index + 1) * chunkBytes),
  );
  return assemble(readMatrixMarket(chunks, bytes.length, blockSize), blockSize);
}

export function tabulate(size: number, value: (row: number, column: number) => number): Dense {
  return Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, column) => value(row, column)));
}

export function toDense({ rows, blockSize, rowStart, columns, values }: BlockMatrix): Dense {
  return tabulate(rows * blockSize, (y, x) => {
    const row = Math.floor(y / blockSize);
    const offset = columns.subarray(rowStart[row], rowStart[row + 1]).indexOf(Math.floor(x / blockSize));
    if (offset < 0) return 0;
    return values[((rowStart[row] + offset) * blockSize + (y % blockSize)) * blockSize + (x % blockSize)] + 0;
  });
}

export function toText(dense: Dense): string {
  const entries = dense.flatMap((row, y) => row.flatMap((value, x) => (value ? [`${y + 1} ${x + 1} ${value}`] : [])));
  return [GENERAL, `${dense.length} ${dense.length} ${entries.length}`, ...entries].join('\n');
}

/** Not structurally symmetric. The large values lie beside the diagonal of each block, so inverting must pivot. */
export function lopsided(rows: number, blockSize: number): Dense {
  const random = new Random(rows + blockSize);
  const isStored = tabulate(rows, (row, column) => Number(row === column || random.next() < 4 / rows));
  return tabulate(rows * blockSize, (y, x) => {
    const [row, column] = [Math.floor(y / blockSize), Math.floor(x / blockSize)];
    if (row === column && (y + 1) % blockSize === x % blockSize) return 4 * blockSize + random.next();
    return x !== y && isStored[row][column] ? 2 * random.next() - 1 : 0;
  });
}

/** Rows and columns in very different units, past the range of f32. */
export function inMixedUnits(dense: Dense): Dense {
  return dense.map((row, y) => row.map((value, x) => value * 10 ** (50 - 9 * (y % 7) - 6 * (x % 3))));
}
