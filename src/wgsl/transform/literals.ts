import type { Value } from '../../spec/schema.js';
import { literalType, suffixOf } from '../semantics/operator-types.js';
import { SCALARS } from '../semantics/types.js';
import type { Expression, ValueDeclaration } from '../syntax/tree.js';

const TYPE_NAME = /^(?:[fiu]32|f16|bool|(?:vec[234]|mat[234]x[234])(?:[fhiu]|<\s*\w+\s*>))$/;
const SCALAR_TYPE = /^(?:[fiu]32|f16|bool)$/;
/** Whole numbers from here on do not fit an abstract integer. */
const ABSTRACT_INT_BOUND = 2 ** 63;

export const LOWEST_I32 = -(2 ** 31);
/** A minus sign is an operator, and 2147483648i is too large to stand after one. */
export const LOWEST_I32_TEXT = `i32(${LOWEST_I32})`;

export function namesType(value: Value): boolean {
  return typeof value === 'string' && TYPE_NAME.test(value);
}

/** Text stands for itself, so a parameter can choose a type or a fragment of code. */
export function literal(value: Value, isFloat = false): string {
  if (typeof value !== 'number') return String(value);
  if (Math.abs(value) >= ABSTRACT_INT_BOUND) return value.toExponential();
  return isFloat && Number.isInteger(value) ? `${value}.0` : String(value);
}

/** A number cannot be written with the type that the source gives it. The catcher knows the place. */
export class MisfitValue extends Error {}

/** The new initializer of a `const` or `override`. It keeps the type that the old one had. */
export function initializerFor({ type, initializer }: ValueDeclaration, value: Value, oldText: string): string {
  if (typeof value === 'string') return value;
  const typeName = type?.kind === 'identifier' ? type.name : '';
  if (typeName === 'bool') return literal(Boolean(value));
  if (typeName === 'i32' || typeName === 'u32') assertFits(Number(value), typeName);
  // An alias may stand for bool too.
  if (type) return literal(SCALAR_TYPE.test(typeName) ? Number(value) : value);
  if (!initializer) return literal(value);
  const old = initializer.kind === 'unary' && initializer.operator === '-' ? initializer.operand : initializer;
  if (old.kind === 'literal')
    return literalType(old.text) === SCALARS.bool ? literal(Boolean(value)) : numberLike(old.text, Number(value));
  if (old.kind === 'call' && SCALAR_TYPE.test(old.callee.name) && old.arguments.every(isOneToken))
    return `${old.callee.name}(${literal(value)})`;
  // select() converts the value to the type of a general expression, even where that is an extension's.
  return `select(${oldText}, ${literal(value)}, true)`;
}

function isOneToken({ kind }: Expression): boolean {
  return kind === 'literal' || kind === 'identifier';
}

export function numberLike(model: string, value: number): string {
  const suffix = suffixOf(model);
  if (suffix === 'i' || suffix === 'u') assertFits(value, `${suffix}32`);
  if (suffix === 'i' && value === LOWEST_I32) return LOWEST_I32_TEXT;
  return literal(value, literalType(model) === SCALARS['abstract-float']) + suffix;
}

/** NaN stands for a device's limit that is not yet known. */
export function assertFits(value: number, type: 'i32' | 'u32'): void {
  const lowest = type === 'i32' ? LOWEST_I32 : 0;
  const highest = lowest + 2 ** 32 - 1;
  if (Number.isNaN(value) || (Number.isInteger(value) && value >= lowest && value <= highest)) return;
  throw new MisfitValue(
    `${value} does not fit ${type}, the type that it has here. Give a whole number from ${lowest} to ${highest}, or change the type.`,
  );
}
