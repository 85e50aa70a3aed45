import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import { configAt } from '../space/space.js';
import { TrialFault } from '../spec/faults.js';
import type { Trial } from '../spec/results/trial.js';
import { measure } from '../timing/measure.js';
import { loserBarMs } from '../timing/screening.js';
import { Allowance } from './allowance.js';
import type { CaseContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import type { Entrant, Entry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

/** A warm-up, a sample, and room for a retake. */
const RUNS_FOR_A_FRESH_SAMPLE = 4;

/**
 * Finds one config's trial in the store, or else compiles, checks and times it. Gives nothing where it is
 * `unwanted` before its turn on the device. Throws `RunnerDied` where that says nothing certain of the config.
 */
export async function runTrial(
  context: CaseContext,
  entrant: Entrant,
  unwanted: AbortSignal,
): Promise<Entry | undefined> {
  const { verifier, reuse } = context;
  let config: ConfigPlan;
  try {
    config = entrant.engine.kernel.draftTrial(entrant.point);
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    return { ...entrant, trial: failedTrial(entrant, error, 0) };
  }
  const isBaseline = verifier.needsBaseline;
  const reuseKey = reuse.keyOf(entrant.engine, config, isBaseline ? config : verifier.baseline);
  let entry: Entry | undefined;
  try {
    entry = (await reused(context, entrant, reuseKey)) ?? (await measured(context, entrant, config, unwanted));
    return entry && { ...entry, reuseKey };
  } finally {
    if (isBaseline) verifier.appoint(entry?.trial.status === 'ok' ? config : undefined);
  }
}

async function reused({ reuse, ledger }: CaseContext, entrant: Entrant, key: string): Promise<Entry | undefined> {
  const found = await reuse.find(key);
  if (!found) return undefined;
  ledger.weakChecks ??= found.weakChecks;
  const identity = { engine: entrant.engine.name, config: configAt(entrant.engine.space, entrant.point) };
  return { ...entrant, trial: { ...found.trial, ...identity, finalist: undefined, reusedFrom: found.jobId } };
}

async function measured(context: CaseContext, entrant: Entrant, config: ConfigPlan, unwanted: AbortSignal) {
  const { plan, bench, verifier } = context;
  const allowance = new Allowance(plan.spec.timing.timeoutSeconds);
  const { strategy, coolDownPercent } = plan.spec.timing;
  // Two configs that each fit in the device's memory might not together.
  const hasOwnMemory = config.scratchBytes > 0 || Object.keys(config.program.expected).length > 0;
  const mayOverlap = strategy === 'auto' && coolDownPercent === 0 && !hasOwnMemory;
  let program: LoadedProgram | undefined;
  let trial: Trial | undefined;
  try {
    entrant.engine.kernel.assertRunnable(config, bench.device.limits);
    const ready = verifier.ready();
    const loaded = await unlessUnwanted(bench.compile(config, allowance, { unwanted }), unwanted);
    if (!loaded) return undefined;
    program = loaded;
    await ready;
    trial = await bench.hold(loaded.station, mayOverlap ? 'screened' : 'timed', async () => {
      if (unwanted.aborted) return undefined;
      if (verifier.needsBaseline) await verifier.adopt(loaded);
      return checkAndTime(context, entrant, loaded);
    });
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    trial = failedTrial(entrant, error, allowance.compileMs);
  } finally {
    program?.release();
  }
  return trial && { ...entrant, trial };
}

/** Nobody need wait for a compile that is no longer wanted. */
function unlessUnwanted(compiling: Promise<LoadedProgram>, unwanted: AbortSignal): Promise<LoadedProgram | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (unwanted.aborted) giveUp();
    unwanted.addEventListener('abort', giveUp);
    compiling
      .then((program) => (unwanted.aborted ? program.release() : resolve(program)), reject)
      .finally(() => unwanted.removeEventListener('abort', giveUp));
  });
}

async function checkAndTime(context: CaseContext, entrant: Entrant, program: LoadedProgram): Promise<Trial> {
  const { plan, bench, ledger, job } = context;
  const { timing } = plan.spec;
  const { runMs, isSteady } = await job.phases.time('check', () => program.check());
  const { remainingMs } = program.allowance;
  // A software adapter compiles during the first run. That run, or a drifted one, serves only where no other fits.
  const isOnlyRun = runMs * RUNS_FOR_A_FRESH_SAMPLE > remainingMs;
  const checkedRunMs = (isSteady && !bench.device.software) || isOnlyRun ? runMs : undefined;
  const field = { barMs: loserBarMs(ledger.standings.ranked[0]?.trial.timeMs), checkedRunMs, remainingMs };
  const measurement = await job.phases.time('sample', () => measure(program, timing, field, bench.clock));
  const trial = measuredTrial(entrant, measurement, timing.statistic, program.allowance.compileMs);
  if (trial.status === 'ok') ledger.weakChecks ??= await program.findWeakChecks();
  return { ...trial, slowdown: program.slowdown };
}
