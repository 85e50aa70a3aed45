import type { PassingTolerance } from '../spec/results/trial.js';

/** Whole numbers in full, and others to three digits. */
export function formatError(error: number): string {
  return String(Number.isSafeInteger(error) ? error : Number(error.toPrecision(3)));
}

export function formatTolerance({ atol, rtol }: PassingTolerance): string {
  return `an atol of ${atol}${rtol === undefined ? '' : `, or an rtol of ${rtol}`}`;
}
