import { type Trial, TrialFault } from '../job/trial.js';
import { measure } from '../timing/measure.js';
import { loserBarMs } from '../timing/screening.js';
import { Allowance } from './allowance.js';
import type { JobContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import type { Entrant, Entry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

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
  const runMs = await ledger.phases.time('check', () => program.check());
  // A software adapter compiles during the first run, so that run's time is no sample there.
  const checkedRunMs = bench.device.software ? undefined : runMs;
  const field = { barMs: loserBarMs(ledger.standings.ranked[0]?.trial.timeMs), checkedRunMs };
  const measurement = await ledger.phases.time('sample', () => measure(program, timing, field, bench.clock));
  const trial = measuredTrial(entrant, measurement, timing.statistic, program.allowance.compileMs);
  if (trial.status === 'ok') for (const warning of await verifier.lookForVacuous(program.station)) ledger.warn(warning);
  return { ...trial, slowdown: program.slowdown };
}
