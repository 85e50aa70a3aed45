import type { Value } from './api-types.js';

/** A job's expression, parsed by the service: a literal, `["name", "N"]`, or an operator or function and its operands. */
export type Formula = Value | [string, ...Formula[]];

/** A name has no value, text stands where a number must, or the operation is of a later version. */
export class Unevaluable extends Error {}

const ARITHMETIC: Record<string, (...operands: number[]) => Value> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  'unary-': (a) => -a,
  'unary+': (a) => a,
  ...Object.fromEntries(
    (['ceil', 'floor', 'round', 'abs', 'log2', 'sqrt', 'sin', 'cos', 'exp', 'pow', 'min', 'max'] as const).map(
      (name) => [name, Math[name]],
    ),
  ),
};

const CONSTANTS = new Map([
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
]);

export function toNumber(value: Value): number {
  if (typeof value === 'string') throw new Unevaluable(`"${value}" is no number`);
  return Number(value);
}

function equal(left: Value, right: Value): boolean {
  return typeof left === 'string' || typeof right === 'string' ? left === right : Number(left) === Number(right);
}

export function evaluate(formula: Formula, valueOfName: (name: string) => Value | undefined): Value {
  if (!Array.isArray(formula)) return formula;
  const [operation, ...operands] = formula;
  const operand = (index: number): Value => evaluate(operands[index] as Formula, valueOfName);
  switch (operation) {
    case 'name': {
      const value = valueOfName(String(operands[0])) ?? CONSTANTS.get(String(operands[0]));
      if (value === undefined) throw new Unevaluable(`${operands[0]} has no value`);
      return value;
    }
    case '?':
      return operand(operand(0) ? 1 : 2);
    case '&&':
      return Boolean(operand(0) && operand(1));
    case '||':
      return Boolean(operand(0) || operand(1));
    case 'unary!':
      return !operand(0);
    case '==':
      return equal(operand(0), operand(1));
    case '!=':
      return !equal(operand(0), operand(1));
  }
  const apply = Object.hasOwn(ARITHMETIC, operation) && ARITHMETIC[operation];
  if (!apply) throw new Unevaluable(`There is no operation ${operation}`);
  return apply(...operands.map((_, index) => toNumber(operand(index))));
}
