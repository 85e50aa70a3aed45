import { ABSENT, BadMatrix, type BlockMatrix, findBlock, groupByKey, rowName, SPARSE_LIMITS } from './matrix.js';

export type Triangle = 'lower' | 'upper';

/** The rows of level `l` are `order` from `starts[l]` up to `starts[l + 1]`. None of them needs another. */
export interface Levels {
  order: Uint32Array;
  starts: Uint32Array;
}

/** The pattern once the rows are stored level by level. Rows and columns keep their numbers. */
export interface Layout {
  blockSize: number;
  rows: number;
  start: Uint32Array;
  diagonal: Uint32Array;
  end: Uint32Array;
  columns: Uint32Array;
}

/** Each triangle has its own: the lower's in reverse serve the upper only where the pattern is symmetric. */
export function findLevels({ rows, rowStart, columns, blockSize }: BlockMatrix, triangle: Triangle): Levels {
  const isLower = triangle === 'lower';
  const levelOf = new Uint32Array(rows);
  let count = 0;
  for (let step = 0; step < rows; step++) {
    const row = isLower ? step : rows - 1 - step;
    let level = 0;
    for (let block = rowStart[row] as number; block < (rowStart[row + 1] as number); block++) {
      const column = columns[block] as number;
      if (isLower ? column < row : column > row) level = Math.max(level, (levelOf[column] as number) + 1);
    }
    if (level >= SPARSE_LIMITS.levels) {
      throw new BadMatrix(
        `At ${rowName(row, blockSize)} the ${triangle} triangle passes the limit of ${SPARSE_LIMITS.levels} levels, each of which is a launch. Renumber the rows, by colouring for example, or tune on a part of the matrix.`,
      );
    }
    levelOf[row] = level;
    count = Math.max(count, level + 1);
  }
  const { starts, items } = groupByKey(count, (visit) => {
    for (let row = 0; row < rows; row++) visit(levelOf[row] as number, row);
  });
  return { order: items, starts };
}

export function reorder(
  matrix: BlockMatrix,
  values: Float32Array,
  order: Uint32Array,
): { layout: Layout; reordered: Float32Array } {
  const { blockSize, rows, rowStart } = matrix;
  const area = blockSize ** 2;
  const [start, end] = [new Uint32Array(rows), new Uint32Array(rows)];
  const columns = new Uint32Array(matrix.columns.length);
  const reordered = new Float32Array(values.length);
  let next = 0;
  for (const row of order) {
    start[row] = next;
    for (let block = rowStart[row] as number; block < (rowStart[row + 1] as number); block++, next++) {
      columns[next] = matrix.columns[block] as number;
      for (let at = 0; at < area; at++) reordered[next * area + at] = values[block * area + at] as number;
    }
    end[row] = next;
  }
  const diagonal = start.map((first, row) => {
    const block = findBlock(matrix, row, row);
    if (block !== ABSENT) return first + block - (rowStart[row] as number);
    const index = row * blockSize + 1;
    throw new BadMatrix(
      `The diagonal is missing from ${rowName(row, blockSize)}. Add an entry at row ${index}, column ${index}, or permute the matrix so that every row has one.`,
    );
  });
  return { layout: { blockSize, rows, start, diagonal, end, columns }, reordered };
}

/** Words in the shaders' `Row`. */
const ROW_WORDS = 4;

/** The shaders' `array<Row>`, in launch order. */
export function schedule({ start, diagonal, end }: Layout, order: Uint32Array): Uint32Array {
  const words = new Uint32Array(order.length * ROW_WORDS);
  order.forEach((row, slot) => {
    words[slot * ROW_WORDS] = row;
    words[slot * ROW_WORDS + 1] = start[row] as number;
    words[slot * ROW_WORDS + 2] = diagonal[row] as number;
    words[slot * ROW_WORDS + 3] = end[row] as number;
  });
  return words;
}
