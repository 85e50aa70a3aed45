import type { Timing } from '../spec/job/timing-spec.js';
import { clamp } from '../util/collections.js';
import { EXACT_TIMER, isCoarse } from './coarse-timer.js';
import { estimate, relativeUncertainty } from './statistics.js';
import { type Measurement, runsPerSpan, type Subject, TARGET_UNCERTAINTY } from './subject.js';

/** A config's first run was 2 % slow at the median on an H100, and 16 % at the 95th percentile. */
const LOSER_RATIO = 1.2;
/** One run can be held up by about this much, whatever its length. */
const HICCUP_MS = 0.2;
const SAMPLES = 3;
/** About what a turn on the device costs by itself. */
const CHEAP_MS = 2;
const AGREEMENT = 1.03;
/** A kernel that takes seconds gets fewer, so that timing it does not run into the timeout. */
const MAX_SAMPLING_MS = 1500;
const TIMEOUT_SHARE = 0.4;

/** The time above which a config cannot win, given the best so far. */
export function loserBarMs(bestMs = Number.POSITIVE_INFINITY): number {
  return bestMs * LOSER_RATIO;
}

export interface Field {
  barMs: number;
  /** The time of the run that was checked, where that can serve as a sample. */
  checkedRunMs?: number;
  /** That run alone then cannot show that the config is a loser. */
  mayBeInterrupted?: boolean;
  /** What is left of the trial's timeout. */
  remainingMs?: number;
}

/**
 * The first stage of `auto` timing: just enough samples to tell the leaders from the rest. Precision waits for the end
 * of the search, because most configs that lead at some time do not lead then.
 */
export async function screen(subject: Subject, timing: Timing, field: Field): Promise<Measurement> {
  const { barMs, checkedRunMs, remainingMs = Number.POSITIVE_INFINITY } = field;
  const samplingMs = Math.min(MAX_SAMPLING_MS, remainingMs * TIMEOUT_SHARE);
  const warmUps = Math.max(timing.warmupIterations - 1, checkedRunMs === undefined ? 1 : 0);
  const runMs = (await subject.timer('warm-up').take(warmUps)).at(-1) ?? (checkedRunMs as number);
  const runs = runsPerSpan(subject, runMs);
  // On a coarse timer every span is long, so even a warm-up is as good as a sample, and no sample is cheap.
  const hasLongSpans = isCoarse(subject.traits ?? EXACT_TIMER);
  const firstRuns = hasLongSpans && warmUps > 0 ? runs : 1;
  const isLoser = runMs > barMs + HICCUP_MS / firstRuns;
  const isSample = hasLongSpans || (warmUps === 0 && runs === 1);
  if (isSample && ((isLoser && !field.mayBeInterrupted) || runMs > samplingMs)) {
    return { samplesMs: [runMs], converged: false, dropped: true, ...(firstRuns > 1 && { runsPerSample: firstRuns }) };
  }
  const isCheap = !hasLongSpans && (warmUps > 0 || runMs * runs * SAMPLES <= CHEAP_MS);
  const affordable = clamp(Math.floor(samplingMs / runMs), 1, SAMPLES);
  const samplesMs = await subject.timer('sample').take(isCheap && !isLoser ? affordable : 1, runs);
  // Two runs that agree will do for now. Where they do not, one was held up, and a contender must not hang on the other.
  const [sampleMs = 0] = samplesMs;
  const isInDoubt = isLoser ? sampleMs <= barMs : sampleMs > runMs * AGREEMENT;
  if (samplesMs.length === 1 && isInDoubt)
    samplesMs.push(...(await subject.timer('sample').take(affordable - 1, runs)));
  const converged = relativeUncertainty(estimate(samplesMs, timing.statistic)) <= TARGET_UNCERTAINTY;
  return { samplesMs, converged, dropped: !converged, runsPerSample: runs };
}
