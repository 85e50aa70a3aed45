import { onceEach } from '../../util/collections.js';
import type { BinaryOperator, Unary } from '../syntax/tree.js';
import {
  commonScalar,
  loaded,
  SCALARS,
  type Struct,
  SUFFIXES,
  type Type,
  UNKNOWN,
  vectorOf,
  withScalar,
} from './types.js';

export const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);

const SWIZZLE = /^(?:[xyzw]{1,4}|[rgba]{1,4})$/;

/** The letter that gives a number its type. A hexadecimal number may end in the digit "f". */
export function suffixOf(text: string): string {
  return (/^0x[^p]*$/i.test(text) ? /[iu]$/ : /[fhiu]$/).exec(text)?.[0] ?? '';
}

export function literalType(text: string): Type {
  if (text === 'true' || text === 'false') return SCALARS.bool;
  const isFloat = (/^0x/i.test(text) ? /[.p]/i : /[.e]/i).test(text);
  return SUFFIXES[suffixOf(text)] ?? SCALARS[isFloat ? 'abstract-float' : 'abstract-int'];
}

export function unaryType(operator: Unary['operator'], operand: Type): Type {
  if (operator === '&') return operand.kind === 'reference' ? { ...operand, kind: 'pointer' } : UNKNOWN;
  if (operator === '*') return operand.kind === 'pointer' ? { ...operand, kind: 'reference' } : UNKNOWN;
  return loaded(operand);
}

/** The operands are loaded already. */
export function binaryType(operator: BinaryOperator, left: Type, right: Type): Type {
  if (operator === '&&' || operator === '||') return SCALARS.bool;
  if (operator === '<<' || operator === '>>') return left;
  if (COMPARISONS.has(operator)) return withScalar(left.kind === 'unknown' ? right : left, SCALARS.bool);
  const scalar = commonScalar([left, right]);
  if (!scalar) return UNKNOWN;
  if (operator === '*' && left.kind === 'matrix' && right.kind === 'vector') return vectorOf(left.rows, scalar);
  if (operator === '*' && right.kind === 'matrix') {
    if (left.kind === 'vector') return vectorOf(right.columns, scalar);
    if (left.kind === 'matrix') return { ...left, columns: right.columns, element: scalar };
  }
  return withScalar(left.kind === 'scalar' ? right : left, scalar);
}

/** A part of what a reference or a pointer refers to is a reference. */
function partOf(base: Type, part: (whole: Type) => Type): Type {
  if (base.kind !== 'reference' && base.kind !== 'pointer') return part(base);
  return { ...base, kind: 'reference', store: part(base.store) };
}

export function indexType(base: Type): Type {
  return partOf(base, (whole) => {
    if (whole.kind === 'matrix') return vectorOf(whole.rows, whole.element);
    return whole.kind === 'array' || whole.kind === 'vector' ? whole.element : UNKNOWN;
  });
}

/** A swizzle of several components is a value, never a reference. */
export function memberType(base: Type, name: string): Type {
  const whole = base.kind === 'reference' || base.kind === 'pointer' ? base.store : base;
  if (whole.kind === 'struct') return partOf(base, () => whole.members[memberIndex(whole, name)]?.type ?? UNKNOWN);
  if (whole.kind !== 'vector' || !SWIZZLE.test(name)) return partOf(base, () => UNKNOWN);
  return name.length > 1 ? vectorOf(name.length, whole.element) : partOf(base, () => whole.element);
}

const indexesOf = onceEach(({ members }: Struct) => new Map(members.map(({ name }, index) => [name, index])));

export function memberIndex(struct: Struct, name: string): number {
  return indexesOf(struct).get(name) ?? -1;
}
