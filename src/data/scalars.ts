import { Float16Array } from '@petamoriken/float16';
import type { Scalar, ScalarType } from '../spec/job/buffer-spec.js';
import { nearestHalfBits } from './half.js';

/** A buffer's scalars, and the narrower ones of a texture's channels. */
export type ElementType = ScalarType | `${'u' | 'i' | 'unorm' | 'snorm'}${8 | 16}`;

export interface ScalarArray {
  [index: number]: number;
  readonly length: number;
  fill(value: number): unknown;
}

interface ScalarFormat {
  bytes: number;
  view: new (buffer: ArrayBuffer, byteOffset: number, length: number) => ScalarArray;
  /** The least and the greatest value, for integers. */
  bounds?: [number, number];
  /** For fractions that are stored as integers: the least value, and the code that stands for 1. */
  norm?: { least: number; scale: number };
  atol: number;
  rtol: number;
}

/** One step either way passes, because devices differ in how they round. */
function normalised(bytes: number, view: ScalarFormat['view'], least: number, scale: number): ScalarFormat {
  return { bytes, view, norm: { least, scale }, atol: 1 / scale, rtol: 0 };
}

/** The float tolerances leave room for a long sum taken in another order. */
export const SCALARS: Record<ElementType, ScalarFormat> = {
  f32: { bytes: 4, view: Float32Array, atol: 1e-5, rtol: 1e-4 },
  f16: { bytes: 2, view: Float16Array, atol: 1e-3, rtol: 1e-2 },
  i32: { bytes: 4, view: Int32Array, bounds: [-(2 ** 31), 2 ** 31 - 1], atol: 0, rtol: 0 },
  u32: { bytes: 4, view: Uint32Array, bounds: [0, 2 ** 32 - 1], atol: 0, rtol: 0 },
  i16: { bytes: 2, view: Int16Array, bounds: [-32_768, 32_767], atol: 0, rtol: 0 },
  u16: { bytes: 2, view: Uint16Array, bounds: [0, 65_535], atol: 0, rtol: 0 },
  i8: { bytes: 1, view: Int8Array, bounds: [-128, 127], atol: 0, rtol: 0 },
  u8: { bytes: 1, view: Uint8Array, bounds: [0, 255], atol: 0, rtol: 0 },
  snorm16: normalised(2, Int16Array, -1, 32_767),
  unorm16: normalised(2, Uint16Array, 0, 65_535),
  snorm8: normalised(1, Int8Array, -1, 127),
  unorm8: normalised(1, Uint8Array, 0, 255),
};

/** What a job states for an output's floats. */
export interface Tolerance {
  atol?: number;
  rtol?: number;
}

export function toleranceOf(type: ElementType, stated: Tolerance): Required<Tolerance> {
  const { atol, rtol, bounds } = SCALARS[type];
  return bounds ? { atol, rtol } : { atol: stated.atol ?? atol, rtol: stated.rtol ?? rtol };
}

/** WebGPU copies and binds whole 32-bit words. */
export function wholeWords(bytes: number): number {
  return Math.ceil(bytes / 4) * 4;
}

/** Why a typed array would silently change `value`, if it would. Rounding to a float is no fault. */
export function unrepresentable(type: ElementType, value: number): string | undefined {
  const { bounds, norm } = SCALARS[type];
  if (norm) {
    const code = encode(type, value);
    if (code >= norm.least * norm.scale && code <= norm.scale) return undefined;
    return `${value} does not fit ${type}. Give a fraction from ${norm.least} to 1, as the shader sees it.`;
  }
  if (!bounds || (Number.isInteger(value) && value >= bounds[0] && value <= bounds[1])) return undefined;
  return `${value} does not fit ${type}. Give a whole number from ${bounds[0]} to ${bounds[1]}; floor() and % can help.`;
}

/** The number that a type's view holds for a value. */
export function encode(type: ElementType, value: number): number {
  const { norm } = SCALARS[type];
  return norm ? Math.round(value * norm.scale) : value;
}

/** Stores values as the elements from `start` on, up to the first that is `unrepresentable`. Gives how many it stored. */
export function writeElements(type: ElementType, values: Float64Array, target: ArrayBuffer, start: number): number {
  const { length } = values;
  const { view, bytes, bounds, norm } = SCALARS[type];
  if (type === 'f16') {
    const bits = new Uint16Array(target, start * bytes, length);
    for (let index = 0; index < length; index++) bits[index] = nearestHalfBits(values[index] as number);
    return length;
  }
  const elements = new view(target, start * bytes, length);
  const codes = norm ? [norm.least * norm.scale, norm.scale] : bounds;
  const [least = 0, most = 0] = codes ?? [];
  for (let index = 0; index < length; index++) {
    const value = values[index] as number;
    const code = norm ? Math.round(value * norm.scale) : value;
    if (codes && !(code >= least && code <= most && Math.floor(code) === code)) return index;
    elements[index] = code;
  }
  return length;
}

export function scalarFromBits(type: ElementType, bits: number): Scalar {
  const { view, norm } = SCALARS[type];
  const held = new view(Uint32Array.of(bits).buffer, 0, 1)[0] as number;
  return toScalar(norm ? Math.max(norm.least, held / norm.scale) : held);
}

export function toScalar(value: number): Scalar {
  return Number.isFinite(value) ? value : (String(value) as Scalar);
}
