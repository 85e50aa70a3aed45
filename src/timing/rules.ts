import { fixedAverageRule } from './fixed-average.js';
import { haltRule } from './halt.js';
import { stableRule } from './run-until-stable.js';

/** By their names in `timing.strategy`. `auto` is none of them: its stages span the whole search. */
export const STOPPING_RULES = {
  'run-until-stable': stableRule,
  'fixed-average': fixedAverageRule,
  halt: haltRule,
};
