import { minBy } from '../../util/collections.js';
import type { Candidate } from '../results/ranking.js';

function traitsOf({ engine, point }: Candidate): string[] {
  return [`${engine.index}`, ...point.map((value, axis) => `${engine.index}/${axis}/${value}`)];
}

/** The one least like those with a hazard, since a hazard mostly goes with some values. Of equals, the first. */
export function leastLike<T extends Candidate>(
  candidates: readonly T[],
  hazardous: readonly Candidate[],
): T | undefined {
  const counts = new Map<string, number>();
  for (const trait of hazardous.flatMap(traitsOf)) counts.set(trait, (counts.get(trait) ?? 0) + 1);
  return minBy(candidates, (candidate) =>
    traitsOf(candidate).reduce((sum, trait) => sum + (counts.get(trait) ?? 0), 0),
  );
}
