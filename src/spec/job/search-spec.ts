import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed, Seconds } from '../schema.js';
import { DescentFields } from './descent-fields.js';

/** Each has its line in search/strategies.ts. */
const STRATEGY_NAMES = ['auto', 'exhaustive', 'random', 'descent', 'genetic', 'annealing'] as const;
export type StrategyName = (typeof STRATEGY_NAMES)[number];

export const SearchSpec = Type.Partial(
  Closed({
    strategy: Choice(STRATEGY_NAMES),
    maxTrials: Type.Integer({ minimum: 1, description: 'For each case. Default 1000; no limit under exhaustive.' }),
    maxSeconds: Seconds('For the whole job. Default: no limit.'),
    patience: Type.Integer({
      minimum: 1,
      description: 'End after this many trials in a row that gain under 1 %. Default: 120 with rewrite, else no limit.',
    }),
    seed: Type.Integer({ minimum: 0 }),
    warmStart: Type.Boolean({ description: 'Default true: start from what earlier jobs of this name found.' }),
    ...DescentFields.properties,
  }),
);
export type SearchSpec = Static<typeof SearchSpec>;

/** Search with its defaults filled in. */
export type Search = SearchSpec & Required<Pick<SearchSpec, 'strategy' | 'seed' | 'warmStart'>>;

const DEFAULT_MAX_TRIALS = 1000;

export function resolveSearch(given: SearchSpec = {}): Search {
  const strategy = given.strategy ?? 'auto';
  const budget = strategy === 'exhaustive' ? {} : { maxTrials: DEFAULT_MAX_TRIALS };
  const preset = strategy === 'descent' && !given.restarts && !given.atLeastSeconds ? { atLeastRestarts: 1 } : {};
  return { strategy, ...budget, seed: 0, warmStart: true, ...preset, ...given };
}
