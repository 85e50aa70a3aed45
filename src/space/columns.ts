import { CONSTANTS, type Formula, FUNCTIONS } from '../formula/operators.js';
import type { Value } from '../spec/schema.js';
import { at } from '../util/collections.js';
import { COLUMN_LOOPS, type Loop, ROWS } from './column-loops.js';

// Closures box each double that they pass on. Loops over typed arrays do not, so fills work on many rows at once.
// A boolean is 0 or 1 here. Every result must be exactly the one that `Expression` gives.

const ALL_ROWS = Uint16Array.from({ length: ROWS }, (_, row) => row);

/** A name's one value, or the array in which the caller puts its value for each row. */
export type Inputs = ReadonlyMap<string, Value | Float64Array>;

/** Works out at least the first `count` of `rows`. */
type Update = (rows: Uint16Array, count: number) => void;

interface Column {
  values: Float64Array;
  /** Undefined for a constant. */
  update?: Update;
}

/**
 * For a formula that `Expression` has accepted: a function that gives its value in each of `ROWS` rows.
 * Undefined where it has more than arithmetic, such as text, a table or a chain of comparisons.
 */
export function columnEvaluator(formula: Formula, inputs: Inputs): (() => Float64Array) | undefined {
  const column = columnOf(formula, inputs);
  if (!column) return undefined;
  return () => {
    column.update?.(ALL_ROWS, ROWS);
    return column.values;
  };
}

function columnOf(formula: Formula, inputs: Inputs): Column | undefined {
  if (!Array.isArray(formula)) return leaf(formula);
  const [name, ...children] = formula;
  if (name === 'name') return leaf(inputs.get(`${children[0]}`) ?? CONSTANTS.get(`${children[0]}`));
  if (name === 'chain' && children.length === 3) {
    return columnOf([`${children[1]}`, at(children, 0), at(children, 2)], inputs);
  }
  const isArithmetic = name === '?' || COLUMN_LOOPS.has(name) || (FUNCTIONS.has(name) && children.length <= 2);
  if (!isArithmetic) return undefined;
  const operands = children.map((child) => columnOf(child, inputs));
  if (!operands.every((operand) => operand !== undefined)) return undefined;
  const column = name === '?' ? chosen(operands) : computed(name, operands);
  if (operands.some(({ update }) => update)) return column;
  column.update?.(ALL_ROWS, ROWS);
  return { values: column.values };
}

function leaf(value: unknown): Column | undefined {
  if (value instanceof Float64Array) return { values: value, update: () => {} };
  if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
  return { values: new Float64Array(ROWS).fill(Number(value)) };
}

/** An operator or a function, of one operand or two. */
function computed(name: string, operands: Column[]): Column {
  const values = new Float64Array(ROWS);
  const [left, right] = [at(operands, 0).values, at(operands, operands.length - 1).values];
  const loop = COLUMN_LOOPS.get(name) ?? callLoop(name, operands.length);
  const update: Update = (rows, count) => {
    for (const operand of operands) operand.update?.(rows, count);
    loop(values, left, right, rows, count);
  };
  return { values, update };
}

function callLoop(name: string, arity: number): Loop {
  const apply = FUNCTIONS.get(name)?.apply as (...operands: number[]) => number;
  return (out, a, b, rows, count) => {
    for (let next = 0; next < count; next++) {
      const row = rows[next] as number;
      out[row] = arity === 1 ? apply(a[row] as number) : apply(a[row] as number, b[row] as number);
    }
  };
}

/** A branch calls its functions only in the rows that take it. */
function chosen(operands: Column[]): Column {
  const values = new Float64Array(ROWS);
  const test = at(operands, 0);
  const taken = new Uint16Array(ROWS);
  const follow = (branch: Column, outcome: boolean, rows: Uint16Array, count: number): void => {
    let takers = 0;
    for (let next = 0; next < count; next++) {
      const row = rows[next] as number;
      if (Boolean(test.values[row]) === outcome) taken[takers++] = row;
    }
    if (takers > 0) branch.update?.(taken, takers);
    for (let next = 0; next < takers; next++) {
      const row = taken[next] as number;
      values[row] = branch.values[row] as number;
    }
  };
  const update: Update = (rows, count) => {
    test.update?.(rows, count);
    follow(at(operands, 1), true, rows, count);
    follow(at(operands, 2), false, rows, count);
  };
  return { values, update };
}
