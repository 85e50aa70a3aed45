import { TrialFault } from '../../spec/faults.js';
import { measure } from '../../timing/measure.js';
import { loserBarMs } from '../../timing/screening.js';
import type { Samples } from '../device.js';
import { metered } from '../metered.js';
import type { LoadedProgram, TimingRules } from './loaded-program.js';

/** A warm-up, a sample, and room for a retake. */
const RUNS_FOR_A_FRESH_SAMPLE = 4;

/** A trial's turn on the device. It throws where the outputs are wrong. */
export async function checkAndTime(
  program: LoadedProgram,
  { meter, timing, clock, guard }: TimingRules,
  { bestMs, isSoftware }: { bestMs: number; isSoftware: boolean },
): Promise<Samples> {
  const { runMs, isSteady } = await metered(meter, 'check', () => program.check());
  const { remainingMs } = program.timeout;
  // A software adapter compiles during the first run. That run, or a drifted one, serves only where no other fits.
  const isOnlyRun = runMs * RUNS_FOR_A_FRESH_SAMPLE > remainingMs;
  const checkedRunMs = (isSteady && !isSoftware) || isOnlyRun ? runMs : undefined;
  const field = {
    barMs: loserBarMs(bestMs),
    checkedRunMs,
    remainingMs,
    mayBeInterrupted: guard.expectsInterruptions(),
  };
  const measurement = await metered(meter, 'sample', () => measure(program, timing, field, clock));
  const { failure } = measurement;
  if (failure && !(failure.error instanceof TrialFault)) throw failure.error;
  return { ...measurement, slowdown: program.slowdown };
}
