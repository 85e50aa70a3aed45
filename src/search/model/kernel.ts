/** A config, as the value of each feature. */
export type Input = readonly number[];

/** What is fitted: how much each feature matters, and how much of a result no feature explains. */
export interface Kernel {
  weights: readonly number[];
  noise: number;
}

/** What all configs have in common, which lets the model find the general level of the results. */
const SHARED = 1;
/** The covariance of a config with itself. */
export const SELF_COVARIANCE = 1 + SHARED;

/** Capped, so that all classes are equally far apart. */
export function gap(left: number, right: number): number {
  const squared = (left - right) * (left - right);
  // The lesser of that and 1, without a branch: it would often be mispredicted.
  return (squared + 1 - Math.abs(squared - 1)) / 2;
}

export function distance(weights: readonly number[], left: Input, right: Input): number {
  let total = 0;
  for (let feature = 0; feature < weights.length; feature++) {
    total += (weights[feature] as number) * gap(left[feature] as number, right[feature] as number);
  }
  return total;
}

/** A squared exponential, of a weighted `distance`. */
export function covariance(apart: number): number {
  return SHARED + Math.exp(-apart);
}

/** The derivative of `covariance`. */
export function covarianceSlope(apart: number): number {
  return -Math.exp(-apart);
}

/** Over the first `length` elements. Four sums run side by side, since this loop is most of a search's time. */
export function dot(left: readonly number[], right: readonly number[], length: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let index = 0;
  for (; index + 3 < length; index += 4) {
    a += (left[index] as number) * (right[index] as number);
    b += (left[index + 1] as number) * (right[index + 1] as number);
    c += (left[index + 2] as number) * (right[index + 2] as number);
    d += (left[index + 3] as number) * (right[index + 3] as number);
  }
  for (; index < length; index++) a += (left[index] as number) * (right[index] as number);
  return a + b + c + d;
}
