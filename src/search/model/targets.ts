import { deviation, mean } from '../../timing/statistics.js';
import { at } from '../../util/collections.js';
import type { Result } from '../strategy.js';

/** The quantile of the times past which differences count less and less. */
const KNEE = 0.25;
/** A failure counts as a poor time. As the worst, it would hide the fast configs that lie just inside a limit. */
const FAILURE_QUANTILE = 0.6;
/** A timer can read zero. */
const MIN_TIME_MS = 1e-9;
/** Of the logistic curve that stands in for a standard normal one. */
const LOGISTIC_SCALE = 0.45;

function logOf(timeMs: number): number {
  return Math.log(Math.max(MIN_TIME_MS, timeMs));
}

/**
 * What the model predicts in place of times: standardised, and lower is better. Log time is flattened past a knee,
 * so that the model is spent on the fast end.
 */
export function targetScale(results: readonly Result[]): (timeMs: number | undefined) => number {
  const logs = results.flatMap(({ timeMs }) => (timeMs === undefined ? [] : [logOf(timeMs)])).sort((a, b) => a - b);
  if (logs.length === 0) return () => 0;
  const quantile = (share: number): number => at(logs, Math.floor(share * (logs.length - 1)));
  const best = quantile(0);
  const knee = quantile(KNEE) - best || quantile(1) - best || 1;
  const warp = (log: number): number => Math.log1p((log - best) / knee);
  const warped = logs.map(warp);
  const [centre, spread] = [mean(warped), deviation(warped) || 1];
  return (timeMs) => (warp(timeMs === undefined ? quantile(FAILURE_QUANTILE) : logOf(timeMs)) - centre) / spread;
}

/** The expected improvement on `best`. Logistic tails suit it, as timings surprise more often than normal ones. */
export function expectedGain(best: number, mean: number, deviation: number): number {
  const scale = deviation * LOGISTIC_SCALE;
  const lead = (best - mean) / scale;
  return scale * (Math.max(lead, 0) + Math.log1p(Math.exp(-Math.abs(lead))));
}
