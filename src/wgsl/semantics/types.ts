import { onceEach } from '../../util/collections.js';
import type { StructDeclaration, StructMember } from '../syntax/tree.js';

export type ScalarName = 'bool' | 'i32' | 'u32' | 'f32' | 'f16' | 'abstract-int' | 'abstract-float';

/** There is one object for each, in `SCALARS`. */
export interface Scalar {
  kind: 'scalar';
  name: ScalarName;
}

export interface Vector {
  kind: 'vector';
  size: number;
  element: Scalar;
}

export interface Matrix {
  kind: 'matrix';
  columns: number;
  rows: number;
  element: Scalar;
}

export interface ArrayType {
  kind: 'array';
  element: Type;
  /** `unknown` where a count is given but cannot be worked out. */
  count: number | 'runtime' | 'unknown';
  /** The count as written, where that is unknown or an override. An array sized by an override is a type of its own. */
  countText?: string;
}

/** The results of `modf`, `frexp` and `atomicCompareExchangeWeak` have no declaration. */
export interface Struct {
  kind: 'struct';
  name: string;
  members: { name: string; type: Type; declaration?: StructMember }[];
  declaration?: StructDeclaration;
}

/** A variable's name is a reference, and `&` makes a pointer of it. Textures and samplers are in the `handle` space. */
export interface MemoryView {
  kind: 'pointer' | 'reference';
  space: string;
  access: string;
  store: Type;
}

export interface Texture {
  kind: 'texture';
  /** Such as `texture_storage_2d_array`. */
  name: string;
  dimension: '1d' | '2d' | '2d_array' | '3d' | 'cube' | 'cube_array';
  /** What a texel's components are read as. */
  sampled: Scalar;
  /** A storage texture has these two. */
  format?: string;
  access?: string;
}

export type Type =
  | Scalar
  | Vector
  | Matrix
  | ArrayType
  | Struct
  | MemoryView
  | Texture
  | { kind: 'atomic'; element: Scalar }
  | { kind: 'sampler'; name: string }
  /** What a function without a result gives. */
  | { kind: 'void' }
  /** A type of an extension, or of invalid code. It has a text where the source names it. */
  | { kind: 'unknown'; text?: string };

export const UNKNOWN: Type = { kind: 'unknown' };
export const VOID: Type = { kind: 'void' };

export const SCALARS = Object.fromEntries(
  ['bool', 'i32', 'u32', 'f32', 'f16', 'abstract-int', 'abstract-float'].map((name) => [
    name,
    { kind: 'scalar', name },
  ]),
) as Record<ScalarName, Scalar>;

/** The letters that end literals such as `1u`, and names such as `vec4f`. */
export const SUFFIXES: Record<string, Scalar> = { f: SCALARS.f32, h: SCALARS.f16, i: SCALARS.i32, u: SCALARS.u32 };

/** Deeper arrays and structs are `unknown`. WGSL lets an implementation stop at 15. */
const MAX_TYPE_DEPTH = 64;

const depthOf = onceEach((type: Type): number => {
  if (type.kind === 'array') return 1 + depthOf(type.element);
  return type.kind === 'struct' ? type.members.reduce((most, { type }) => Math.max(most, 1 + depthOf(type)), 1) : 0;
});

export function withinTypeDepth(type: ArrayType | Struct): Type {
  return depthOf(type) <= MAX_TYPE_DEPTH ? type : UNKNOWN;
}

export function vectorOf(size: number, element: Scalar): Vector {
  return { kind: 'vector', size, element };
}

/** The type of an expression's value: a reference is read. */
export function loaded(type: Type): Type {
  return type.kind === 'reference' ? type.store : type;
}

/** The scalar that a scalar, vector, matrix or array is made of. */
export function scalarOf(type: Type): Scalar | undefined {
  if (type.kind === 'scalar') return type;
  return type.kind === 'vector' || type.kind === 'matrix' || type.kind === 'array' ? scalarOf(type.element) : undefined;
}

/** The same shape, made of another scalar. */
export function withScalar(type: Type, scalar: Scalar): Type {
  if (scalarOf(type) === scalar) return type;
  if (type.kind === 'scalar') return scalar;
  if (type.kind === 'vector' || type.kind === 'matrix') return { ...type, element: scalar };
  return type.kind === 'array' ? { ...type, element: withScalar(type.element, scalar) } : UNKNOWN;
}

export function isAbstract({ name }: Scalar): boolean {
  return name === 'abstract-int' || name === 'abstract-float';
}

export function isFloat({ name }: Scalar): boolean {
  return name === 'f32' || name === 'f16' || name === 'abstract-float';
}

/** The type that `let` would give: a reference is read, and abstract numbers become i32 or f32. */
export function concrete(type: Type): Type {
  const value = loaded(type);
  const scalar = scalarOf(value);
  return scalar && isAbstract(scalar) ? withScalar(value, isFloat(scalar) ? SCALARS.f32 : SCALARS.i32) : value;
}

/** The scalar that all these types convert to by themselves, if there is one. */
export function commonScalar(types: readonly Type[]): Scalar | undefined {
  let common: Scalar | undefined;
  for (const type of types) {
    const scalar = scalarOf(type);
    if (!scalar) return undefined;
    if (!common || convertsTo(common, scalar)) common = scalar;
    else if (!convertsTo(scalar, common)) return undefined;
  }
  return common;
}

function convertsTo(from: Scalar, to: Scalar): boolean {
  if (from.name === 'abstract-int') return to.name !== 'bool';
  return from === to || (from.name === 'abstract-float' && isFloat(to));
}

/** A type as WGSL writes it, after `concrete`. Some have no spelling: most unknown ones, and built-ins' structs. */
export function spell(given: Type): string | undefined {
  const type = concrete(given);
  switch (type.kind) {
    case 'scalar':
    case 'sampler':
      return type.name;
    case 'vector':
      return `vec${type.size}<${type.element.name}>`;
    case 'matrix':
      return `mat${type.columns}x${type.rows}<${type.element.name}>`;
    case 'atomic':
      return `atomic<${type.element.name}>`;
    case 'array': {
      const element = spell(type.element);
      return element && `array<${element}${type.count === 'runtime' ? '' : `, ${type.countText ?? type.count}`}>`;
    }
    case 'struct':
      return type.declaration && type.name;
    case 'pointer': {
      const store = spell(type.store);
      return store && `ptr<${type.space}, ${store}${type.space === 'storage' ? `, ${type.access}` : ''}>`;
    }
    case 'texture':
      if (type.format) return `${type.name}<${type.format}, ${type.access}>`;
      return /depth|external/.test(type.name) ? type.name : `${type.name}<${type.sampled.name}>`;
    case 'unknown':
      return type.text;
    default:
      return undefined;
  }
}
