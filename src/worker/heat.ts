import { TrialFault } from '../job/trial.js';
import type { Finalist } from '../timing/finals.js';
import type { Measurement, Subject } from '../timing/subject.js';
import { at } from '../util/collections.js';
import { allFinished } from '../util/promises.js';
import { Allowance } from './allowance.js';
import type { JobContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import { despiteCrashes } from './run-once.js';
import type { Entry, TimedEntry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

/** Times the configs of a heat, and gives a measurement for each. */
export type Race = (entrants: Finalist[]) => Promise<Measurement[]>;

/** Checks and times some ok configs again, in one runner and so on the same buffers. Gives their new entries. */
export function runHeat(context: JobContext, entries: TimedEntry[], race: Race): Promise<Entry[]> {
  const { plan, bench } = context;
  return despiteCrashes(async () => {
    const programs: LoadedProgram[] = [];
    const compile = async (index: number, slot: number | undefined): Promise<void> => {
      const { engine, point } = at(entries, index);
      const allowance = new Allowance(plan.spec.timing.timeoutSeconds * entries.length);
      programs[index] = await bench.compile(engine.kernel.plan(point, bench.device.limits), allowance, slot);
    };
    try {
      await compile(0, at(entries, 0).slot);
      const { station } = at(programs, 0);
      await allFinished(entries.slice(1).map((_, index) => compile(index + 1, station.slot)));
      // Where the runner was replaced meanwhile, the first program's check fails, and the heat starts again.
      return await bench.hold(station, 'timed', () => compete(context, entries, programs, race));
    } finally {
      for (const program of programs) program?.release();
    }
  });
}

async function compete(context: JobContext, entries: TimedEntry[], programs: LoadedProgram[], race: Race) {
  const results: Entry[] = [];
  const racing: { entry: TimedEntry; program: LoadedProgram }[] = [];
  for (const [index, entry] of entries.entries()) {
    const program = at(programs, index);
    try {
      await program.check();
      racing.push({ entry, program });
    } catch (error) {
      // A kernel with a race can be right once and wrong the next time.
      if (!(error instanceof TrialFault && error.status === 'wrong-result')) throw error;
      results.push({ ...entry, trial: failedTrial(entry, error, entry.trial.compileMs) });
    }
  }
  if (racing.length === 0) return results;
  const measurements = await race(
    racing.map(({ entry, program }) => ({ subject: timedAfresh(program), screenedMs: entry.trial.timeMs })),
  );
  for (const [index, { entry, program }] of racing.entries()) {
    const trial = measuredTrial(
      entry,
      at(measurements, index),
      context.plan.spec.timing.statistic,
      entry.trial.compileMs,
    );
    results.push({ ...entry, trial: { ...trial, slowdown: program.slowdown }, slot: program.station.slot });
  }
  return results;
}

/** The timeout guards each turn against a hang. It does not limit how many turns a heat needs. */
function timedAfresh(program: LoadedProgram): Subject {
  return {
    minSpanMs: program.minSpanMs,
    timer: (name) => {
      program.allowance.renew();
      return program.timer(name);
    },
  };
}
