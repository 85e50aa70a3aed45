import { inventValues } from './generate.js';
import { assertAtMost, BadMatrix, type BlockMatrix, findBlock, groupByKey } from './matrix.js';
import type { Entries } from './matrix-market.js';

/** Zero blocks wherever an entry or its image falls. */
function emptyBlocks(entries: Entries, blockSize: number): BlockMatrix {
  const rows = entries.size / blockSize;
  const { starts, items } = groupByKey(rows, (visit) => {
    for (let entry = 0; entry < entries.rows.length; entry++) {
      const row = Math.floor((entries.rows[entry] as number) / blockSize);
      const column = Math.floor((entries.columns[entry] as number) / blockSize);
      visit(row, column);
      if (entries.mirror !== 0) visit(column, row);
    }
  });
  const rowStart = new Uint32Array(rows + 1);
  const lastRowOf = new Int32Array(rows).fill(-1);
  let blocks = 0;
  for (let row = 0; row < rows; row++) {
    for (let item = starts[row] as number; item < (starts[row + 1] as number); item++) {
      const column = items[item] as number;
      if (lastRowOf[column] !== row) items[blocks++] = column;
      lastRowOf[column] = row;
    }
    items.subarray(rowStart[row], blocks).sort();
    rowStart[row + 1] = blocks;
  }
  const length = blocks * blockSize ** 2;
  assertAtMost('values', length, 'values in its blocks');
  return { blockSize, rows, rowStart, columns: items.slice(0, blocks), values: new Float64Array(length) };
}

function valueIndex(matrix: BlockMatrix, row: number, column: number): number {
  const { blockSize } = matrix;
  const block = findBlock(matrix, Math.floor(row / blockSize), Math.floor(column / blockSize));
  return (block * blockSize + (row % blockSize)) * blockSize + (column % blockSize);
}

/** Repeated entries add up. */
export function assemble(entries: Entries, blockSize: number): BlockMatrix {
  const { mirror, isPattern } = entries;
  const matrix = emptyBlocks(entries, blockSize);
  const { values } = matrix;
  const isListed = new Uint8Array(mirror === 0 ? 0 : values.length);
  for (let entry = 0; entry < entries.rows.length; entry++) {
    const row = entries.rows[entry] as number;
    const column = entries.columns[entry] as number;
    const index = valueIndex(matrix, row, column);
    const sum = (values[index] as number) + (entries.values[entry] as number);
    if (!Number.isFinite(sum)) {
      throw new BadMatrix(`The entries at row ${row + 1}, column ${column + 1} overflow when added. Scale them down.`);
    }
    values[index] = sum;
    if (mirror === 0 || row === column) continue;
    const image = valueIndex(matrix, column, row);
    // Whether the two are meant to add up, or are one value written twice, cannot be told.
    if (isListed[image] && !isPattern) {
      throw new BadMatrix(
        `Row ${row + 1}, column ${column + 1} is listed on both sides of the diagonal. List one triangle, or change the banner to "general".`,
      );
    }
    isListed[index] = 1;
    values[image] = mirror * sum;
  }
  if (isPattern) inventValues(matrix);
  return matrix;
}
