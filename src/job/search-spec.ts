import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from './limits.js';
import { Choice, Closed, Name } from './schema.js';
import { HaltSpec, resolveHalt, type TimingSpec } from './timing-spec.js';

const Seconds = (description: string) => Type.Number({ exclusiveMinimum: 0, maximum: LIMITS.seconds, description });

export const DescentFields = Closed({
  restarts: Type.Partial(HaltSpec, { description: 'descent: when to stop starting anew. A run is one descent.' }),
  atLeastSeconds: Seconds('descent: a preset that restarts for this long.'),
  atLeastRestarts: Type.Integer({
    minimum: 1,
    maximum: LIMITS.iterations,
    description: 'descent: a preset that makes this many descents. The default, at 1.',
  }),
  coupled: Type.Array(Type.Array(Name, { minItems: 2, maxItems: 2 }), {
    maxItems: LIMITS.names,
    description: 'descent: pairs of parameters that may step together. Default: those that a restriction ties.',
  }),
});

export const SearchSpec = Type.Partial(
  Closed({
    strategy: Choice(['auto', 'exhaustive', 'random', 'descent', 'genetic', 'annealing']),
    maxTrials: Type.Integer({ minimum: 1, description: 'For each case. Default 1000; no limit under exhaustive.' }),
    maxSeconds: Seconds('For the whole job. Default: no limit.'),
    seed: Type.Integer({ minimum: 0 }),
    warmStart: Type.Boolean({ description: 'Default true: start from what earlier jobs of this name found.' }),
    ...DescentFields.properties,
  }),
);
export type SearchSpec = Static<typeof SearchSpec>;

/** Search with its defaults filled in. */
export type Search = SearchSpec & Required<Pick<SearchSpec, 'strategy' | 'seed' | 'warmStart'>>;

const DEFAULT_MAX_TRIALS = 1000;
/** MIOpenGEMM's stand-ins for no limit. */
const UNLIMITED = { descents: 100_000, seconds: 1e7 };

export function resolveSearch(given: SearchSpec = {}): Search {
  const strategy = given.strategy ?? 'auto';
  const budget = strategy === 'exhaustive' ? {} : { maxTrials: DEFAULT_MAX_TRIALS };
  const preset = strategy === 'descent' && !given.restarts && !given.atLeastSeconds ? { atLeastRestarts: 1 } : {};
  return { strategy, ...budget, seed: 0, warmStart: true, ...preset, ...given };
}

/** The outer halt of a descent search. */
export function restartsOf({ restarts, atLeastSeconds: seconds, atLeastRestarts: descents = 1 }: SearchSpec): HaltSpec {
  if (restarts) return resolveHalt(restarts, UNLIMITED.seconds);
  if (!seconds) return { minRuns: descents, maxRuns: descents, minSeconds: 0, maxSeconds: UNLIMITED.seconds };
  return {
    minRuns: 0,
    maxRuns: UNLIMITED.descents,
    minSeconds: seconds,
    maxSeconds: Math.min(2 * seconds, seconds + 0.1),
  };
}

/** The inner halt and the statistic of a descent preset, for a job without `timing`. */
export function presetTiming({ atLeastSeconds, atLeastRestarts }: Search): TimingSpec | undefined {
  if (atLeastSeconds) return { strategy: 'halt', maxRuns: 4, statistic: 'min' };
  return atLeastRestarts ? { strategy: 'halt' } : undefined;
}
