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
  '//': (a, b) => Math.floor(a / b),
  '**': (a, b) => a ** b,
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
  ...Object.fromEntries(
    (['ceil', 'floor', 'trunc', 'log', 'log2', 'log10', 'sqrt', 'sin', 'cos', 'exp', 'pow'] as const).map((name) => [
      `math.${name}`,
      Math[name],
    ]),
  ),
  'math.fabs': Math.abs,
  'math.gcd': gcd,
  int: Math.trunc,
  float: Number,
  'in range': isInRange,
};

function gcd(a: number, b: number): number {
  if (!Number.isInteger(a) || !Number.isInteger(b)) return Number.NaN;
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

function isInRange(item: number, ...bounds: number[]): boolean {
  const [start = 0, stop = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  const position = (item - start) / step;
  return Number.isInteger(position) && position >= 0 && position < (stop - start) / step;
}

const CONSTANTS = new Map<string, Value>([
  ['True', true],
  ['False', false],
  ['math.pi', Math.PI],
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
    case 'and':
      return operand(0) && operand(1);
    case 'or':
      return operand(0) || operand(1);
    case 'in': {
      const item = operand(0);
      return operands.some((_, index) => index > 0 && equal(item, operand(index)));
    }
    case 'all equal': {
      const values = operands.map((_, index) => operand(index));
      if (values.some((value) => typeof value === 'boolean')) return values.reduce(equal);
      return values.every((value) => equal(value, values[0] as Value));
    }
    // Operands, with a comparison's symbol between each two.
    case 'chain': {
      for (let index = 1, left = operand(0); index < operands.length; index += 2) {
        const right = operand(index + 1);
        if (!evaluate([String(operands[index]), left, right], valueOfName)) return false;
        left = right;
      }
      return true;
    }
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
