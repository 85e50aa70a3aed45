import { getFloat16 } from '@petamoriken/float16';
import { ELEMENT_BYTES, type ElementType, type Variate } from './catalogue.js';
import { MAX_TABLE_LAMBDA } from './poisson.js';

/** Normal values are computed in f32, whatever their type. */
const NORMAL_TOLERANCE = 1e-5;
/** The gap between adjacent values, relative to the smaller. */
const F16_STEP = 2 ** -10;
const F32_STEP = 2 ** -23;
/** A device may flush an f16 below this to zero. */
const LEAST_NORMAL_F16 = 2 ** -14;

/** A u64 is read as two u32, since a double cannot hold it. */
export function readBytes(type: ElementType): number {
  return type === 'u64' ? 4 : ELEMENT_BYTES[type];
}

export const READERS: Record<ElementType, (view: DataView, byte: number) => number> = {
  u8: (view, byte) => view.getUint8(byte),
  u16: (view, byte) => view.getUint16(byte, true),
  u32: (view, byte) => view.getUint32(byte, true),
  u64: (view, byte) => view.getUint32(byte, true),
  f16: (view, byte) => getFloat16(view, byte, true),
  f32: (view, byte) => view.getFloat32(byte, true),
  f64: (view, byte) => view.getFloat64(byte, true),
};

/** How far an element may lie from the host's value. */
export function toleranceOf({ type, distribution, lambda }: Variate): (want: number) => number {
  // WGSL may round a u32 to either neighbouring f32.
  if (distribution === 'uniform') return (want) => (type === 'f32' ? 2 * F32_STEP * want : 0);
  if (distribution === 'poisson') {
    if (lambda <= MAX_TABLE_LAMBDA) return () => 0;
    return (want) => 0.5 + NORMAL_TOLERANCE * Math.max(Math.sqrt(lambda), Math.abs(want - lambda));
  }
  const rounding = (size: number): number => (type === 'f16' ? Math.max(F16_STEP * size, LEAST_NORMAL_F16) : 0);
  const least = distribution === 'normal' ? 1 : 0;
  return (want) => NORMAL_TOLERANCE * Math.max(least, Math.abs(want)) + rounding(Math.abs(want));
}
