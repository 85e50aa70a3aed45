import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import { TrialFault } from '../spec/faults.js';
import type { Finalist } from '../timing/finals.js';
import type { Measurement, Subject } from '../timing/subject.js';
import { at } from '../util/collections.js';
import { allFinished } from '../util/promises.js';
import { Allowance } from './allowance.js';
import type { CaseContext } from './context.js';
import type { LoadedProgram } from './loaded-program.js';
import { despiteCrashes } from './run-once.js';
import { RunnerDied } from './runner.js';
import type { Entry, TimedEntry } from './standings.js';
import { failedTrial, measuredTrial } from './trial-records.js';

/** Times the configs of a heat, and gives a measurement for each. */
export type Race = (entrants: Finalist[]) => Promise<Measurement[]>;

/** Checks and times some ok configs again, in one runner and so on the same buffers. */
export class Heat {
  private programs: LoadedProgram[] = [];
  /** The config that has the device, and is to blame for a fault. */
  private current: TimedEntry | undefined;

  constructor(
    private readonly context: CaseContext,
    private readonly entries: TimedEntry[],
  ) {}

  /** Gives their new entries. A kernel with a race can fail on any run: the heat then ends, and gives only that one. */
  async run(race: Race): Promise<Entry[]> {
    try {
      return await despiteCrashes(() => this.attempt(race));
    } catch (error) {
      // A lack of memory comes from holding them all at once.
      if (!(error instanceof TrialFault) || error.status === 'unsupported' || !this.current) throw error;
      return [{ ...this.current, trial: failedTrial(this.current, error, this.current.trial.compileMs) }];
    }
  }

  private async attempt(race: Race): Promise<Entry[]> {
    [this.programs, this.current] = [[], undefined];
    try {
      await this.context.verifier.ready();
      const { bench } = this.context;
      const configs = this.entries.map(({ engine, point }) => engine.kernel.plan(point, bench.device.limits));
      const slot = configs.length > 1 ? bench.stations.venueFor(configs).slot : undefined;
      await allFinished(configs.map((config, index) => this.compile(config, index, slot)));
      const { station } = at(this.programs, 0);
      if (this.programs.some((program) => program.station !== station))
        throw new RunnerDied('The runner was replaced while the heat gathered.', true);
      return await bench.hold(station, 'timed', () => this.compete(race));
    } finally {
      for (const program of this.programs) program?.release();
    }
  }

  private async compile(config: ConfigPlan, index: number, slot?: number): Promise<void> {
    const { plan, bench } = this.context;
    // They queue for one runner's compilers, and each has shown that it compiles in time.
    const allowance = new Allowance(plan.spec.timing.timeoutSeconds, this.entries.length);
    this.programs[index] = await bench.compile(config, allowance, { slot });
  }

  private async compete(race: Race): Promise<Entry[]> {
    for (const index of this.entries.keys()) await this.turnOf(index).check();
    const measurements = await race(
      this.entries.map(({ trial }, index) => ({ subject: this.subject(index), screenedMs: trial.timeMs })),
    );
    const { statistic } = this.context.plan.spec.timing;
    return this.entries.map((entry, index) => {
      const { slowdown } = at(this.programs, index);
      const trial = measuredTrial(entry, at(measurements, index), statistic, entry.trial.compileMs);
      return { ...entry, trial: { ...trial, slowdown, reusedFrom: entry.trial.reusedFrom } };
    });
  }

  private subject(index: number): Subject {
    const { minSpanMs, overheadMs } = at(this.programs, index);
    return { minSpanMs, overheadMs, timer: (name) => this.turnOf(index).timer(name) };
  }

  /** The timeout guards each turn against a hang. It does not limit how many turns a heat needs. */
  private turnOf(index: number): LoadedProgram {
    const program = at(this.programs, index);
    this.current = at(this.entries, index);
    program.allowance.renew();
    return program;
  }
}
