import { configAt, pointOf } from '../../space/space.js';
import { resolveSearch, type StrategyName } from '../../spec/job/search-spec.js';
import { at, cached, range, sum } from '../../util/collections.js';
import { insertRanked } from '../results.js';
import { type Candidate, DEFAULT_PARALLELISM, Search } from '../search.js';
import { MAX_PRIOR_TRIALS, MAX_PRIORS, type Prior, type Result } from '../strategy.js';
import type { Recording } from './recording.js';

export interface Run {
  strategy: StrategyName;
  trials: number;
  seed: number;
  parallelism?: number;
  priors?: Prior[][];
}

export interface Replay {
  strategy: StrategyName;
  budgets: readonly number[];
  repeats: number;
  /** The seed of the first repeat. */
  seed: number;
  parallelism?: number;
  /** Start from a cold `auto` search of this length on each of the kernel's other recordings. */
  warmTrials?: number;
}

/** A recording has no clock, so each trial is taken to hold one compiler for this long. */
const SECONDS_PER_COMPILE = 0.1;
/** Keeps an earlier search from drawing the same configs as the one that it warms. */
const PRIOR_SEED_OFFSET = 2 ** 20;

/** Drives the service's own search. Results come back oldest first, and only when it can go no further without. */
export function runSearch({ engines }: Recording, run: Run): (Candidate & Result)[] {
  const { strategy, trials, seed, priors, parallelism = DEFAULT_PARALLELISM } = run;
  const proposed: (Candidate & Result)[] = [];
  let returned = 0;
  const settings = resolveSearch({ strategy, seed, maxTrials: trials });
  const elapsedSeconds = (): number => (returned * SECONDS_PER_COMPILE) / parallelism;
  // The largest budget may cover the space where the smaller ones do not.
  const search = new Search(engines, settings, { priors, parallelism, elapsedSeconds, mayEndEarly: true });
  for (;;) {
    const next = search.propose();
    if (typeof next !== 'string') proposed.push({ ...next, timeMs: at(engines, next.engine).timeOf(next.point) });
    if (next !== 'wait' && next !== 'done') continue;
    const oldest = proposed[returned++];
    if (!oldest) return proposed;
    search.observe(oldest, oldest);
  }
}

/** The optimum over the best time among the first so many trials, for each budget. 0 where none of them worked. */
export function scoresOf({ engines }: Recording, trials: readonly Result[], budgets: readonly number[]): number[] {
  const optimumMs = Math.min(...engines.map(({ bestMs }) => bestMs));
  const scores = trials.map(({ timeMs }) => (timeMs === undefined ? 0 : timeMs === optimumMs ? 1 : optimumMs / timeMs));
  return budgets.map((budget) => scores.slice(0, budget).reduce((best, score) => Math.max(best, score), 0));
}

/** The other recordings of the same kernel. */
export function relativesOf(recording: Recording, all: readonly Recording[]): Recording[] {
  const { kernel } = recording;
  return all.filter((other) => other !== recording && kernel && other.kernel === kernel).slice(0, MAX_PRIORS);
}

/** What the service would have stored of a search on `source`, in the terms of `target`. Each has one engine. */
function priorFrom(source: Recording, trials: readonly Result[], target: Recording): Prior {
  const ranked: Result[] = [];
  for (const { point: own, timeMs } of trials) {
    const point = pointOf(at(target.engines, 0), configAt(at(source.engines, 0), own));
    if (point) insertRanked(ranked, { point, timeMs });
  }
  return { trials: ranked.slice(0, MAX_PRIOR_TRIALS) };
}

/** For each recording, the mean score at each budget. */
export function replay(recordings: readonly Recording[], options: Replay): number[][] {
  const { strategy, budgets, repeats, parallelism, warmTrials } = options;
  const runs = range(repeats).map((repeat) => {
    const seed = options.seed + repeat;
    const stored = new Map<Recording, Result[]>();
    const storedOf = (source: Recording, trials: number): Result[] => {
      const cold: Run = { strategy: 'auto', trials, seed: seed + PRIOR_SEED_OFFSET, parallelism };
      return cached(stored, source, () => runSearch(source, cold));
    };
    return recordings.map((recording) => {
      const priors = warmTrials
        ? relativesOf(recording, recordings).map((source) => priorFrom(source, storedOf(source, warmTrials), recording))
        : [];
      const run: Run = { strategy, trials: Math.max(...budgets), seed, parallelism, priors: [priors] };
      return scoresOf(recording, runSearch(recording, run), budgets);
    });
  });
  return recordings.map((_, index) =>
    budgets.map((_, column) => sum(runs.map((scores) => at(at(scores, index), column))) / repeats),
  );
}
