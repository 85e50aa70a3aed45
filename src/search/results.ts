import type { Point } from '../space/space.js';
import { at, range } from '../util/collections.js';
import type { Prior, Result } from './strategy.js';

/** Inserts into a list that is sorted fastest first, with failures last. */
export function insertRanked(ranked: Result[], result: Result): void {
  const timeOf = ({ timeMs }: Result): number => timeMs ?? Number.POSITIVE_INFINITY;
  let [low, high] = [0, ranked.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (timeOf(at(ranked, middle)) <= timeOf(result)) low = middle + 1;
    else high = middle;
  }
  ranked.splice(low, 0, result);
}

/** Each prior's winner, then each one's runner-up, and so on down to `depth`. */
export function winnersOf(priors: readonly Prior[], depth: number): Point[] {
  return range(depth)
    .flatMap((rank) => priors.flatMap(({ trials }) => trials[rank] ?? []))
    .filter(({ timeMs }) => timeMs !== undefined)
    .map(({ point }) => point);
}
