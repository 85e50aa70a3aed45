/** What is known of one engine when the next trial is given out. */
export interface EngineProgress {
  trials: number;
  /** Infinite until a config has worked. */
  bestMs: number;
}

/** An engine's first trials say little about its best, so up to here all engines get the same. */
const EQUAL_TRIALS = 16;
/** An engine 20 % behind gets half the leader's trials, as tuning can still close such a gap. */
const LAG_EXPONENT = 4;
/** No engine is dropped: its fast configs may lie in a corner that has not been seen. */
const MIN_SHARE = 0.1;

/** The engines in the order in which they are offered the next trial. The further behind one is, the fewer it gets. */
export function byPriority<T extends EngineProgress>(engines: readonly T[]): T[] {
  const leaderMs = Math.min(...engines.map(({ bestMs }) => bestMs));
  const load = ({ trials, bestMs }: EngineProgress): number => {
    const share = bestMs === leaderMs ? 1 : Math.max(MIN_SHARE, (leaderMs / bestMs) ** LAG_EXPONENT);
    return Math.min(trials, EQUAL_TRIALS) + Math.max(0, trials - EQUAL_TRIALS) / share;
  };
  return engines.toSorted((left, right) => load(left) - load(right));
}
