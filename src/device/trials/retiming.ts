import type { OutputBlobs } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { readsBackSlowly } from '../../timing/coarse-timer.js';
import { type Finalist, holdFinals } from '../../timing/finals.js';
import { refine } from '../../timing/refining.js';
import { type Measurement, runsPerSpan, type Subject } from '../../timing/subject.js';
import { at } from '../../util/collections.js';
import { allFinished } from '../../util/promises.js';
import { Random } from '../../util/random.js';
import { type RetimeOutcome, type RetimeRequest, RunnerDied, type Samples } from '../device.js';
import { despiteCrashes } from './despite-crashes.js';
import type { LoadedProgram } from './loaded-program.js';
import type { ProgramLoader } from './program-loader.js';
import { TrialTimeout } from './trial-timeout.js';

/** Checks and times some ok configs again, in one runner and so on the same buffers. */
export class Retiming {
  private programs: LoadedProgram[] = [];
  /** The config that has the device, and is to blame for a fault. */
  private current: number | undefined;
  /** Only until a runner has died, since the blame for that needs one config on the device at a time. */
  private mayOverlap: boolean;

  constructor(
    private readonly loader: ProgramLoader,
    private readonly expected: OutputBlobs | undefined,
    private readonly request: RetimeRequest,
  ) {
    this.mayOverlap = loader.rules.timing.coolDownPercent === 0;
  }

  async run(): Promise<RetimeOutcome> {
    try {
      return { samples: await despiteCrashes(() => this.attempt()) };
    } catch (error) {
      // A lack of memory comes from holding them all at once.
      if (!(error instanceof TrialFault) || error.status === 'unsupported' || this.current === undefined) throw error;
      // The turns of a round can be in flight together.
      const failed = this.programs.findIndex((program) => program?.fault === error);
      return { failedIndex: failed < 0 ? this.current : failed, fault: error };
    }
  }

  private async attempt(): Promise<Samples[]> {
    const { loader, expected } = this;
    [this.programs, this.current] = [[], undefined];
    try {
      await this.compileAll();
      const { caseRunner } = at(this.programs, 0);
      if (this.programs.some((program) => program.caseRunner !== caseRunner))
        throw new RunnerDied('The runner was replaced while the configs compiled.', true);
      const { method, configs } = this.request;
      const { config, timeMs } = at(configs, 0);
      const alternating =
        this.mayOverlap && method === 'refine' && configs.length === 1 ? { config, runMs: () => timeMs } : undefined;
      return await loader.takeTurn(caseRunner, { purpose: 'timed', expected, alternating }, () =>
        this.checkAndTimeAll(),
      );
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      this.mayOverlap = false;
      // One that timed out has had the runner killed under the others.
      throw this.programs.find((program) => program?.fault)?.fault ?? error;
    } finally {
      for (const program of this.programs) program?.release();
    }
  }

  /** A lone config goes to the runner that has compiled it before. */
  private async compileAll(): Promise<void> {
    const { loader } = this;
    const configs = this.request.configs.map(({ config }) => config);
    const runnerIndex = configs.length > 1 ? loader.scheduler.runnerForAll(configs).runnerIndex : undefined;
    await allFinished(
      configs.map(async (config, index) => {
        // They queue for one runner's compilers, and each has shown that it compiles in time.
        const timeout = new TrialTimeout(loader.rules.timing.timeoutSeconds, configs.length);
        this.programs[index] = await loader.compile(config, timeout, { runnerIndex });
      }),
    );
  }

  private async checkAndTimeAll(): Promise<Samples[]> {
    const { configs } = this.request;
    const check = (index: number): Promise<unknown> => this.turnOf(index).check(at(configs, index).timeMs);
    if (this.mayOverlap && readsBackSlowly(this.loader.rules.timer)) await allFinished([...configs.keys()].map(check));
    else for (const index of configs.keys()) await check(index);
    const measurements = await this.time(
      configs.map(({ timeMs, isDefault }, index) => ({ subject: this.subject(index), screenedMs: timeMs, isDefault })),
    );
    return measurements.map((measurement, index) => ({ ...measurement, slowdown: at(this.programs, index).slowdown }));
  }

  private async time(finalists: Finalist[]): Promise<Measurement[]> {
    const { method, seed } = this.request;
    const { timing, clock } = this.loader.rules;
    const { statistic } = timing;
    if (method === 'finals')
      return holdFinals(finalists, { statistic, random: new Random(seed), clock, isOneByOne: !this.mayOverlap });
    const measurements: Measurement[] = [];
    for (const [index, { subject, screenedMs }] of finalists.entries())
      measurements.push(await (method === 'refine' ? refine(subject, screenedMs, statistic) : this.spotCheck(index)));
    return measurements;
  }

  /** Tells the guard how the new time compares with the earlier one. */
  private async spotCheck(index: number): Promise<Measurement> {
    const { timeMs, runsPerSample: earlierRuns = 1 } = at(this.request.configs, index);
    const subject = this.subject(index);
    const runsPerSample = runsPerSpan(subject, timeMs);
    const samplesMs = await subject.timer('sample').take(1, runsPerSample);
    this.loader.rules.guard.compare(timeMs * earlierRuns, at(samplesMs, 0) * earlierRuns);
    return { samplesMs, converged: false, dropped: true, runsPerSample };
  }

  private subject(index: number): Subject {
    const { minSpanMs, overheadMs, traits } = at(this.programs, index);
    return { minSpanMs, overheadMs, traits, timer: (name) => this.turnOf(index).timer(name) };
  }

  /** The timeout guards each turn against a hang. It does not limit how many turns the timing needs. */
  private turnOf(index: number): LoadedProgram {
    const program = at(this.programs, index);
    this.current = index;
    program.timeout.renew();
    return program;
  }
}
