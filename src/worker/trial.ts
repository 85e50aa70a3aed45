import { type Trial, TrialFault } from '../job/trial.js';
import { measure } from '../timing/measure.js';
import { loserBarMs } from '../timing/screening.js';
import { Allowance } from './allowance.js';
import type { JobContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import type { Entrant, Entry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

/** A warm-up, a sample, and room for a retake. */
const RUNS_FOR_A_FRESH_SAMPLE = 4;

export interface TrialGate {
  /** Resolves once the right outputs are known, or it is for this trial to supply them. */
  ready: Promise<void>;
  /** False once the job's time is up. */
  isStillWanted(): boolean;
}

/** Compiles, checks and times one config. Throws `RunnerDied` where that says nothing certain of the config. */
export async function runTrial(context: JobContext, entrant: Entrant, gate: TrialGate): Promise<Entry | undefined> {
  const { plan, bench, verifier } = context;
  const allowance = new Allowance(plan.spec.timing.timeoutSeconds);
  const isBaseline = verifier.needsBaseline;
  let program: LoadedProgram | undefined;
  let trial: Trial | undefined;
  try {
    const loaded = await bench.compile(entrant.engine.kernel.plan(entrant.point, bench.device.limits), allowance);
    program = loaded;
    await gate.ready;
    trial = await bench.hold(loaded.station, 'timed', async () => {
      if (!gate.isStillWanted()) return undefined;
      if (isBaseline) await verifier.adopt(loaded);
      return checkAndTime(context, entrant, loaded);
    });
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    trial = failedTrial(entrant, error, allowance.compileMs);
  } finally {
    program?.release();
    if (isBaseline && trial?.status !== 'ok') verifier.discard();
  }
  return trial && { ...entrant, trial, slot: program?.station.slot };
}

async function checkAndTime(context: JobContext, entrant: Entrant, program: LoadedProgram): Promise<Trial> {
  const { plan, bench, ledger, verifier } = context;
  const { timing } = plan.spec;
  const { runMs, isSteady } = await ledger.phases.time('check', () => program.check());
  const { remainingMs } = program.allowance;
  // A software adapter compiles during the first run. That run, or a drifted one, serves only where no other fits.
  const isOnlyRun = runMs * RUNS_FOR_A_FRESH_SAMPLE > remainingMs;
  const checkedRunMs = (isSteady && !bench.device.software) || isOnlyRun ? runMs : undefined;
  const field = { barMs: loserBarMs(ledger.standings.ranked[0]?.trial.timeMs), checkedRunMs, remainingMs };
  const measurement = await ledger.phases.time('sample', () => measure(program, timing, field, bench.clock));
  const trial = measuredTrial(entrant, measurement, timing.statistic, program.allowance.compileMs);
  if (trial.status === 'ok') for (const warning of await verifier.findWeakChecks(program.station)) ledger.warn(warning);
  return { ...trial, slowdown: program.slowdown };
}
