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
const OVERFLOW = 65_520;

/** Rounds a finite number to f32, and that to the nearest f16. */
export function halfBits(value: number): number {
  float[0] = value;
  const bits = floatBits[0] as number;
  const [sign, magnitude] = [(bits >>> 16) & 0x8000, Math.abs(float[0])];
  if (magnitude >= OVERFLOW) return sign | 0x7c00;
  if (magnitude < SMALLEST_NORMAL) return sign | Math.round(magnitude * 2 ** 24);
  // The exponent's bias goes from 127 to 15, and 13 bits of the fraction go, with ties to even.
  const rebiased = (bits & 0x7fffffff) - ((127 - 15) << 23);
  return sign | ((rebiased + 0xfff + ((rebiased >>> 13) & 1)) >>> 13);
}
