import type { BlockMatrix } from './matrix.js';

const SWEEPS = 4;
/** A matrix that needs no scale beyond this, up or down, is left as it is. */
const MILD_SCALE = 2 ** 5;
/** Keeps the scale of an empty row or column finite. */
const SMALLEST_SUM = 2 ** -1000;
const SMALLEST_NORMAL_F32 = 2 ** -126;

/** `row` and `column` count scalars. */
function forEachValue(matrix: BlockMatrix, visit: (index: number, row: number, column: number) => void): void {
  const { blockSize, rows, rowStart, columns } = matrix;
  let index = 0;
  for (let row = 0; row < rows; row++) {
    for (let block = rowStart[row] as number; block < (rowStart[row + 1] as number); block++) {
      const left = (columns[block] as number) * blockSize;
      for (let y = 0; y < blockSize; y++) {
        for (let x = 0; x < blockSize; x++) visit(index++, row * blockSize + y, left + x);
      }
    }
  }
}

/** Each sum becomes the power of two that brings it nearest to 1. */
function invertSums(sums: Float64Array): void {
  for (let index = 0; index < sums.length; index++) {
    sums[index] = 2 ** -Math.round(Math.log2(Math.max(sums[index] as number, SMALLEST_SUM)));
  }
}

function isMild(scale: number): boolean {
  return scale <= MILD_SCALE && scale >= 1 / MILD_SCALE;
}

/**
 * The values in f32, with rows and columns brought to sums near 1 (Sinkhorn and Knopp's iteration). Otherwise a
 * tolerance that suits large values would pass anything in small ones, or in inverses. Powers of two change no digit.
 */
export function balancedValues(matrix: BlockMatrix): Float32Array {
  const { values } = matrix;
  const byRow = new Float64Array(matrix.rows * matrix.blockSize);
  const byColumn = new Float64Array(byRow.length).fill(1);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    byRow.fill(0);
    forEachValue(matrix, (index, row, column) => {
      (byRow[row] as number) += Math.abs(values[index] as number) * (byColumn[column] as number);
    });
    invertSums(byRow);
    byColumn.fill(0);
    forEachValue(matrix, (index, row, column) => {
      (byColumn[column] as number) += Math.abs(values[index] as number) * (byRow[row] as number);
    });
    invertSums(byColumn);
    if (sweep === 0 && byRow.every(isMild) && byColumn.every(isMild)) {
      byRow.fill(1);
      byColumn.fill(1);
      break;
    }
  }
  const balanced = new Float32Array(values.length);
  forEachValue(matrix, (index, row, column) => {
    const value = (values[index] as number) * (byRow[row] as number) * (byColumn[column] as number);
    // A device may flush subnormals even in a copy.
    if (Math.abs(value) >= SMALLEST_NORMAL_F32) balanced[index] = value;
  });
  return balanced;
}
