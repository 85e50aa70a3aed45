import { at, clamp, sum } from '../util/collections.js';
import { deviation, LAUNCH_ERROR_MS, mean } from './statistics.js';
import { studentTail } from './student.js';

/** Where its buffers lie moves a config's time by up to 0.5 %, so the best of eight equals can lead by this much. */
export const NEGLIGIBLE_SHARE = 0.01;
/** Times from different processes and moments can differ by this share. */
export const UNPAIRED_SHARE = 0.025;
/** The same on a software adapter, whose cores other work shares. */
const SOFTWARE_UNPAIRED_SHARE = 0.25;
/** One sample shows no scatter, and a first run was up to 28 % slow on an H100. */
const LONE_SAMPLE_SHARE = 0.28;
/** Samples that were taken together share their error, so more of them than this tell no more. */
const MOST_INDEPENDENT_SAMPLES = 4;
/** No t-test is needed where the margin and a factor this large part one config's samples from the other's. */
const PLAIN_RATIO = { few: 1.25, many: 1.1 };
const TRIMMED = { share: 0.2, leastSamples: 7 };
/** How often chance may give a gain, over all the configs that could have led. */
const FALSE_GAIN_RATE = 0.01;
const FALSE_BOUND_RATE = 0.025;

export interface Sampled {
  timeMs: number;
  samplesMs: readonly number[];
}

/** How much faster one config is than another. Sizes are logarithms of ratios, so small ones read as shares. */
export interface Gap {
  gain: number;
  /** The standard error of the gain, and its degrees of freedom. */
  error: number;
  freedom: number;
  /** The gain that errors could give which no number of samples removes. */
  margin: number;
}

/** For samples of the same rounds. Whatever slowed a whole round cancels in its ratio. */
export function pairedGap(config: Sampled, other: Sampled): Gap {
  const ratios = config.samplesMs.map((ms, round) => Math.log(at(other.samplesMs, round) / ms));
  const { centre, spread, freedom } = trimmed(ratios);
  const margin = Math.hypot(NEGLIGIBLE_SHARE, LAUNCH_ERROR_MS / config.timeMs);
  const error = isPlainlyFaster(config, other, margin) ? 0 : spread / Math.sqrt(ratios.length);
  return { gain: centre, error, freedom, margin };
}

/** For samples that were taken apart. */
export function unpairedGap(config: Sampled, other: Sampled, isSoftware: boolean): Gap {
  const both = [config, other].map(({ samplesMs }) => samplesMs);
  const scatters = both.filter(({ length }) => length > 1).map((samplesMs) => trimmed(samplesMs.map(Math.log)));
  const freedom = sum(scatters.map((each) => each.freedom));
  const variance = sum(scatters.map((each) => each.freedom * each.spread ** 2)) / (freedom || 1);
  const weight = sum(both.map(({ length }) => 1 / clamp(length, 1, MOST_INDEPENDENT_SAMPLES)));
  const margin = Math.hypot(
    isSoftware ? SOFTWARE_UNPAIRED_SHARE : UNPAIRED_SHARE,
    scatters.length < both.length ? LONE_SAMPLE_SHARE : 0,
    LAUNCH_ERROR_MS / config.timeMs,
  );
  const error = isPlainlyFaster(config, other, margin) ? 0 : Math.sqrt(variance * weight);
  return { gain: Math.log(other.timeMs / config.timeMs), error, freedom, margin };
}

/** The gap in mean speed over several cases, which were measured apart. */
export function meanGap(gaps: readonly Gap[]): Gap {
  const speeds = gaps.map(({ gain }) => Math.exp(gain));
  const weighted = (size: (gap: Gap) => number): number[] =>
    gaps.map((gap, index) => (size(gap) * at(speeds, index)) / sum(speeds));
  const errors = weighted(({ error }) => error);
  const error = Math.hypot(...errors);
  // Welch and Satterthwaite's degrees of freedom.
  const inverse = sum(errors.map((each, index) => each && (each / error) ** 4 / at(gaps, index).freedom));
  return {
    gain: Math.log(mean(speeds)),
    error,
    freedom: inverse && Math.round(1 / inverse),
    margin: Math.max(NEGLIGIBLE_SHARE, Math.hypot(...weighted(({ margin }) => margin))),
  };
}

/** Whether a gain is more than chance and the margin would give the best of so many `rivals`. */
export function isGain({ gain, error, freedom, margin }: Gap, rivals: number): boolean {
  if (gain <= margin) return false;
  return error === 0 || studentTail(Math.sqrt(gain ** 2 - margin ** 2) / error, freedom) * rivals <= FALSE_GAIN_RATE;
}

/** Whether the true gain is surely less than `bound`. */
export function isGainBelow({ gain, error, freedom }: Gap, bound: number): boolean {
  return gain < bound && (error === 0 || studentTail((bound - gain) / error, freedom) <= FALSE_BOUND_RATE);
}

/** Interruptions only lengthen a time, so among enough samples the slowest quarter of `config`'s are left out. */
function isPlainlyFaster({ samplesMs }: Sampled, other: Sampled, margin: number): boolean {
  const areFew = Math.min(samplesMs.length, other.samplesMs.length) < TRIMMED.leastSamples;
  const barMs = Math.min(...other.samplesMs) / Math.exp(margin) / (areFew ? PLAIN_RATIO.few : PLAIN_RATIO.many);
  return samplesMs.filter((ms) => ms >= barMs).length <= (areFew ? 0 : samplesMs.length / 4);
}

/** Tukey and McLaughlin's trimmed mean, which interruptions do not move. Its standard error is `spread` / √n. */
function trimmed(values: readonly number[]): { centre: number; spread: number; freedom: number } {
  const sorted = values.toSorted((left, right) => left - right);
  const cut = values.length < TRIMMED.leastSamples ? 0 : Math.floor(values.length * TRIMMED.share);
  const kept = sorted.slice(cut, values.length - cut);
  const freedom = kept.length - 1;
  const winsorised = sorted.map((value) => clamp(value, at(kept, 0), at(kept, freedom)));
  const spread = (deviation(winsorised) * values.length) / Math.sqrt(kept.length * freedom);
  return { centre: mean(kept), spread, freedom };
}
