import type { Statistic } from '../spec/job/stopping-rules.js';
import { at, sum } from '../util/collections.js';

/** Scales a median absolute deviation so that it measures like a normal deviation. */
const MAD_TO_Z = 0.6745;
const ROBUST_MEAN_MAX_Z = 2;
/** Past this, a sample is an interruption and says nothing of the spread. */
const INTERRUPTION_Z = 5;
const MIN_SAMPLES_TO_TRIM = 5;
/** A median of normal samples scatters this much more than their mean. */
const MEDIAN_INEFFICIENCY = 1.25;
/** What no number of samples removes: a kernel's time moves this much with where its buffers lie. */
const SYSTEMATIC_SHARE = 0.005;
/** What all of a job's times share: on an H200, a winner's time was up to 0.44 % from another process's. */
const SHARED_SHARE = 0.005;
/** What launching a kernel costs differs by this much between submits, and each process has its own mix of them. */
export const LAUNCH_ERROR_MS = 0.0001;
/** Student's two-sided 95 % factors, for 1 to 5 degrees of freedom. */
const STUDENT_FACTORS = [12.71, 4.3, 3.18, 2.78, 2.57];

export function minimum(samples: readonly number[]): number {
  return samples.reduce((least, sample) => Math.min(least, sample));
}

export function mean(samples: readonly number[]): number {
  return sum(samples) / samples.length;
}

/** The sorted sample at floor(n / 2), so always one that was measured. */
export function median(samples: readonly number[]): number {
  return at(Float64Array.from(samples).sort(), samples.length >> 1);
}

/** The population's, not the sample's. */
export function deviation(samples: readonly number[]): number {
  const centre = mean(samples);
  return Math.sqrt(mean(samples.map((sample) => (sample - centre) ** 2)));
}

export function coefficientOfVariation(samples: readonly number[]): number {
  const centre = mean(samples);
  return centre === 0 ? 0 : deviation(samples) / centre;
}

function withoutSlowOutliers(samples: readonly number[], maxZ: number): readonly number[] {
  const centre = median(samples);
  const spread = median(samples.map((sample) => Math.abs(sample - centre)));
  return spread === 0 ? samples : samples.filter((sample) => (MAD_TO_Z * (sample - centre)) / spread <= maxZ);
}

export function robustMean(samples: readonly number[]): number {
  return mean(withoutSlowOutliers(samples, ROBUST_MEAN_MAX_Z));
}

const STATISTICS: Record<Statistic, (samples: readonly number[]) => number> = {
  min: minimum,
  mean,
  median,
  'robust-mean': robustMean,
};

export type { Statistic };

export interface Estimate {
  timeMs: number;
  /** Half the width of a 95 % interval. One sample gives none. */
  uncertaintyMs?: number;
}

export function estimate(samples: readonly number[], statistic: Statistic): Estimate {
  const timeMs = STATISTICS[statistic](samples);
  if (samples.length < 2) return { timeMs };
  const trims = statistic !== 'mean' && samples.length >= MIN_SAMPLES_TO_TRIM;
  const kept = trims ? withoutSlowOutliers(samples, INTERRUPTION_Z) : samples;
  const freedom = kept.length - 1;
  const student = STUDENT_FACTORS[freedom - 1] ?? 1.96 + 2.8 / freedom;
  const scatter = (student * deviation(kept) * (statistic === 'mean' ? 1 : MEDIAN_INEFFICIENCY)) / Math.sqrt(freedom);
  const byRank = statistic === 'median' ? medianScatter(kept) : 0;
  return { timeMs, uncertaintyMs: Math.hypot(Math.max(scatter, byRank), SYSTEMATIC_SHARE * timeMs) };
}

/** Half the span of the ranks that hold the true median. Where times have two modes, it can be in either. */
function medianScatter(samples: readonly number[]): number {
  const sorted = Float64Array.from(samples).sort();
  const outside = Math.floor(samples.length / 2 - Math.sqrt(samples.length));
  return outside < 1 ? 0 : (at(sorted, samples.length - 1 - outside) - at(sorted, outside)) / 2;
}

/** An estimate's uncertainty as a forecast of another day's time, rather than against its rivals of today. */
export function forecastUncertaintyMs({ timeMs, uncertaintyMs }: Estimate): number | undefined {
  return uncertaintyMs && Math.hypot(uncertaintyMs, SHARED_SHARE * timeMs, LAUNCH_ERROR_MS);
}

export function relativeUncertainty({ timeMs, uncertaintyMs }: Estimate): number {
  return (uncertaintyMs ?? Number.POSITIVE_INFINITY) / timeMs;
}

/** Whether the gap between two times lies within what their uncertainties allow. */
export function areTied(left: Estimate, right: Estimate): boolean {
  return Math.abs(left.timeMs - right.timeMs) <= Math.hypot(left.uncertaintyMs ?? 0, right.uncertaintyMs ?? 0);
}
