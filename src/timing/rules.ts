import type { Timing } from '../spec/job/timing-spec.js';
import type { Clock } from './clock.js';
import { fixedAverage } from './fixed-average.js';
import { runUntilHalt } from './halt.js';
import type { LoopResult } from './loop.js';
import { runUntilStable } from './run-until-stable.js';
import type { SlotTimer } from './slot-timer.js';

/** Samples until it has enough. */
type StoppingRule<Fields> = (timer: SlotTimer, timing: Fields, clock: Clock) => Promise<LoopResult>;

/** One for each of `TIMING_STRATEGIES` but `auto`. */
const STOPPING_RULES: { [Each in Exclude<Timing, { strategy: 'auto' }> as Each['strategy']]: StoppingRule<Each> } = {
  'run-until-stable': (timer, timing) => runUntilStable(timer.oneByOne(timing.windowSize), timing),
  'fixed-average': (timer, { iterations }) => fixedAverage(timer.oneByOne(iterations), iterations),
  halt: (timer, timing, clock) => runUntilHalt(timer.oneByOne(timing.minRuns), timing, clock),
};

/** Undefined under `auto`. */
export function ruleOf({ strategy }: Timing): StoppingRule<Timing> | undefined {
  return strategy === 'auto' ? undefined : (STOPPING_RULES[strategy] as StoppingRule<Timing>);
}
