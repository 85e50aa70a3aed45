import type { Point } from '../space/space.js';
import { range } from '../util/collections.js';
import type { Prior, Result } from './strategy.js';

/** Inserts into a list that is sorted fastest first, with failures last. */
export function insertRanked(ranked: Result[], result: Result): void {
  const { timeMs } = result;
  const slower = timeMs === undefined ? -1 : ranked.findIndex((other) => !((other.timeMs ?? Number.NaN) <= timeMs));
  ranked.splice(slower < 0 ? ranked.length : slower, 0, result);
}

/** Each prior's winner, then each one's runner-up, and so on down to `depth`. */
export function winnersOf(priors: readonly Prior[], depth: number): Point[] {
  return range(depth)
    .flatMap((rank) => priors.flatMap(({ trials }) => trials[rank] ?? []))
    .filter(({ timeMs }) => timeMs !== undefined)
    .map(({ point }) => point);
}
