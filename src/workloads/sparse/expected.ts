import type { Precision } from './blocks.js';
import type { Reals } from './matrix.js';

const RTOL = 1e-4;
/** The least `atol`, as a share of a typical value. */
const FLOOR = 1e-5;
/** A device orders and fuses operations in its own way, so its errors are like the host's only in size. */
const MARGIN = 32;
const SAMPLE_SIZE = 4096;

export interface Expected {
  values: Float32Array;
  verify: { atol: number; rtol: number };
}

/** The median magnitude of an even sample of the values that are not zero. */
function typical(values: Reals): number {
  let nonZero = 0;
  for (let index = 0; index < values.length; index++) if (values[index] !== 0) nonZero++;
  const stride = Math.ceil(nonZero / SAMPLE_SIZE);
  const sample: number[] = [];
  for (let index = 0, seen = 0; index < values.length; index++) {
    if (values[index] !== 0 && seen++ % stride === 0) sample.push(Math.abs(values[index] as number));
  }
  return sample.sort((a, b) => a - b)[sample.length >> 1] ?? 0;
}

/** The result in doubles. A second run in f32 shows what rounding does to this data, which sets the tolerance. */
export function expected(compute: (precision: Precision) => Reals): Expected {
  const exact = compute(Float64Array);
  const rounded = compute(Float32Array) as Float32Array;
  let atol = FLOOR * typical(exact);
  for (let index = 0; index < exact.length; index++) {
    const want = exact[index] as number;
    atol = Math.max(atol, MARGIN * Math.abs((rounded[index] as number) - want) - RTOL * Math.abs(want));
  }
  rounded.set(exact);
  return { values: rounded, verify: { atol: Number(atol.toPrecision(2)), rtol: RTOL } };
}
