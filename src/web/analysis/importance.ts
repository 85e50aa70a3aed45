import type { Trial } from '../api.js';
import { axisOf, parameterNames } from './axis.js';
import { samplePlaces } from './sample.js';
import { isOk, type OkTrial } from './trial-log.js';

const MAX_TRIALS = 10_000;
const MAX_LEVELS = 16;
const MAX_SWEEPS = 100;
const SETTLED = 1e-6;
/** With fewer degrees of freedom, the noise cannot be estimated. */
const MIN_SPARE_TRIALS = 3;

export interface Importance {
  /** The most important first. Parameters with one value are left out. */
  parameters: { name: string; share: number }[];
  /** The share that all parameters explain together, leaving interactions and noise. */
  explained: number;
  trialCount: number;
}

interface Factor {
  name: string;
  levels: Uint8Array;
  counts: Float64Array;
}

/**
 * Fits log time as a sum of one effect for each parameter's value. A parameter's share is the variance that the fit
 * loses without it, less what chance would give (semi-partial omega squared). So a parameter gets no credit for merely
 * going along with another, as many do in a guided search. Undefined where the trials are too few, or all equal.
 */
export function importanceOf(engineTrials: Trial[]): Importance | undefined {
  const timed = engineTrials.filter((trial) => isOk(trial) && trial.timeMs > 0);
  const trials = samplePlaces(timed.length, MAX_TRIALS).map((place) => timed[place] as OkTrial);
  const factors = parameterNames(trials)
    .map((name) => factorOf(trials, name))
    .filter(({ counts }) => counts.length > 1);
  const freedomOf = ({ counts }: Factor): number => counts.length - 1;
  const spare = trials.length - 1 - factors.reduce((sum, factor) => sum + freedomOf(factor), 0);
  if (factors.length === 0 || spare < MIN_SPARE_TRIALS) return undefined;

  const logs = Float64Array.from(trials, ({ timeMs }) => Math.log(timeMs));
  const mean = logs.reduce((sum, value) => sum + value) / logs.length;
  const centred = logs.map((value) => value - mean);
  const total = sumOfSquares(centred);
  if (total < 1e-18) return undefined;

  const unexplained = residualOf(centred, factors);
  const noise = unexplained / spare;
  const shareOf = (gain: number, freedom: number): number => Math.max(0, (gain - freedom * noise) / (total + noise));
  const parameters = factors.map((factor) => {
    const without = residualOf(
      centred,
      factors.filter((other) => other !== factor),
    );
    return { name: factor.name, share: shareOf(without - unexplained, freedomOf(factor)) };
  });
  return {
    parameters: parameters.sort((left, right) => right.share - left.share),
    // Idle parameters raise the allowance for chance, which must not bring the whole under one of its parts.
    explained: Math.max(
      shareOf(total - unexplained, trials.length - 1 - spare),
      ...parameters.map(({ share }) => share),
    ),
    trialCount: trials.length,
  };
}

function factorOf(trials: Trial[], name: string): Factor {
  const { labels, levelOf } = axisOf(trials, name, MAX_LEVELS);
  const levels = Uint8Array.from(trials, levelOf);
  const counts = new Float64Array(labels.length);
  for (const level of levels) counts[level] = (counts[level] as number) + 1;
  return { name, levels, counts };
}

function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (const value of values) sum += value * value;
  return sum;
}

/** The least-squares residual, by backfitting: each factor's level means are taken out in turn until nothing changes. */
function residualOf(centred: Float64Array, factors: Factor[]): number {
  const residuals = centred.slice();
  const total = sumOfSquares(residuals);
  let left = total;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    for (const factor of factors) removeLevelMeans(residuals, factor);
    const before = left;
    left = sumOfSquares(residuals);
    if (before - left < SETTLED * total) break;
  }
  return left;
}

function removeLevelMeans(residuals: Float64Array, { levels, counts }: Factor): void {
  const means = new Float64Array(counts.length);
  for (let row = 0; row < levels.length; row++) {
    const level = levels[row] as number;
    means[level] = (means[level] as number) + (residuals[row] as number) / (counts[level] as number);
  }
  for (let row = 0; row < levels.length; row++) {
    residuals[row] = (residuals[row] as number) - (means[levels[row] as number] as number);
  }
}
