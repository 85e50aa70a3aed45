import { DEFAULT_LIMITS, LIMITS } from '../../spec/limits.js';

/** Filled in, sources may be this many times as long as they may be posted. */
export const UNROLLED_PER_POSTED = 2;

/**
 * The source limit that bounds the work of directives. Each config unrolls anew, so this holds for an accepted job too,
 * but then never under the default or under the length that was `accepted`.
 */
export function unrollingBase(limit: 'sourceCharacters' | 'jobSourceCharacters', accepted?: number): number {
  return accepted === undefined ? LIMITS[limit] : Math.max(LIMITS[limit], DEFAULT_LIMITS[limit], accepted);
}
