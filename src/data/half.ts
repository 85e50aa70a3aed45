import { Float16Array } from '@petamoriken/float16';

// Node 20 has no Float16Array, and the stand-in takes about 100 ns for each element. These serve for whole buffers.

let valuesByBits: Float32Array | undefined;

export function halfValues(bits: Uint16Array): Float32Array {
  valuesByBits ??= Float32Array.from(
    new Float16Array(Uint16Array.from({ length: 2 ** 16 }, (_, index) => index).buffer),
  );
  const values = new Float32Array(bits.length);
  for (let index = 0; index < bits.length; index++) values[index] = valuesByBits[bits[index] as number] as number;
  return values;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);
const SMALLEST_NORMAL = 2 ** -14;
/** The least magnitude that rounds to infinity. */
export const HALF_OVERFLOW = 65_520;
/** Doubles from here on are whole, so adding this rounds, with ties to even. */
const ROUNDER = 2 ** 52;

/** Rounds a finite number to f32, and that to the nearest f16. Seeded data is made so, and must never change. */
export function halfBits(value: number): number {
  float[0] = value;
  const bits = floatBits[0] as number;
  const [sign, magnitude] = [(bits >>> 16) & 0x8000, Math.abs(float[0])];
  if (magnitude >= HALF_OVERFLOW) return sign | 0x7c00;
  if (magnitude < SMALLEST_NORMAL) return sign | Math.round(magnitude * 2 ** 24);
  // The exponent's bias goes from 127 to 15, and 13 bits of the fraction go, with ties to even.
  const rebiased = (bits & 0x7fffffff) - ((127 - 15) << 23);
  return sign | ((rebiased + 0xfff + ((rebiased >>> 13) & 1)) >>> 13);
}

/** The bits that Float16Array would store: rounded once, with ties to even. */
export function nearestHalfBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  float[0] = value;
  const bits = floatBits[0] as number;
  const sign = (bits >>> 16) & 0x8000;
  const magnitude = Math.abs(value);
  if (magnitude >= HALF_OVERFLOW) return sign | 0x7c00;
  // Counted from that of the subnormals. The leading 1 among the steps adds the rest of the bias.
  const exponent = Math.max(0, ((bits >>> 23) & 0xff) - (127 - 14));
  const steps = (magnitude * 2 ** 24) / (1 << exponent) + ROUNDER - ROUNDER;
  return sign | ((exponent << 10) + steps);
}
