import { sum } from '../util/collections.js';

/** Less finds nothing: the default and a few guesses must compile, be timed and be audited. */
const LEAST_SECONDS = 1;
/** The finals and the audit come after a job's search, and take about a third as long again. */
const SEARCH_SHARE = 0.75;

/**
 * The seconds to search the first of some kernels for, by its share of their GPU time. What a search leaves unused thus
 * goes to the later ones. Undefined where the time is up.
 */
export function searchSeconds(weights: readonly number[], secondsLeft: number): number | undefined {
  if (secondsLeft < LEAST_SECONDS) return undefined;
  const share = (weights[0] ?? 0) / sum(weights) || 1 / weights.length;
  return SEARCH_SHARE * Math.max(LEAST_SECONDS, share * secondsLeft);
}
