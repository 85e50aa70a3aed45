import { type Static, Type } from '@sinclair/typebox';
import { Closed } from '../spec/schema.js';
import { type Iteration, type LoopResult, latest, sampleUntil, type TimeOne } from './loop.js';
import { Count, checkOrder, type StoppingRule } from './rule.js';
import { coefficientOfVariation } from './statistics.js';

const StableFields = Closed({
  maxIterations: Count(2, 'run-until-stable: the most samples.'),
  windowSize: Count(2, 'run-until-stable: how many of the latest samples must agree.'),
  stabilityThreshold: Type.Number({
    exclusiveMinimum: 0,
    exclusiveMaximum: 1,
    description: "run-until-stable: the bound on the window's coefficient of variation.",
  }),
});
type StableFields = Static<typeof StableFields>;

export const stableRule: StoppingRule<typeof StableFields> = {
  fields: StableFields,
  defaults: { statistic: 'min', maxIterations: 100, windowSize: 3, stabilityThreshold: 0.05 },
  check: (timing, pointer) => checkOrder(timing, 'windowSize', 'maxIterations', pointer),
  sample: (timer, timing) => runUntilStable(timer.oneByOne(timing.windowSize), timing),
};

export interface StableIteration extends Iteration {
  cov: number;
  /** False until the window is full. */
  covIsValid: boolean;
}

export function runUntilStable(
  timeOne: TimeOne,
  { maxIterations, windowSize, stabilityThreshold }: StableFields,
  onIteration?: (iteration: StableIteration) => void,
): Promise<LoopResult> {
  return sampleUntil(timeOne, (samplesMs) => {
    const covIsValid = samplesMs.length >= windowSize;
    const cov = covIsValid ? coefficientOfVariation(samplesMs.slice(-windowSize)) : 0;
    onIteration?.({ ...latest(samplesMs), cov, covIsValid });
    if (covIsValid && cov < stabilityThreshold) return 'converged';
    return samplesMs.length >= maxIterations ? 'gave-up' : 'go-on';
  });
}
