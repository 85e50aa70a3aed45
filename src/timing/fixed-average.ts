import { type Iteration, type LoopResult, latest, sampleUntil, type TimeOne } from './loop.js';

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
