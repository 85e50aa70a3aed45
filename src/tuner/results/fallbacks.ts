import { isWithin } from '../../plan/target/requirements.js';
import type { Requirements } from '../../spec/results/requirements.js';
import type { CaseResults } from './case-results.js';
import { isEligible, type TimedCandidate } from './ranking.js';

const MAX_FALLBACKS = 8;
const NOTHING: Requirements = { limits: {}, features: [] };

function requiresOf({ trial }: TimedCandidate): Requirements {
  return trial.requires ?? NOTHING;
}

/**
 * What to run where the winner needs too much, fastest first: each is the best config on some device that can run none
 * before it. Those that need no raised limit, no feature, or neither are kept whatever the bound.
 */
export function fallbacksIn({ ranking: { winner, ranked } }: Pick<CaseResults, 'ranking'>): TimedCandidate[] {
  if (!winner) return [];
  const chosen = [winner];
  for (const candidate of ranked) {
    const isNeedless = chosen.some((faster) => isWithin(requiresOf(faster), requiresOf(candidate)));
    if (!isNeedless && isEligible(candidate)) chosen.push(candidate);
  }
  const first = (holds: (requires: Requirements) => boolean): TimedCandidate =>
    chosen.find((candidate) => holds(requiresOf(candidate))) ?? winner;
  const byWorth = new Set([
    winner,
    // Where any config keeps within the defaults, this is it.
    chosen.at(-1) ?? winner,
    first((requires) => isWithin({ ...requires, features: [] }, NOTHING)),
    first(({ features }) => features.length === 0),
    ...chosen,
  ]);
  const kept = new Set([...byWorth].slice(1, 1 + MAX_FALLBACKS));
  return chosen.filter((candidate) => kept.has(candidate));
}
