import { CompileFault, type Samples } from '../../device/device.js';
import type { ConfigPlan } from '../../plan/kernel/kernel-plan.js';
import { configAt } from '../../space/space.js';
import { TrialFault } from '../../spec/faults.js';
import type { Trial } from '../../spec/results/trial.js';
import { estimate, type Statistic } from '../../timing/statistics.js';
import type { Candidate } from '../results/ranking.js';

export function identify({ engine, point }: Candidate): Pick<Trial, 'engine' | 'config'> {
  return { engine: engine.name, config: configAt(engine.space, point) };
}

/** Gives a compiler's complaint its place in the source as it was submitted. */
export function placeFault(fault: TrialFault, config: ConfigPlan): TrialFault {
  if (!(fault instanceof CompileFault)) return fault;
  return new TrialFault(fault.status, { ...fault.detail, ...config.placeOf(fault) });
}

export function failedTrial(candidate: Candidate, { status, detail }: TrialFault, compileMs: number): Trial {
  return { ...identify(candidate), status, samplesMs: [], converged: false, compileMs, error: detail };
}

/** A timed run that failed fails the trial, and the samples before it are kept. Any other error is thrown on. */
export function measuredTrial(candidate: Candidate, samples: Samples, statistic: Statistic, compileMs: number): Trial {
  const { samplesMs, converged, failure, dropped, runsPerSample = 1, slowdown } = samples;
  if (failure) {
    if (!(failure.error instanceof TrialFault)) throw failure.error;
    const { iteration } = failure;
    const error = {
      ...failure.error.detail,
      message: `On iteration ${iteration}: ${failure.error.message}`,
      iteration,
    };
    return { ...failedTrial(candidate, failure.error, compileMs), samplesMs, error, slowdown };
  }
  return {
    ...identify(candidate),
    status: 'ok',
    ...estimate(samplesMs, statistic),
    samplesMs,
    converged,
    dropped: dropped || undefined,
    runsPerSample: runsPerSample > 1 ? runsPerSample : undefined,
    compileMs,
    slowdown,
  };
}
