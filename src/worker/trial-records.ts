import { configAt } from '../space/space.js';
import { TrialFault } from '../spec/faults.js';
import type { Trial } from '../spec/results/trial.js';
import { estimate, type Statistic } from '../timing/statistics.js';
import type { Measurement } from '../timing/subject.js';
import type { Entrant } from './standings.js';

function identify({ engine, point }: Entrant): Pick<Trial, 'engine' | 'config'> {
  return { engine: engine.name, config: configAt(engine.space, point) };
}

export function failedTrial(entrant: Entrant, { status, detail }: TrialFault, compileMs: number): Trial {
  return { ...identify(entrant), status, samplesMs: [], converged: false, compileMs, error: detail };
}

/** A timed run that failed fails the trial, and the samples before it are kept. Any other error is thrown on. */
export function measuredTrial(
  entrant: Entrant,
  measurement: Measurement,
  statistic: Statistic,
  compileMs: number,
): Trial {
  const { samplesMs, converged, failure, dropped, runsPerSample = 1 } = measurement;
  if (failure) {
    if (!(failure.error instanceof TrialFault)) throw failure.error;
    const { iteration } = failure;
    const error = {
      ...failure.error.detail,
      message: `On iteration ${iteration}: ${failure.error.message}`,
      iteration,
    };
    return { ...failedTrial(entrant, failure.error, compileMs), samplesMs, error };
  }
  return {
    ...identify(entrant),
    status: 'ok',
    ...estimate(samplesMs, statistic),
    samplesMs,
    converged,
    dropped: dropped || undefined,
    runsPerSample: runsPerSample > 1 ? runsPerSample : undefined,
    compileMs,
  };
}
