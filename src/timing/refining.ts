import { clamp } from '../util/collections.js';
import { estimate, relativeUncertainty, type Statistic } from './statistics.js';
import { type Measurement, NOISY_UNCERTAINTY, runsPerSpan, type Subject, TARGET_UNCERTAINTY } from './subject.js';

/** This many of the fastest configs are timed to full precision. */
const LEADER_COUNT = 10;
/** Those this close behind the last leader may belong among them. */
const LEADER_MARGIN = 1.03;
const MAX_REFINED = 2 * LEADER_COUNT;
/** Precision on a slow config is not worth seconds, even where it is among few. */
const HOPELESS = { ratio: 1.5, ms: 20 };
const FIRST_SAMPLES = { least: 3, most: 40, ms: 4 };
const MAX_SAMPLES = 96;
const MAX_SAMPLING_MS = 30;

/** How many of the fastest configs deserve a precise time, given the times in order. */
export function leaderCount(sortedMs: readonly number[]): number {
  const [bestMs = 0] = sortedMs;
  const lastMs = (sortedMs[LEADER_COUNT - 1] ?? Number.POSITIVE_INFINITY) * LEADER_MARGIN;
  const barMs = Math.min(lastMs, Math.max(bestMs * HOPELESS.ratio, HOPELESS.ms));
  return sortedMs.slice(0, MAX_REFINED).filter((ms) => ms <= barMs).length;
}

/** The second stage of `auto` timing: samples a leader in growing batches until its time is settled. */
export async function refine(subject: Subject, screenedMs: number, statistic: Statistic): Promise<Measurement> {
  const runs = runsPerSpan(subject, screenedMs);
  const spanMs = screenedMs * runs + (subject.overheadMs ?? 0);
  const timer = subject.timer('sample');
  const first = clamp(Math.floor(FIRST_SAMPLES.ms / spanMs), FIRST_SAMPLES.least, FIRST_SAMPLES.most);
  const samplesMs = await timer.take(first, runs);
  for (;;) {
    const uncertainty = relativeUncertainty(estimate(samplesMs, statistic));
    const affordable = Math.floor(MAX_SAMPLING_MS / spanMs) - samplesMs.length;
    const more = Math.min(affordable, samplesMs.length, MAX_SAMPLES - samplesMs.length);
    if (uncertainty <= TARGET_UNCERTAINTY || more <= 0) {
      return { samplesMs, converged: uncertainty <= NOISY_UNCERTAINTY, runsPerSample: runs };
    }
    samplesMs.push(...(await timer.take(more, runs)));
  }
}
