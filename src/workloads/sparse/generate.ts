import { Random } from '../../util/random.js';
import { ABSENT, assertAtMost, type BlockMatrix, findBlock } from './matrix.js';

const SEED = 1;
/** Enough that the factors exist, and little enough that every neighbour shows in the result. */
const DOMINANCE = 1.125;

/** Replaces the non-zero values with seeded ones, under a dominant diagonal. All ones would be singular. */
export function inventValues(matrix: BlockMatrix): void {
  const { blockSize, rows, rowStart, values } = matrix;
  const random = new Random(SEED);
  for (let row = 0; row < rows; row++) {
    const diagonal = findBlock(matrix, row, row);
    if (diagonal === ABSENT) continue;
    for (let line = 0; line < blockSize; line++) {
      const pivot = (diagonal * blockSize + line) * blockSize + line;
      let total = 1;
      for (let block = rowStart[row] as number; block < (rowStart[row + 1] as number); block++) {
        const first = (block * blockSize + line) * blockSize;
        for (let index = first; index < first + blockSize; index++) {
          if (values[index] === 0 || index === pivot) continue;
          const magnitude = 0.5 + random.next();
          values[index] = -magnitude;
          total += magnitude;
        }
      }
      values[pivot] = DOMINANCE * total;
    }
  }
}

/** The seven-point stencil with full blocks. Cells are numbered along x first. */
export function gridMatrix([nx = 1, ny = 1, nz = 1]: readonly number[], blockSize: number): BlockMatrix {
  const rows = nx * ny * nz;
  assertAtMost('rows', rows, 'block rows');
  const faces = (nx - 1) * ny * nz + nx * (ny - 1) * nz + nx * ny * (nz - 1);
  const length = (rows + 2 * faces) * blockSize ** 2;
  assertAtMost('values', length, 'values in its blocks');
  const rowStart = new Uint32Array(rows + 1);
  const columns = new Uint32Array(rows + 2 * faces);
  const layer = nx * ny;
  let blocks = 0;
  for (let row = 0; row < rows; row++) {
    if (row >= layer) columns[blocks++] = row - layer;
    if (row % layer >= nx) columns[blocks++] = row - nx;
    if (row % nx > 0) columns[blocks++] = row - 1;
    columns[blocks++] = row;
    if ((row % nx) + 1 < nx) columns[blocks++] = row + 1;
    if ((row % layer) + nx < layer) columns[blocks++] = row + nx;
    if (row + layer < rows) columns[blocks++] = row + layer;
    rowStart[row + 1] = blocks;
  }
  const matrix = { blockSize, rows, rowStart, columns, values: new Float64Array(length).fill(1) };
  inventValues(matrix);
  return matrix;
}
