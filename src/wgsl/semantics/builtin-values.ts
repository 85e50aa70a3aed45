import { f16round, getFloat16, setFloat16 } from '@petamoriken/float16';
import { clamp, range } from '../../util/collections.js';
import { dot, operate, total } from './operator-values.js';
import { commonScalar, concrete, SCALARS, type Scalar, scalarOf, type Type } from './types.js';
import { componentWise, fail, listOf, type ScalarValue, type Value, withScalars } from './values.js';

/** The result still has to be converted to its type. */
type Evaluate = (given: Value[], types: readonly Type[], result: Type) => Value;

/** For built-ins that take as many arguments as the function, all of the result's scalar. */
function each(apply: (...scalars: never[]) => ScalarValue): Evaluate {
  return (given, _, result) => {
    if (given.length !== apply.length) fail();
    const converted = given.map((value) => withScalars(value, scalarOf(result) ?? fail()));
    return componentWise(converted, apply as (...scalars: ScalarValue[]) => ScalarValue);
  };
}

/** For built-ins of whole floating-point vectors and matrices. */
function ofFloats(apply: (...values: Value[]) => Value): Evaluate {
  return (given) =>
    given.length === apply.length ? apply(...given.map((value) => withScalars(value, FLOAT))) : fail();
}

const FLOAT = SCALARS['abstract-float'];
const inOrder = (a: ScalarValue, b: ScalarValue): [ScalarValue, ScalarValue] => (a < b ? [a, b] : [b, a]);
const lesser = (a: ScalarValue, b: ScalarValue): ScalarValue => inOrder(a, b)[0];
const greater = (a: ScalarValue, b: ScalarValue): ScalarValue => inOrder(a, b)[1];
const bitsOf = (value: bigint): string => BigInt.asUintN(32, BigInt(value)).toString(2).padStart(32, '0');
const lengthOf = (value: Value): number => Math.hypot(...([value].flat() as number[]));
const integer = (value: Value | undefined): bigint => (typeof value === 'bigint' ? value : fail());
const exponentOf = (x: ScalarValue): number => (x ? Math.floor(Math.log2(Math.abs(Number(x)))) + 1 : 0);

/** The offset and count of `extractBits` and `insertBits`. */
function bitRange(given: Value[]): [bigint, number] {
  const [offset, count] = [integer(given.at(-2)), integer(given.at(-1))];
  return offset >= 0 && count >= 0 && offset + count <= 32 ? [offset, Number(count)] : fail();
}

function determinant(matrix: Value): Value {
  const [first, ...rest] = listOf(matrix).map(listOf);
  if (!first) return 1;
  const minor = (row: number): Value => determinant(rest.map((column) => column.toSpliced(row, 1)));
  return total(first.map((entry, row) => operate('*', operate('*', entry, row % 2 ? -1 : 1), minor(row))));
}

function bitcast([value = fail()]: Value[], [type]: readonly Type[], result: Type): Value {
  const [from, to] = [(type && scalarOf(concrete(type))) ?? fail(), scalarOf(result) ?? fail()];
  const sizeOf = ({ name }: Scalar): number => (name === 'f16' ? 2 : 4);
  const components = [value].flat();
  const view = new DataView(new ArrayBuffer(4 * components.length + 4));
  components.forEach((component, index) => {
    if (from.name === 'f16') setFloat16(view, 2 * index, Number(component), true);
    else if (from.name === 'f32') view.setFloat32(4 * index, Number(component), true);
    else view.setUint32(4 * index, Number(component), true);
  });
  const read = range((components.length * sizeOf(from)) / sizeOf(to)).map((index) => {
    if (to.name === 'f16') return getFloat16(view, 2 * index, true);
    return to.name === 'f32' ? view.getFloat32(4 * index, true) : BigInt(view.getUint32(4 * index, true));
  });
  return result.kind === 'scalar' ? (read[0] ?? fail()) : read;
}

function pack(encode: (component: number) => number): Evaluate {
  return ([vector]) => {
    const width = Math.floor(32 / listOf(vector).length);
    const field = (component: Value): bigint => BigInt.asUintN(width, BigInt(encode(Number(component)) | 0));
    return listOf(vector).reduceRight((bits: bigint, component) => (bits << BigInt(width)) | field(component), 0n);
  };
}

function fieldsOf(bits: Value | undefined, width: number, isSigned: boolean): bigint[] {
  const cut = isSigned ? BigInt.asIntN : BigInt.asUintN;
  return range(32 / width).map((index) => cut(width, integer(bits) >> BigInt(index * width)));
}

/** `pack4x8snorm`, `unpack2x16unorm` and their kin. */
function normalised(): [string, Evaluate][] {
  return [8, 16].flatMap((width) =>
    [true, false].flatMap((isSigned): [string, Evaluate][] => {
      const name = `pack${32 / width}x${width}${isSigned ? 's' : 'u'}norm`;
      const highest = 2 ** (width - Number(isSigned)) - 1;
      return [
        [name, pack((x) => Math.floor(0.5 + highest * clamp(x, isSigned ? -1 : 0, 1)))],
        [`un${name}`, ([bits]) => fieldsOf(bits, width, isSigned).map((x) => Math.max(Number(x) / highest, -1))],
      ];
    }),
  );
}

const AS_IN_JAVASCRIPT =
  'acos acosh asin asinh atan atan2 atanh ceil cos cosh exp floor log log2 pow sin sinh sqrt tan tanh trunc';
const HALVES: Type = { kind: 'vector', size: 2, element: SCALARS.f16 };

const EVALUATORS: Record<string, Evaluate> = {
  abs: each((x: number) => (x <= 0 ? x - x - x : x)),
  sign: each((x: number) => (typeof x === 'bigint' ? BigInt(Math.sign(Number(x))) : Math.sign(x))),
  min: each(lesser),
  max: each(greater),
  clamp: each((x: number, low: number, high: number) => lesser(greater(x, low), high)),
  saturate: each((x: number) => clamp(x, 0, 1)),
  // A tie goes to the even number.
  round: each((x: number) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x))),
  fract: each((x: number) => x - Math.floor(x)),
  exp2: each((x: number) => 2 ** x),
  inverseSqrt: each((x: number) => 1 / Math.sqrt(x)),
  degrees: each((x: number) => (x * 180) / Math.PI),
  radians: each((x: number) => (x * Math.PI) / 180),
  fma: each((a: number, b: number, c: number) => a * b + c),
  mix: each((a: number, b: number, share: number) => a * (1 - share) + b * share),
  step: each((edge: number, x: number) => Number(edge <= x)),
  smoothstep: each((low: number, high: number, x: number) => {
    const share = clamp((x - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
  }),
  ldexp: each((x: number, power: number) => x * 2 ** power),
  quantizeToF16: each((x: number) => f16round(x)),
  modf: ofFloats((x) => [componentWise([x], (c) => Number(c) % 1), componentWise([x], (c) => Math.trunc(Number(c)))]),
  frexp: ofFloats((x) => [
    componentWise([x], (c) => Number(c) / 2 ** exponentOf(c)),
    componentWise([x], (c) => BigInt(exponentOf(c))),
  ]),

  countOneBits: each((x: bigint) => bitsOf(x).replaceAll('0', '').length),
  countLeadingZeros: each((x: bigint) => Math.clz32(Number(x))),
  countTrailingZeros: each((x: bigint) => 31 - bitsOf(x).lastIndexOf('1')),
  firstLeadingBit: each((x: bigint) => BigInt(31 - Math.clz32(Number(x < 0 ? ~x : x)))),
  firstTrailingBit: each((x: bigint) => BigInt(31 - Math.clz32(Number(x & -x)))),
  reverseBits: each((x: bigint) => BigInt(`0b${[...bitsOf(integer(x))].reverse().join('')}`)),
  extractBits: (given, _, result) => {
    const [offset, count] = bitRange(given);
    const cut = scalarOf(result) === SCALARS.i32 ? BigInt.asIntN : BigInt.asUintN;
    return componentWise(given.slice(0, 1), (x) => cut(count, integer(x) >> offset));
  },
  insertBits: (given) => {
    const [offset, count] = bitRange(given);
    const mask = BigInt.asUintN(count, -1n) << offset;
    return componentWise(given.slice(0, 2), (x, bits) => (integer(x) & ~mask) | ((integer(bits) << offset) & mask));
  },
  bitcast,

  all: ([value]) => [value].flat().every(Boolean),
  any: ([value]) => [value].flat().some(Boolean),
  select: (given) => (given.length === 3 ? componentWise(given, (no, yes, which) => (which ? yes : no)) : fail()),
  dot: (given, types) => {
    const [left = fail(), right = fail()] = given.map((value) => withScalars(value, commonScalar(types) ?? fail()));
    return dot(left, right);
  },
  length: ofFloats(lengthOf),
  distance: ofFloats((a, b) => lengthOf(operate('-', a, b))),
  normalize: ofFloats((a) => operate('/', a, lengthOf(a))),
  cross: ofFloats((a, b) => {
    const turned = (vector: Value, by: number): Value => range(3).map((i) => listOf(vector)[(i + by) % 3] ?? fail());
    return operate('-', operate('*', turned(a, 1), turned(b, 2)), operate('*', turned(a, 2), turned(b, 1)));
  }),
  faceForward: ofFloats((a, b, c) => operate('*', a, Number(dot(b, c)) < 0 ? 1 : -1)),
  reflect: ofFloats((ray, normal) => operate('-', ray, operate('*', normal, 2 * Number(dot(normal, ray))))),
  refract: ofFloats((ray, normal, given) => {
    const [ratio, cosine] = [Number(given), Number(dot(normal, ray))];
    const square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square < 0) return componentWise([ray], () => 0);
    return operate('-', operate('*', ray, ratio), operate('*', normal, ratio * cosine + Math.sqrt(square)));
  }),
  determinant: (given, [type]) => (type?.kind === 'matrix' ? determinant(given[0] ?? fail()) : fail()),
  transpose: ([matrix]) =>
    listOf(listOf(matrix)[0]).map((_, row) => listOf(matrix).map((column) => listOf(column)[row] ?? fail())),

  pack4xI8: pack((x) => x),
  pack4xU8: pack((x) => x),
  pack4xI8Clamp: pack((x) => clamp(x, -128, 127)),
  pack4xU8Clamp: pack((x) => clamp(x, 0, 255)),
  pack2x16float: (given) => bitcast(given, [HALVES], SCALARS.u32),
  unpack2x16float: (given) => bitcast(given, [SCALARS.u32], HALVES),
  unpack4xI8: ([bits]) => fieldsOf(bits, 8, true),
  unpack4xU8: ([bits]) => fieldsOf(bits, 8, false),
  dot4I8Packed: ([a, b]) => dot(fieldsOf(a, 8, true), fieldsOf(b, 8, true)),
  dot4U8Packed: ([a, b]) => dot(fieldsOf(a, 8, false), fieldsOf(b, 8, false)),
};

export const BUILTIN_VALUES: ReadonlyMap<string, Evaluate> = new Map([
  ...AS_IN_JAVASCRIPT.split(' ').map((name) => [name, each(Math[name as 'atan2'])] as const),
  ...Object.entries(EVALUATORS),
  ...normalised(),
]);
