import type { Value } from '../spec/schema.js';
import { quote } from '../util/suggest.js';

/** The values of the names that an expression sees, by position. */
export type Slots = Value[];
export type Evaluator = (slots: Slots) => Value;

export class OperandError extends Error {}

export function toNumber(value: Value): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return Number(value);
  throw new OperandError(`${quote(value)} is text, where a number is needed`);
}

export function equal(left: Value, right: Value): boolean {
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
export function isInRange(item: number, bounds: number[]): boolean {
  const [start = 0, stop = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (step === 0) throw new OperandError('the step of a range cannot be 0');
  const position = (item - start) / step;
  return Number.isInteger(position) && position >= 0 && position < (stop - start) / step;
}

export const ORDERINGS = new Set(['<', '<=', '>', '>=']);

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
