import { type Trial, TrialFault } from '../job/trial.js';
import { holdFinals, MAX_FINALISTS, mightWin } from '../timing/finals.js';
import type { Subject } from '../timing/subject.js';
import { at } from '../util/collections.js';
import { Random } from '../util/random.js';
import { Allowance } from './allowance.js';
import { despiteCrashes } from './capture.js';
import type { JobContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import type { Entry, Standings, TimedEntry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

const MAX_HEATS = 3;

/** Has the leaders meet in one runner, on the same buffers. Their times from there replace those from screening. */
export async function settleLeaders(context: JobContext): Promise<void> {
  const { ledger } = context;
  // Finals can leave a config ahead that took no part in them. It then has to meet the others.
  for (let heat = 0; heat < MAX_HEATS && (heat === 0 || !ledger.standings.ranked[0]?.trial.finalist); heat++) {
    const finalists = chooseFinalists(ledger.standings);
    if (finalists.length === 0 || (finalists.length === 1 && at(finalists, 0).trial.converged)) return;
    try {
      const entries = await despiteCrashes(() => runHeat(context, finalists));
      await Promise.all(entries.map((entry) => ledger.record(entry)));
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      const message = `The finals ended in ${error.status}, so the leaders rank by their first times. ${error.message}`;
      return ledger.warn({ code: 'noisy', message });
    }
  }
}

/** The default takes part too, so that the speedup compares like with like. */
function chooseFinalists({ ranked, defaults }: Standings): TimedEntry[] {
  const [best] = ranked;
  if (!best) return [];
  const contenders = ranked.filter(({ trial }) => mightWin(trial, best.trial)).slice(0, MAX_FINALISTS);
  return [...new Set([...contenders, ...defaults.slice(0, 1)])];
}

async function runHeat(context: JobContext, finalists: TimedEntry[]): Promise<Entry[]> {
  const { plan, bench } = context;
  const programs: LoadedProgram[] = [];
  const compile = async ({ engine, point }: Entry, index: number, slot?: number): Promise<void> => {
    const allowance = new Allowance(plan.spec.timing.timeoutSeconds * finalists.length);
    programs[index] = await bench.compile(engine.kernel.plan(point, bench.device.limits), allowance, slot);
  };
  try {
    await compile(at(finalists, 0), 0, at(finalists, 0).slot);
    const { station } = at(programs, 0);
    const compiled = await Promise.allSettled(
      finalists.slice(1).map((entry, index) => compile(entry, index + 1, station.slot)),
    );
    for (const outcome of compiled) if (outcome.status === 'rejected') throw outcome.reason;
    // A runner that was replaced meanwhile no longer has the first program, and the check below finds that out.
    return await bench.hold(station, 'timed', () => compete(context, finalists, programs));
  } finally {
    for (const program of programs) program?.release();
  }
}

async function compete(context: JobContext, finalists: TimedEntry[], programs: LoadedProgram[]): Promise<Entry[]> {
  const { spec } = context.plan;
  const entries: Entry[] = [];
  const racing: { entry: TimedEntry; program: LoadedProgram }[] = [];
  for (const [index, entry] of finalists.entries()) {
    const program = at(programs, index);
    try {
      await program.check();
      racing.push({ entry, program });
    } catch (error) {
      // A kernel with a race can be right once and wrong the next time.
      if (!(error instanceof TrialFault && error.status === 'wrong-result')) throw error;
      entries.push({ ...entry, trial: failedTrial(entry, error, entry.trial.compileMs) });
    }
  }
  if (racing.length === 0) return entries;
  const measurements = await holdFinals(
    racing.map(({ entry, program }) => ({ subject: timedAfresh(program), screenedMs: entry.trial.timeMs })),
    { statistic: spec.timing.statistic, random: new Random(spec.search.seed), clock: context.bench.clock },
  );
  for (const [index, { entry, program }] of racing.entries()) {
    const measured = measuredTrial(entry, at(measurements, index), spec.timing.statistic, entry.trial.compileMs);
    const trial: Trial = { ...measured, finalist: true, slowdown: program.slowdown };
    entries.push({ ...entry, trial, slot: program.station.slot });
  }
  return entries;
}

/** The timeout guards each turn against a hang. It does not limit how many turns the finals need. */
function timedAfresh(program: LoadedProgram): Subject {
  return {
    minSpanMs: program.minSpanMs,
    timer: (name) => {
      program.allowance.renew();
      return program.timer(name);
    },
  };
}
