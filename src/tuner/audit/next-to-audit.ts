import { minBy, sum } from '../../util/collections.js';
import { type Candidate, traitsOf } from '../results/ranking.js';

function engineAndTraitsOf(candidate: Candidate): string[] {
  return [`${candidate.engine.index}`, ...traitsOf(candidate)];
}

/** The one least like those with a hazard, since a hazard mostly goes with some values. Of equals, the first. */
export function leastLike<T extends Candidate>(
  candidates: readonly T[],
  hazardous: readonly Candidate[],
): T | undefined {
  const counts = new Map<string, number>();
  for (const trait of hazardous.flatMap(engineAndTraitsOf)) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  return minBy(candidates, (candidate) => sum(engineAndTraitsOf(candidate).map((trait) => counts.get(trait) ?? 0)));
}
