import type { StrategyName } from '../spec/job/search-spec.js';
import { annealing } from './annealing.js';
import { auto } from './auto.js';
import { descent } from './descent.js';
import { exhaustive } from './exhaustive.js';
import { genetic } from './genetic.js';
import { randomSearch } from './random.js';
import type { Strategy, StrategyContext } from './strategy.js';

/** By their names in `search.strategy`. */
export const STRATEGIES: Record<StrategyName, (context: StrategyContext) => Strategy> = {
  auto,
  exhaustive,
  random: randomSearch,
  descent,
  genetic,
  annealing,
};
