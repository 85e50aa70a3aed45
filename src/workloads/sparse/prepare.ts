import { Random } from '../../util/random.js';
import { assemble } from './assemble.js';
import { balancedValues } from './balance.js';
import { type Expected, expected } from './expected.js';
import { gridMatrix } from './generate.js';
import { findLevels, reorder, schedule, type Triangle } from './levels.js';
import { fileChunks } from './lines.js';
import type { BlockMatrix } from './matrix.js';
import { readMatrixMarket } from './matrix-market.js';
import { FACTORISE, type Kind, solve } from './reference.js';

const RHS_SEED = 2;

export interface Request {
  kind: Kind;
  blockSize: number;
  source: { grid: number[] } | { path: string; bytes: number };
}

export type ArrayName =
  | 'naturalStart'
  | 'natural'
  | 'values'
  | 'columns'
  | 'slots'
  | 'factors'
  | 'rhs'
  | `${Triangle}Rows`
  | `${Triangle}Solution`;

/** Every stage's inputs and right outputs. */
export interface Prepared {
  rows: number;
  blocks: number;
  arrays: Record<ArrayName, Uint32Array | Float32Array>;
  levelStart: Record<Triangle, number[]>;
  verify: Record<'factors' | Triangle, Expected['verify']>;
}

export function loadMatrix({ source, blockSize }: Request): BlockMatrix {
  if ('grid' in source) return gridMatrix(source.grid, blockSize);
  return assemble(readMatrixMarket(fileChunks(source.path), source.bytes, blockSize), blockSize);
}

/** Each stage starts from the right output of the one before, in f32, so that it is checked alone. */
export function prepare(matrix: BlockMatrix, kind: Kind): Prepared {
  const levels = { lower: findLevels(matrix, 'lower'), upper: findLevels(matrix, 'upper') };
  const natural = balancedValues(matrix);
  const { layout, reordered: values } = reorder(matrix, natural, levels.lower.order);
  const slots = new Uint32Array(matrix.rows);
  levels.lower.order.forEach((row, slot) => {
    slots[row] = slot;
  });
  const random = new Random(RHS_SEED);
  const rhs = new Float32Array(matrix.rows * matrix.blockSize).map(() => 2 * random.next() - 1);

  const factors = expected((precision) => FACTORISE[kind](layout, values, precision));
  const system = { kind, layout, values, factors: factors.values };
  const lower = expected((precision) => solve(system, 'lower', rhs, precision));
  const upper = expected((precision) => solve(system, 'upper', lower.values, precision));
  return {
    rows: matrix.rows,
    blocks: matrix.columns.length,
    arrays: {
      naturalStart: matrix.rowStart,
      natural,
      values,
      columns: layout.columns,
      slots,
      factors: factors.values,
      rhs,
      lowerRows: schedule(layout, levels.lower.order),
      upperRows: schedule(layout, levels.upper.order),
      lowerSolution: lower.values,
      upperSolution: upper.values,
    },
    levelStart: { lower: [...levels.lower.starts], upper: [...levels.upper.starts] },
    verify: { factors: factors.verify, lower: lower.verify, upper: upper.verify },
  };
}
