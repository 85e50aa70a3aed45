// What each operation of an expression means. The picker ships this, so the folder imports nothing.

export type Value = number | boolean | string;

/** A parsed expression: a literal, `["name", "N"]`, or an operation and its operands. Winners tables hold these. */
export type Formula = Value | [string, ...Formula[]];

/** The values of the names that an expression sees, by position. */
export type Slots = Value[];
export type Evaluator = (slots: Slots) => Value;

export class Unevaluable extends Error {}

export class NotANumber extends Unevaluable {
  constructor(readonly text: string) {
    super('text stands where a number is needed');
  }
}

export function toNumber(value: Value): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return Number(value);
  throw new NotANumber(value);
}

function equal(left: Value, right: Value): boolean {
  return typeof left === 'string' || typeof right === 'string' ? left === right : Number(left) === Number(right);
}

// Each operator has a closure of its own, so that the JIT can specialise it: fills evaluate these millions of times.
export const BINARY_OPERATORS = new Map<string, (a: Evaluator, b: Evaluator) => Evaluator>([
  ['+', (a, b) => (s) => toNumber(a(s)) + toNumber(b(s))],
  ['-', (a, b) => (s) => toNumber(a(s)) - toNumber(b(s))],
  ['*', (a, b) => (s) => toNumber(a(s)) * toNumber(b(s))],
  ['/', (a, b) => (s) => toNumber(a(s)) / toNumber(b(s))],
  ['%', (a, b) => (s) => toNumber(a(s)) % toNumber(b(s))],
  ['//', (a, b) => (s) => Math.floor(toNumber(a(s)) / toNumber(b(s)))],
  ['**', (a, b) => (s) => toNumber(a(s)) ** toNumber(b(s))],
  ['<', (a, b) => (s) => toNumber(a(s)) < toNumber(b(s))],
  ['<=', (a, b) => (s) => toNumber(a(s)) <= toNumber(b(s))],
  ['>', (a, b) => (s) => toNumber(a(s)) > toNumber(b(s))],
  ['>=', (a, b) => (s) => toNumber(a(s)) >= toNumber(b(s))],
  ['==', (a, b) => (s) => equal(a(s), b(s))],
  ['!=', (a, b) => (s) => !equal(a(s), b(s))],
  ['&&', (a, b) => (s) => Boolean(a(s) && b(s))],
  ['||', (a, b) => (s) => Boolean(a(s) || b(s))],
  // As in Python, these give one of their operands.
  ['and', (a, b) => (s) => a(s) && b(s)],
  ['or', (a, b) => (s) => a(s) || b(s)],
]);

/** Whether Python's `range(...bounds)` has a number. */
function isInRange(item: number, bounds: number[]): boolean {
  const [start = 0, stop = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (step === 0) throw new Unevaluable('the step of a range cannot be 0');
  const position = (item - start) / step;
  return Number.isInteger(position) && position >= 0 && position < (stop - start) / step;
}

export const UNARY_OPERATORS = new Map<string, (a: Evaluator) => Evaluator>([
  ['-', (a) => (s) => -toNumber(a(s))],
  ['+', (a) => (s) => toNumber(a(s))],
  ['!', (a) => (s) => !a(s)],
]);

interface MathFunction {
  apply: (...operands: number[]) => number;
  arity: number | 'any';
}

export const FUNCTIONS = new Map<string, MathFunction>([
  ...(['ceil', 'floor', 'round', 'abs', 'log2', 'sqrt', 'sin', 'cos', 'exp'] as const).map(
    (name): [string, MathFunction] => [name, { apply: Math[name], arity: 1 }],
  ),
  ['pow', { apply: Math.pow, arity: 2 }],
  ['min', { apply: Math.min, arity: 'any' }],
  ['max', { apply: Math.max, arity: 'any' }],
  ['int', { apply: Math.trunc, arity: 1 }],
  ['float', { apply: Number, arity: 1 }],
  ...(['ceil', 'floor', 'trunc', 'log', 'log2', 'log10', 'sqrt', 'sin', 'cos', 'exp'] as const).map(
    (name): [string, MathFunction] => [`math.${name}`, { apply: Math[name], arity: 1 }],
  ),
  ['math.fabs', { apply: Math.abs, arity: 1 }],
  ['math.pow', { apply: Math.pow, arity: 2 }],
  ['math.gcd', { apply: gcd, arity: 2 }],
]);

function gcd(a: number, b: number): number {
  // NaN stands for a device's limit that is not yet known.
  if (!Number.isInteger(a) || !Number.isInteger(b)) return Number.NaN;
  return b === 0 ? Math.abs(a) : gcd(b, a % b);
}

export const CONSTANTS = new Map<string, Value>([
  ['True', true],
  ['False', false],
  ['math.pi', Math.PI],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
]);

/** Undefined for an operation that is not known. `compile` gives the evaluator of an operand. */
export function operation(
  name: string,
  operands: Formula[],
  compile: (operand: Formula) => Evaluator,
): Evaluator | undefined {
  if (name === 'chain') return chain(operands, compile);
  const combine = BINARY_OPERATORS.get(name) ?? OTHER_FORMS.get(name) ?? call(name);
  return combine?.(...(operands.map((operand) => compile(operand)) as [Evaluator, Evaluator]));
}

type Combine = (...operands: Evaluator[]) => Evaluator;

const OTHER_FORMS = new Map<string, Combine>([
  ...[...UNARY_OPERATORS].map(([symbol, combine]) => [`unary${symbol}`, combine] as const),
  ['?', (test, whenTrue, whenFalse) => (s) => (test(s) ? whenTrue(s) : whenFalse(s))],
  ['in', isAmong],
  [
    'in range',
    (item, ...bounds) =>
      (s) =>
        isInRange(toNumber(item(s)), numbersOf(bounds, s)),
  ],
  ['all equal', allEqual],
]);

function numbersOf(operands: Evaluator[], slots: Slots): number[] {
  return operands.map((operand) => toNumber(operand(slots)));
}

function isAmong(item: Evaluator, ...members: Evaluator[]): Evaluator {
  return (slots) => {
    const value = item(slots);
    return members.some((member) => equal(value, member(slots)));
  };
}

/** "a == b == c" asks for three equal values. With a boolean among them it stays (a == b) == c, which makes sense then. */
function allEqual(...operands: Evaluator[]): Evaluator {
  return (slots) => {
    const values = operands.map((operand) => operand(slots));
    if (values.some((value) => typeof value === 'boolean')) return values.reduce(equal);
    return values.every((value) => equal(value, values[0] as Value));
  };
}

function call(name: string): Combine | undefined {
  const apply = FUNCTIONS.get(name)?.apply;
  if (!apply) return undefined;
  return (first, second, ...rest) => {
    if (!second) return (slots) => apply(toNumber(first(slots)));
    if (rest.length === 0) return (slots) => apply(toNumber(first(slots)), toNumber(second(slots)));
    const operands = [first, second, ...rest];
    return (slots) => apply(...numbersOf(operands, slots));
  };
}

/**
 * `items` are operands, with a comparison's symbol between each two. "32 <= x <= 128" compares x with both ends:
 * comparing the first result with 128 would always hold.
 */
function chain(items: Formula[], compile: (operand: Formula) => Evaluator): Evaluator | undefined {
  const comparisons = items.filter((_, index) => index % 2 === 1).map((symbol) => BINARY_OPERATORS.get(`${symbol}`));
  if (!comparisons.every((compare) => compare !== undefined)) return undefined;
  const operands = items.filter((_, index) => index % 2 === 0).map((operand) => compile(operand));
  const [first, second] = operands as [Evaluator, Evaluator];
  if (comparisons.length === 1) return comparisons[0]?.(first, second);
  const [left, right]: [Evaluator, Evaluator] = [(pair) => pair[0] as Value, (pair) => pair[1] as Value];
  const links = comparisons.map((compare, index) => ({
    next: operands[index + 1] as Evaluator,
    holds: compare(left, right),
  }));
  return (slots) => {
    let previous = first(slots);
    return links.every(({ next, holds }) => {
      const pair = [previous, next(slots)];
      previous = pair[1] as Value;
      return holds(pair);
    });
  };
}
