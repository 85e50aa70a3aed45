import type jsep from 'jsep';
import type { Value } from '../spec/schema.js';
import { at } from '../util/collections.js';
import { COLUMN_LOOPS, type Loop, ROWS } from './column-loops.js';
import { CONSTANTS, FUNCTIONS } from './operators.js';
import { chainEndingAt, dottedName, type SyntaxNode } from './syntax.js';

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
 * For a tree that `Expression` has accepted: a function that gives its value in each of `ROWS` rows.
 * Undefined where it has more than arithmetic, such as text, a table or a chain of comparisons.
 */
export function columnEvaluator(tree: jsep.Expression, inputs: Inputs): (() => Float64Array) | undefined {
  const column = columnOf(tree, inputs);
  if (!column) return undefined;
  return () => {
    column.update?.(ALL_ROWS, ROWS);
    return column.values;
  };
}

function columnOf(tree: jsep.Expression, inputs: Inputs): Column | undefined {
  const over = (children: jsep.Expression[], make: (operands: Column[]) => Column): Column | undefined => {
    const operands = children.map((child) => columnOf(child, inputs));
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    const column = make(operands);
    if (operands.some(({ update }) => update)) return column;
    column.update?.(ALL_ROWS, ROWS);
    return { values: column.values };
  };
  const node = tree as SyntaxNode;
  switch (node.type) {
    case 'Literal':
      return leaf(node.value);
    case 'Identifier':
    case 'MemberExpression': {
      const name = dottedName(node);
      return name === undefined ? undefined : leaf(inputs.get(name) ?? CONSTANTS.get(name));
    }
    case 'UnaryExpression':
      return over([node.argument], (operands) => computed(`unary ${node.operator}`, operands));
    case 'BinaryExpression':
      if (chainEndingAt(node)) return undefined;
      return over([node.left, node.right], (operands) => computed(node.operator, operands));
    case 'Chain':
      if (node.operators.length > 1) return undefined;
      return over(node.operands, (operands) => computed(at(node.operators, 0), operands));
    case 'ConditionalExpression':
      return over([node.test, node.consequent, node.alternate], chosen);
    case 'CallExpression':
      if (node.arguments.length > 2) return undefined;
      return over(node.arguments, (operands) => computed(dottedName(node.callee) as string, operands));
    default:
      return undefined;
  }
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
