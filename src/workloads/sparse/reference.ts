import { Blocks, type Precision } from './blocks.js';
import type { Layout, Triangle } from './levels.js';
import { ABSENT, assertAtMost, BadMatrix, findColumn, type Reals, rowName } from './matrix.js';

export const KINDS = ['dilu', 'ilu0'] as const;
export type Kind = (typeof KINDS)[number];

/** Past this, f32's rounding of a block leaves about a digit of its inverse. */
const MAX_CONDITION = 2 ** 21;

/** `before` is the block's largest value before elimination, so that a pivot lost to cancellation counts. */
function invertPivot(blocks: Blocks, target: Reals, block: number, before: number, row: number, size: number): void {
  const scale = Math.max(before, blocks.largest(target, block));
  blocks.invert(target, block);
  if (scale * blocks.largest(target, block) <= MAX_CONDITION) return;
  throw new BadMatrix(
    `The diagonal block of ${rowName(row, size)} is singular to f32's precision, once the rows above are eliminated. Strengthen its diagonal, or try another blockSize or order of rows.`,
  );
}

/** The inverse of each row's modified diagonal block. */
function factoriseDilu(layout: Layout, values: Float32Array, precision: Precision): Reals {
  const { blockSize, rows, start, diagonal, end, columns } = layout;
  const blocks = new Blocks(blockSize, precision);
  const inverses = new precision(rows * blocks.area);
  const product = new precision(blocks.area);
  for (let row = 0; row < rows; row++) {
    const middle = diagonal[row] as number;
    blocks.copy(inverses, row, values, middle);
    for (let block = start[row] as number; block < middle; block++) {
      const above = columns[block] as number;
      const image = findColumn(columns, diagonal[above] as number, end[above] as number, row);
      if (image === ABSENT) continue;
      blocks.addProduct(product.fill(0), 0, 1, values, block, inverses, above);
      blocks.addProduct(inverses, row, -1, product, 0, values, image);
    }
    invertPivot(blocks, inverses, row, blocks.largest(values, middle), row, blockSize);
  }
  return inverses;
}

function assertAffordable({ blockSize, rows, start, diagonal, end, columns }: Layout): void {
  let products = 0;
  for (let row = 0; row < rows; row++) {
    for (let block = start[row] as number; block < (diagonal[row] as number); block++) {
      const above = columns[block] as number;
      products += Math.min((end[row] as number) - block, (end[above] as number) - (diagonal[above] as number));
    }
  }
  assertAtMost('multiplications', products * blockSize ** 3, 'multiplications in its ILU0 factorisation');
}

/** L (without its unit diagonal) and U (with its diagonal blocks inverted), in the places of the matrix's blocks. */
function factoriseIlu0(layout: Layout, values: Float32Array, precision: Precision): Reals {
  assertAffordable(layout);
  const { blockSize, rows, start, diagonal, end, columns } = layout;
  const blocks = new Blocks(blockSize, precision);
  const factors = new precision(values.length);
  factors.set(values);
  const multiplier = new precision(blocks.area);
  for (let row = 0; row < rows; row++) {
    const middle = diagonal[row] as number;
    const ownEnd = end[row] as number;
    for (let block = start[row] as number; block < middle; block++) {
      const pivot = diagonal[columns[block] as number] as number;
      const aboveEnd = end[columns[block] as number] as number;
      blocks.addProduct(multiplier.fill(0), 0, 1, factors, block, factors, pivot);
      blocks.copy(factors, block, multiplier, 0);
      // Walk the shorter row and search the longer, or one dense row would make the work quadratic.
      const walksOwn = ownEnd - block <= aboveEnd - pivot;
      for (let at = (walksOwn ? block : pivot) + 1; at < (walksOwn ? ownEnd : aboveEnd); at++) {
        const own = walksOwn ? at : findColumn(columns, block + 1, ownEnd, columns[at] as number);
        const other = walksOwn ? findColumn(columns, pivot + 1, aboveEnd, columns[at] as number) : at;
        if (own !== ABSENT && other !== ABSENT) blocks.addProduct(factors, own, -1, multiplier, 0, factors, other);
      }
    }
    invertPivot(blocks, factors, middle, blocks.largest(values, middle), row, blockSize);
  }
  return factors;
}

export const FACTORISE = { dilu: factoriseDilu, ilu0: factoriseIlu0 } satisfies Record<Kind, unknown>;

export interface Factorised {
  kind: Kind;
  layout: Layout;
  values: Float32Array;
  factors: Float32Array;
}

export function solve(system: Factorised, triangle: Triangle, rhs: Float32Array, precision: Precision): Reals {
  const { kind, layout, values, factors } = system;
  const { blockSize, rows, start, diagonal, end, columns } = layout;
  const [isLower, isDilu] = [triangle === 'lower', kind === 'dilu'];
  const blocks = new Blocks(blockSize, precision);
  const solution = new precision(rhs.length);
  const rest = new precision(blockSize);
  for (let step = 0; step < rows; step++) {
    const row = isLower ? step : rows - 1 - step;
    const middle = diagonal[row] as number;
    // DILU's upper solve adds to its right-hand side after the inverse; the others start from it.
    const addsAfter = isDilu && !isLower;
    for (let y = 0; y < blockSize; y++) {
      const given = rhs[row * blockSize + y] as number;
      rest[y] = addsAfter ? 0 : given;
      if (addsAfter) solution[row * blockSize + y] = given;
    }
    const last = isLower ? middle : (end[row] as number);
    for (let block = isLower ? (start[row] as number) : middle + 1; block < last; block++) {
      blocks.addProduct(rest, 0, -1, isDilu ? values : factors, block, solution, columns[block] as number, 1);
    }
    if (isLower && !isDilu) solution.set(rest, row * blockSize);
    else blocks.addProduct(solution, row, 1, factors, isDilu ? row : middle, rest, 0, 1);
    for (let y = 0; y < blockSize; y++) {
      if (Number.isFinite(Math.fround(solution[row * blockSize + y] as number))) continue;
      throw new BadMatrix(
        `The ${triangle} solve overflows f32 at ${rowName(row, blockSize)}: this preconditioner is unstable on the matrix. Strengthen the diagonal, or try another order of rows.`,
      );
    }
  }
  return solution;
}
