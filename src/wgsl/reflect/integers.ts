import jsep from 'jsep';
import { onceEach } from '../../util/collections.js';
import { type Outline, ReflectionError } from '../syntax/outline.js';
import type { Token } from '../syntax/tokens.js';

const MAX_DEPTH = 64;
/** A decimal literal with a point or an exponent. */
const FLOAT = /^\d*\.|^\d+e/i;

/** Booleans are 0 and 1. */
const OPERATIONS = new Map<string, (left: number, right: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => Math.trunc(a / b)],
  ['%', (a, b) => a % b],
  ['<<', (a, b) => a * 2 ** b],
  ['>>', (a, b) => Math.floor(a / 2 ** b)],
  ['&', (a, b) => Number(BigInt(a) & BigInt(b))],
  ['|', (a, b) => Number(BigInt(a) | BigInt(b))],
  ['^', (a, b) => Number(BigInt(a) ^ BigInt(b))],
  ['==', (a, b) => Number(a === b)],
  ['!=', (a, b) => Number(a !== b)],
  ['<', (a, b) => Number(a < b)],
  ['<=', (a, b) => Number(a <= b)],
  ['>', (a, b) => Number(a > b)],
  ['>=', (a, b) => Number(a >= b)],
  ['&&', (a, b) => a && b],
  ['||', (a, b) => a || b],
  ['min', Math.min],
  ['max', Math.max],
]);

const UNARY_OPERATIONS = new Map<string, (operand: number) => number>([
  ['-', (a) => -a],
  ['~', (a) => -a - 1],
  ['!', (a) => 1 - a],
  ['bool', (a) => Number(a !== 0)],
  ['u32', Math.trunc],
  ['i32', Math.trunc],
]);

/** What gives a float from a float. */
const KEEPS_FLOATS = new Set(['+', '-', '*', '/', '%', 'min', 'max', 'select']);

/** A whole value may still be a float, and then its quotients are not rounded. */
interface Constant {
  value: number;
  isFloat: boolean;
}

const UNREADABLE: Constant = { value: Number.NaN, isFloat: false };

/** Evaluates the constant integer expressions of `@group`, `@binding`, `@align`, `@size` and array counts. */
export class Integers {
  private readonly constants = new Map<string, Constant>();

  constructor(private readonly module: Outline) {}

  of(tokens: readonly Token[], place: Token): number {
    const { value } = this.evaluate(tokens, 0);
    if (Number.isSafeInteger(value) && value >= 0) return value;
    const text = tokens.map((token) => token.text).join(' ');
    throw new ReflectionError(`"${text}" cannot be read as a whole number. Use a literal or a const.`, place.start);
  }

  private evaluate(tokens: readonly Token[], depth: number): Constant {
    const text = tokens
      .map(({ kind, text }) => (kind === 'number' && !FLOAT.test(text) ? Number(text.replace(/[ui]$/, '')) : text))
      .join('');
    try {
      return this.reduce(jsep(text), depth);
    } catch {
      return UNREADABLE;
    }
  }

  private reduce(expression: jsep.Expression, depth: number): Constant {
    const node = expression as jsep.CoreExpression;
    const apply = (name: unknown, operands: jsep.Expression[]): Constant =>
      applied(
        String(name),
        operands.map((operand) => this.reduce(operand, depth)),
      );
    if (node.type === 'Literal') return { value: Number(node.value), isFloat: FLOAT.test(node.raw) };
    if (node.type === 'UnaryExpression') return apply(node.operator, [node.argument]);
    if (node.type === 'BinaryExpression') return apply(node.operator, [node.left, node.right]);
    if (node.type === 'CallExpression') return apply(node.callee.name, node.arguments);
    return node.type === 'Identifier' && depth < MAX_DEPTH ? this.constant(node.name, depth + 1) : UNREADABLE;
  }

  private constant(name: string, depth: number): Constant {
    if (!this.constants.has(name)) {
      // Stored first, so that a const that depends on itself ends as NaN.
      this.constants.set(name, UNREADABLE);
      const { initializer = [], type = [] } = this.module.declarations.get(name) ?? {};
      const { value, isFloat } = this.evaluate(initializer, depth);
      this.constants.set(name, { value, isFloat: isFloat || /^f(?:16|32)$/.test(type[0]?.text ?? '') });
    }
    return this.constants.get(name) as Constant;
  }
}

function applied(name: string, operands: Constant[]): Constant {
  const isFloat = KEEPS_FLOATS.has(name) && operands.some((operand) => operand.isFloat);
  const values = operands.map(({ value }) => value);
  const [left = Number.NaN, right = Number.NaN, condition = Number.NaN] = values;
  // Substitution wraps a value as select(old, new, true), where the old one need not be readable.
  if (name === 'select') return { value: [left, right][condition] ?? Number.NaN, isFloat };
  if (values.some(Number.isNaN)) return UNREADABLE;
  if (name === '/' && isFloat) return { value: left / right, isFloat };
  return {
    value: (values.length === 1 ? UNARY_OPERATIONS : OPERATIONS).get(name)?.(left, right) ?? Number.NaN,
    isFloat,
  };
}

/** A module's constants are worked out once, however many variables and entry points read them. */
export const integersOf = onceEach((module: Outline) => new Integers(module));
