import { annealing } from './annealing.js';
import { auto } from './auto.js';
import { descent } from './descent.js';
import { exhaustive } from './exhaustive.js';
import { genetic } from './genetic.js';
import { randomSearch } from './random.js';
import type { Strategy, StrategyContext } from './strategy.js';

/** By their names in `search.strategy`. */
export const STRATEGIES = {
  auto,
  exhaustive,
  random: randomSearch,
  descent,
  genetic,
  annealing,
} satisfies Record<string, (context: StrategyContext) => Strategy>;

export type StrategyName = keyof typeof STRATEGIES;
