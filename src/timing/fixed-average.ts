import { Closed } from '../spec/schema.js';
import { type Iteration, type LoopResult, latest, sampleUntil, type TimeOne } from './loop.js';
import { Count, type StoppingRule } from './rule.js';

const FixedFields = Closed({ iterations: Count(1, 'fixed-average: the number of samples.') });

export const fixedAverageRule: StoppingRule<typeof FixedFields> = {
  fields: FixedFields,
  defaults: { statistic: 'mean', iterations: 10 },
  sample: (timer, { iterations }) => fixedAverage(timer.oneByOne(iterations), iterations),
};

export function fixedAverage(
  timeOne: TimeOne,
  iterations: number,
  onIteration?: (iteration: Iteration) => void,
): Promise<LoopResult> {
  return sampleUntil(timeOne, (samplesMs) => {
    onIteration?.(latest(samplesMs));
    return samplesMs.length >= iterations ? 'converged' : 'go-on';
  });
}
