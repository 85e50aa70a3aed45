import { at } from '../util/collections.js';
import type { Random } from '../util/random.js';
import type { Clock } from './clock.js';
import type { DriftReport } from './clock-guard.js';

/** Sharing the device has made a span up to three times as long, or some milliseconds longer. */
const MOST_INFLATION = { ratio: 4, ms: 3 };
/** So many repeated timings without an interruption show that there were none to speak of. */
const ENOUGH_COMPARISONS = 40;
const SPOT_CHECKS = { shareOfSearch: 0.1, leastMs: 100 };

interface Screened {
  timeMs: number;
  runsPerSample?: number;
}

export interface LookOptions<T> {
  /** The device's report as it stands, or nothing where it cannot see interruptions. */
  drift(): DriftReport | undefined;
  clock: Clock;
  random: Random;
  searchedMs: number;
  mostMs: number;
  /** Times it once more, which adds to the report. */
  look(config: T): Promise<void>;
}

/**
 * Another process can take the GPU in the middle of a kernel, unseen by the sentinels, and so make the best config look
 * like a loser. This times some configs again to find out, and once the device is known to be shared, all that could be
 * such a one. `ranked` has the fastest first.
 */
export async function takeSecondLooks<T extends { trial: Screened }>(
  ranked: readonly T[],
  options: LookOptions<T>,
): Promise<void> {
  const { drift, clock, random, searchedMs, mostMs, look } = options;
  if (!drift() || ranked.length < 2) return;
  const barMs = at(ranked, 0).trial.timeMs * MOST_INFLATION.ratio;
  const suspects = ranked
    .slice(1)
    .filter(({ trial }) => trial.timeMs <= barMs + MOST_INFLATION.ms / (trial.runsPerSample ?? 1));
  const spotChecksMs = Math.max(SPOT_CHECKS.leastMs, searchedMs * SPOT_CHECKS.shareOfSearch);
  const startMs = clock.nowMs();
  for (const suspect of random.shuffled(suspects)) {
    const { interruptions, comparisons } = drift() as DriftReport;
    const spentMs = clock.nowMs() - startMs;
    const seemsAlone = interruptions === 0 && (comparisons >= ENOUGH_COMPARISONS || spentMs > spotChecksMs);
    if (seemsAlone || spentMs > mostMs) return;
    await look(suspect);
  }
}
