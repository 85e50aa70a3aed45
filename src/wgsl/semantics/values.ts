import { f16round } from '@petamoriken/float16';
import { clamp, onceEach, range, sum } from '../../util/collections.js';
import { suffixOf } from './operator-types.js';
import { type Scalar, type Type, vectorOf } from './types.js';

/** Integers are bigints, since abstract ones have 64 bits. */
export type ScalarValue = bigint | number | boolean;

/** A vector is a list of components, a matrix of columns, an array of elements, and a struct of members. */
export type Value = ScalarValue | readonly Value[];

/** Thrown inside the evaluator, for invalid code and for what it does not know. It has no stack, which would cost. */
export const NO_VALUE = Symbol('no value');

export function fail(): never {
  throw NO_VALUE;
}

export function listOf(value: Value | undefined): readonly Value[] {
  return typeof value === 'object' ? value : fail();
}

const scalarCount = onceEach((type: Type): number => {
  if (type.kind === 'scalar') return 1;
  if (type.kind === 'vector') return type.size;
  if (type.kind === 'matrix') return type.columns * type.rows;
  if (type.kind === 'struct') return Math.max(1, sum(type.members.map((member) => scalarCount(member.type))));
  return type.kind === 'array' && typeof type.count === 'number' ? type.count * scalarCount(type.element) : Infinity;
});

/** A matrix of 4 by 4. */
const FREE_SCALARS = 16;
const SCALARS_FOR_ANY_MODULE = 2 ** 16;
const SCALARS_PER_CHARACTER = 2;

/** Bounds the work on large constants, since a text as short as `array<f32, 4096>()` makes one. */
export class ValueBudget {
  private left: number;

  constructor(characters: number) {
    this.left = SCALARS_FOR_ANY_MODULE + SCALARS_PER_CHARACTER * characters;
  }

  /** Whether one more value of this type may be made. */
  take(type: Type): boolean {
    const count = scalarCount(type);
    if (count <= FREE_SCALARS) return true;
    if (count > this.left) return false;
    this.left -= count;
    return true;
  }
}

export function literalValue(text: string): ScalarValue {
  if (text === 'true' || text === 'false') return text === 'true';
  const digits = text.slice(0, text.length - suffixOf(text).length);
  if (/^(?:\d{1,19}|0x[\da-f]{1,32})$/i.test(digits)) return BigInt(digits);
  const [, whole, fraction = '', power = 0] = /^0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i.exec(digits) ?? [];
  if (whole === undefined) return Number(digits);
  return Number.parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
}

/** As a constructor such as `u32(x)` converts: integers wrap, and floats are cut to the nearest that fits. */
export function convertScalar(value: ScalarValue, { name }: Scalar): ScalarValue {
  if (typeof value === 'number' && !Number.isFinite(value)) fail();
  if (name === 'bool') return Boolean(value);
  if (name === 'abstract-int') {
    const whole = typeof value === 'bigint' ? value : fail();
    return BigInt.asIntN(64, whole) === whole ? whole : fail();
  }
  if (name === 'i32' || name === 'u32') {
    const [lowest, highest] = name === 'i32' ? [-(2 ** 31), 2 ** 31 - 1] : [0, 2 ** 32 - 1];
    const whole = BigInt(typeof value === 'number' ? Math.trunc(clamp(value, lowest, highest)) : value);
    return name === 'i32' ? BigInt.asIntN(32, whole) : BigInt.asUintN(32, whole);
  }
  const float = name === 'f32' ? Math.fround(Number(value)) : name === 'f16' ? f16round(Number(value)) : Number(value);
  return Number.isFinite(float) ? float : fail();
}

/** Applies a function to scalars, or to the components of vectors and matrices. A scalar goes with every component. */
export function componentWise(given: readonly Value[], apply: (...scalars: ScalarValue[]) => ScalarValue): Value {
  const list = given.find((value) => typeof value === 'object');
  if (!list) return apply(...(given as ScalarValue[]));
  return list.map((_, index) =>
    componentWise(
      given.map((value) => (typeof value === 'object' ? (value[index] ?? fail()) : value)),
      apply,
    ),
  );
}

export function withScalars(value: Value, scalar: Scalar): Value {
  return componentWise([value], (component) => convertScalar(component, scalar));
}

/** Gives a value the scalars of a type, and fails unless it has that type's shape. */
export function convert(value: Value, type: Type): Value {
  if (type.kind === 'scalar') return typeof value === 'object' ? fail() : convertScalar(value, type);
  const [parts, types] = [listOf(value), partsOf(type)];
  return parts.length === types.length ? parts.map((part, index) => convert(part, types[index] as Type)) : fail();
}

function partsOf(type: Type): Type[] {
  if (type.kind === 'struct') return type.members.map((member) => member.type);
  if (type.kind === 'vector') return Array(type.size).fill(type.element);
  if (type.kind === 'matrix') return Array(type.columns).fill(vectorOf(type.rows, type.element));
  return type.kind === 'array' && typeof type.count === 'number' ? Array(type.count).fill(type.element) : fail();
}

/** What a type's constructor makes of its arguments, before `convert`. */
export function construct(type: Type, given: readonly Value[]): Value {
  const [first] = given;
  if (first === undefined) return type.kind === 'scalar' ? 0n : partsOf(type).map((part) => construct(part, []));
  if (type.kind === 'scalar') return given.length === 1 ? first : fail();
  if (type.kind === 'vector')
    return given.length === 1 && typeof first !== 'object' ? Array(type.size).fill(first) : given.flat();
  if (type.kind !== 'matrix' || given.length === type.columns) return given;
  if (given.length === 1) return first;
  return range(type.columns).map((column) => given.slice(column * type.rows, (column + 1) * type.rows));
}
