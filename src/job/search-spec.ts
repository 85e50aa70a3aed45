import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from './limits.js';
import { Choice, Closed } from './schema.js';

export const SearchSpec = Type.Partial(
  Closed({
    strategy: Choice(['auto', 'exhaustive', 'random', 'genetic', 'annealing']),
    maxTrials: Type.Integer({ minimum: 1, description: 'Default 1000; no limit under exhaustive.' }),
    maxSeconds: Type.Number({ exclusiveMinimum: 0, maximum: LIMITS.seconds, description: 'Default: no limit.' }),
    seed: Type.Integer({ minimum: 0 }),
    warmStart: Type.Boolean(),
  }),
);
export type SearchSpec = Static<typeof SearchSpec>;

/** Search with its defaults filled in. */
export type Search = SearchSpec & Required<Pick<SearchSpec, 'strategy' | 'seed' | 'warmStart'>>;

const DEFAULT_MAX_TRIALS = 1000;

export function resolveSearch(given: SearchSpec = {}): Search {
  const strategy = given.strategy ?? 'auto';
  const budget = strategy === 'exhaustive' ? {} : { maxTrials: DEFAULT_MAX_TRIALS };
  return { strategy, ...budget, seed: 0, warmStart: true, ...given };
}
