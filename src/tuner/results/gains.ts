import { type Gap, isGain, pairedGap, type Sampled, unpairedGap } from '../../timing/gaps.js';
import { at, range } from '../../util/collections.js';
import type { TimedCandidate, TriedCandidate } from './ranking.js';

/** More than the finals have rounds, so that pairs stay whole. */
const MAX_KEPT_SAMPLES = 64;

/** An entry that comes back from a ranking has only those that were kept. */
export function keptSamples({ trial: { samplesMs }, keptMs = [] }: TriedCandidate): readonly number[] {
  if (samplesMs.length === 0) return keptMs;
  if (samplesMs.length <= MAX_KEPT_SAMPLES) return samplesMs;
  const stride = samplesMs.length / MAX_KEPT_SAMPLES;
  return range(MAX_KEPT_SAMPLES).map((index) => at(samplesMs, Math.floor(index * stride)));
}

export function havePairs(left: TimedCandidate, right: TimedCandidate): boolean {
  const { finalsId } = left.trial;
  return finalsId !== undefined && finalsId === right.trial.finalsId && left.keptMs?.length === right.keptMs?.length;
}

export function gapBetween(config: TimedCandidate, usual: TimedCandidate, isSoftware: boolean): Gap {
  const [own, other] = [sampled(config), sampled(usual)];
  return havePairs(config, usual) && own.samplesMs.length > 1
    ? pairedGap(own, other)
    : unpairedGap(own, other, isSoftware);
}

/** The first of `rivals` that is surely faster than the default: the leader, or one that met the default in the finals. */
export function gainerAmong(
  rivals: readonly TimedCandidate[],
  usual: TimedCandidate,
  isSoftware: boolean,
): TimedCandidate | undefined {
  const paired = rivals.filter((rival) => havePairs(rival, usual));
  return [...rivals.slice(0, 1), ...paired].find((rival) =>
    isGain(gapBetween(rival, usual, isSoftware), paired.includes(rival) ? paired.length : rivals.length),
  );
}

function sampled({ trial: { timeMs }, keptMs = [] }: TimedCandidate): Sampled {
  return { timeMs, samplesMs: keptMs };
}
