import type { Value } from '../job/schema.js';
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
  ['<', (a, b) => (s) => toNumber(a(s)) < toNumber(b(s))],
  ['<=', (a, b) => (s) => toNumber(a(s)) <= toNumber(b(s))],
  ['>', (a, b) => (s) => toNumber(a(s)) > toNumber(b(s))],
  ['>=', (a, b) => (s) => toNumber(a(s)) >= toNumber(b(s))],
  ['==', (a, b) => (s) => equal(a(s), b(s))],
  ['!=', (a, b) => (s) => !equal(a(s), b(s))],
  ['&&', (a, b) => (s) => Boolean(a(s) && b(s))],
  ['||', (a, b) => (s) => Boolean(a(s) || b(s))],
]);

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
]);

export const CONSTANTS = new Map([
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
]);
