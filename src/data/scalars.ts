import { Float16Array } from '@petamoriken/float16';
import type { Scalar, ScalarType } from '../job/buffer-spec.js';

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
  atol: number;
  rtol: number;
}

/** The float tolerances leave room for a long sum taken in another order. */
export const SCALARS: Record<ScalarType, ScalarFormat> = {
  f32: { bytes: 4, view: Float32Array, atol: 1e-5, rtol: 1e-4 },
  f16: { bytes: 2, view: Float16Array, atol: 1e-3, rtol: 1e-2 },
  i32: { bytes: 4, view: Int32Array, bounds: [-(2 ** 31), 2 ** 31 - 1], atol: 0, rtol: 0 },
  u32: { bytes: 4, view: Uint32Array, bounds: [0, 2 ** 32 - 1], atol: 0, rtol: 0 },
};

/** WebGPU copies and binds whole 32-bit words. */
export function wholeWords(bytes: number): number {
  return Math.ceil(bytes / 4) * 4;
}

/** Why a typed array would silently change `value`, if it would. Rounding to a float is no fault. */
export function unrepresentable(type: ScalarType, value: number): string | undefined {
  const { bounds } = SCALARS[type];
  if (!bounds || (Number.isInteger(value) && value >= bounds[0] && value <= bounds[1])) return undefined;
  return `${value} does not fit ${type}. Give a whole number from ${bounds[0]} to ${bounds[1]}; floor() and % can help.`;
}

export function scalarFromBits(type: ScalarType, bits: number): Scalar {
  return toScalar(new SCALARS[type].view(Uint32Array.of(bits).buffer, 0, 1)[0] as number);
}

export function toScalar(value: number): Scalar {
  return Number.isFinite(value) ? value : (String(value) as Scalar);
}
