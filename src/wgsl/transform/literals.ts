import type { Value } from '../../spec/schema.js';
import type { Declaration } from '../syntax/outline.js';

const TYPE_NAME = /^(?:[fiu]32|f16|bool|(?:vec[234]|mat[234]x[234])(?:[fhiu]|<\s*\w+\s*>))$/;
const SCALAR_TYPE = /^(?:[fiu]32|f16|bool)$/;
/** Whole numbers from here on do not fit an abstract integer. */
const ABSTRACT_INT_BOUND = 2 ** 63;

export function namesType(value: Value): boolean {
  return typeof value === 'string' && TYPE_NAME.test(value);
}

/** Text stands for itself, so a parameter can choose a type or a fragment of code. */
export function literal(value: Value, isFloat = false): string {
  if (typeof value !== 'number') return String(value);
  if (Math.abs(value) >= ABSTRACT_INT_BOUND) return value.toExponential();
  return isFloat && Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The new initializer of a `const` or `override`. It keeps the type that the old one had. */
export function initializerFor({ type, initializer }: Declaration, value: Value, oldText: string): string {
  if (typeof value === 'string') return value;
  const typeName = type[0]?.text;
  if (typeName === 'bool') return literal(Boolean(value));
  // An alias may stand for bool too.
  if (typeName) return literal(SCALAR_TYPE.test(typeName) ? Number(value) : value);
  const [head, ...tail] = initializer[0]?.text === '-' ? initializer.slice(1) : initializer;
  if (!head) return literal(value);
  if (tail.length === 0 && /^(?:true|false)$/.test(head.text)) return literal(Boolean(value));
  if (tail.length === 0 && head.kind === 'number') return numberLike(head.text, Number(value));
  if (SCALAR_TYPE.test(head.text) && tail.length <= 3) return `${head.text}(${literal(value)})`;
  // Only the compiler knows the type of a general expression, and select() makes it convert to that.
  return `select(${oldText}, ${literal(value)}, true)`;
}

export function numberLike(model: string, value: number): string {
  const isHex = /^0x/i.test(model);
  const suffix = (isHex && !/p/i.test(model) ? /[iu]$/ : /[fhiu]$/).exec(model)?.[0] ?? '';
  const isAbstractFloat = !suffix && (isHex ? /[.p]/i : /[.e]/i).test(model);
  return literal(value, isAbstractFloat) + suffix;
}
