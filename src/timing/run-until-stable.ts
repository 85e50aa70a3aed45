import type { StableFields } from '../spec/job/stopping-rules.js';
import { type Iteration, type LoopResult, latest, sampleUntil, type TimeOne } from './loop.js';
import { coefficientOfVariation } from './statistics.js';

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
