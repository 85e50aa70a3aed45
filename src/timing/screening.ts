import type { Timing } from '../job/timing-spec.js';
import { at, clamp, sum } from '../util/collections.js';
import { estimate, minimum, relativeUncertainty } from './statistics.js';
import { type Measurement, runsPerSpan, type Subject } from './subject.js';

/** This many of the fastest configs are timed to full precision. */
export const LEADER_COUNT = 10;
/** A time is settled once it is known to within this share. */
export const TARGET_UNCERTAINTY = 0.01;

/** A run straight after another process's is 2 % slow at the median, and 19 % at the 95th percentile. */
const LOSER_RATIO = 1.3;
const LEADER_MARGIN = 1.1;
/** Precision on a slow config is not worth seconds, even where it is among few. */
const HOPELESS = { ratio: 3, ms: 20 };
/** One run can be held up by about this much, whatever its length. */
const HICCUP_MS = 0.3;
const FIRST_SAMPLES = 3;
/** A kernel that takes seconds gets fewer, so that timing it does not run into the timeout. */
const MAX_FIRST_SAMPLES_MS = 1500;
const MAX_SAMPLES = 96;
const MAX_SAMPLING_MS = 60;

/** The time above which a config can neither win nor lead, given the fastest times so far in order. */
export function loserBarMs(fastestMs: readonly number[]): number {
  const [bestMs = Number.POSITIVE_INFINITY] = fastestMs;
  const lastLeaderMs = fastestMs[LEADER_COUNT - 1] ?? Number.POSITIVE_INFINITY;
  const outOfReach = Math.max(bestMs * LOSER_RATIO, lastLeaderMs * LEADER_MARGIN);
  return Math.min(outOfReach, Math.max(bestMs * HOPELESS.ratio, HOPELESS.ms));
}

export interface Field {
  barMs: number;
  /** The time of the run that was checked, where that can serve as a sample. */
  checkedRunMs?: number;
}

/** One round of `auto` timing: as few samples as show a config to be a loser, or settle its time. */
export async function screen(subject: Subject, timing: Timing, { barMs, checkedRunMs }: Field): Promise<Measurement> {
  const isLoserAlone = (runMs: number): boolean => runMs > barMs + HICCUP_MS;
  const warmUps = Math.max(timing.warmupIterations - 1, checkedRunMs === undefined ? 1 : 0);
  const runMs = (await subject.timer('warm-up').take(warmUps)).at(-1) ?? (checkedRunMs as number);
  if (warmUps === 0 && isLoserAlone(runMs)) return { samplesMs: [runMs], converged: false, dropped: true };

  const runs = runsPerSpan(subject, runMs);
  const timer = subject.timer('sample');
  const firstSamples = clamp(Math.floor(MAX_FIRST_SAMPLES_MS / runMs), 1, FIRST_SAMPLES);
  const samplesMs = await timer.take(runMs > barMs && runs === 1 ? 1 : firstSamples, runs);
  const measured = { samplesMs, runsPerSample: runs };
  for (;;) {
    const isSettled = relativeUncertainty(estimate(samplesMs, timing.statistic)) <= TARGET_UNCERTAINTY;
    if (isSettled && samplesMs.length >= FIRST_SAMPLES) return { ...measured, converged: true };
    if (minimum(samplesMs) > barMs) return { ...measured, converged: false, dropped: true };
    const affordable = Math.floor((MAX_SAMPLING_MS / runs - sum(samplesMs)) / at(samplesMs, 0));
    const wanted = clamp(affordable, 0, Math.min(samplesMs.length, MAX_SAMPLES - samplesMs.length));
    const more = Math.max(wanted, firstSamples - samplesMs.length);
    if (more === 0) return { ...measured, converged: false };
    samplesMs.push(...(await timer.take(more, runs)));
  }
}
