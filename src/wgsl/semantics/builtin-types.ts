import {
  commonScalar,
  concrete,
  isAbstract,
  SCALARS,
  type Scalar,
  scalarOf,
  type Texture,
  type Type,
  UNKNOWN,
  VOID,
  vectorOf,
  withScalar,
} from './types.js';

/** A built-in function's result, from its arguments' types and its first template argument. */
type Rule = (given: readonly Type[], template: Type) => Type;

const { bool, i32, u32, f32 } = SCALARS;

/** The first argument's shape, made of the scalar that the first `count` share. */
function shared(given: readonly Type[], count = given.length): Type {
  const scalar = commonScalar(given.slice(0, count));
  return scalar && given[0] ? withScalar(given[0], scalar) : UNKNOWN;
}

function asFloat(type: Type): Type {
  const scalar = commonScalar([type, SCALARS['abstract-float']]);
  return scalar ? withScalar(type, scalar) : UNKNOWN;
}

function asInteger(type: Type): Type {
  const scalar = scalarOf(concrete(type));
  return scalar === i32 || scalar === u32 ? concrete(type) : UNKNOWN;
}

function pointee([pointer]: readonly Type[]): Type {
  if (pointer?.kind !== 'pointer') return UNKNOWN;
  return pointer.store.kind === 'atomic' ? pointer.store.element : pointer.store;
}

function result(name: string, members: Record<string, Type>): Type {
  return { kind: 'struct', name, members: Object.entries(members).map(([name, type]) => ({ name, type })) };
}

function ofTexture(rule: (texture: Texture) => Type): Rule {
  return (given) => {
    const texture = given.find((type) => type.kind === 'texture');
    return texture ? rule(texture) : UNKNOWN;
  };
}

function exponentOf(float: Type): Scalar {
  const scalar = scalarOf(float);
  return scalar && isAbstract(scalar) ? SCALARS['abstract-int'] : i32;
}

/** Those that a constant expression may call. */
const CONSTANT: [string, Rule][] = [
  ['abs clamp max min sign', (given) => shared(given)],
  [
    `acos acosh asin asinh atan atan2 atanh ceil cos cosh cross degrees exp exp2 faceForward floor fma fract inverseSqrt log
    log2 mix normalize pow radians reflect refract round saturate sin sinh smoothstep sqrt step tan tanh trunc`,
    (given) => asFloat(shared(given)),
  ],
  ['length distance determinant', (given) => scalarOf(asFloat(shared(given))) ?? UNKNOWN],
  ['dot', (given) => commonScalar(given) ?? UNKNOWN],
  ['select', (given) => shared(given, 2)],
  ['all any', () => bool],
  [
    'countLeadingZeros countOneBits countTrailingZeros extractBits firstLeadingBit firstTrailingBit reverseBits',
    (given) => asInteger(shared(given, 1)),
  ],
  ['insertBits', (given) => asInteger(shared(given, 2))],
  ['quantizeToF16', ([value = UNKNOWN]) => withScalar(value, f32)],
  [
    'ldexp',
    ([value = UNKNOWN, power = UNKNOWN]) => (scalarOf(power) === i32 ? concrete(asFloat(value)) : asFloat(value)),
  ],
  ['bitcast', (_, template) => template],
  ['transpose', ([m]) => (m?.kind === 'matrix' ? { ...m, columns: m.rows, rows: m.columns } : UNKNOWN)],
  ['modf', ([value = UNKNOWN]) => result('__modf_result', { fract: asFloat(value), whole: asFloat(value) })],
  [
    'frexp',
    ([value = UNKNOWN]) =>
      result('__frexp_result', { fract: asFloat(value), exp: withScalar(value, exponentOf(value)) }),
  ],
  [
    `dot4U8Packed pack4x8snorm pack4x8unorm pack4xI8 pack4xU8 pack4xI8Clamp pack4xU8Clamp pack2x16snorm pack2x16unorm
    pack2x16float`,
    () => u32,
  ],
  ['dot4I8Packed', () => i32],
  ['unpack4x8snorm unpack4x8unorm', () => vectorOf(4, f32)],
  ['unpack2x16snorm unpack2x16unorm unpack2x16float', () => vectorOf(2, f32)],
  ['unpack4xI8', () => vectorOf(4, i32)],
  ['unpack4xU8', () => vectorOf(4, u32)],
];

const AT_RUN_TIME: [string, Rule][] = [
  ['arrayLength textureNumLayers textureNumLevels textureNumSamples', () => u32],
  [
    'atomicLoad atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor atomicExchange workgroupUniformLoad',
    pointee,
  ],
  [
    'atomicCompareExchangeWeak',
    (given) => result('__atomic_compare_exchange_result', { old_value: pointee(given), exchanged: bool }),
  ],
  ['atomicStore textureStore storageBarrier textureBarrier workgroupBarrier subgroupMatrixStore', () => VOID],
  [
    'dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine',
    ([value = UNKNOWN]) => withScalar(value, f32),
  ],
  [
    `subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMul subgroupExclusiveMul subgroupInclusiveMul subgroupAnd
    subgroupOr subgroupXor subgroupMax subgroupMin subgroupBroadcast subgroupBroadcastFirst subgroupShuffle
    subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor quadBroadcast quadSwapDiagonal quadSwapX quadSwapY`,
    ([value = UNKNOWN]) => concrete(value),
  ],
  ['subgroupAll subgroupAny subgroupElect', () => bool],
  ['subgroupBallot', () => vectorOf(4, u32)],
  ['subgroupMatrixLoad', (_, template) => template],
  [
    'textureDimensions',
    ofTexture(({ dimension }) => (dimension === '1d' ? u32 : vectorOf(dimension === '3d' ? 3 : 2, u32))),
  ],
  [
    `textureLoad textureSample textureSampleBias textureSampleGrad textureSampleLevel textureSampleBaseClampToEdge
    textureSampleCompare textureSampleCompareLevel`,
    ofTexture(({ name, sampled }) => (name.includes('depth') ? f32 : vectorOf(4, sampled))),
  ],
  ['textureGather textureGatherCompare', ofTexture(({ sampled }) => vectorOf(4, sampled))],
];

export interface Builtin {
  resultOf: Rule;
  isConstant: boolean;
}

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  [CONSTANT, AT_RUN_TIME].flatMap((rules) =>
    rules.flatMap(([names, resultOf]) =>
      names.split(/\s+/).map((name) => [name, { resultOf, isConstant: rules === CONSTANT }] as const),
    ),
  ),
);
