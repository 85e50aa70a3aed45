import { Semaphore } from 'async-mutex';
import { unstatedOutputs } from '../plan/program.js';
import type { OutputBlobs } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import type { Notice } from '../spec/results/job.js';
import { estimate } from '../timing/statistics.js';
import { allowManyListeners } from '../util/promises.js';
import { runAudit } from './audit/audit-run.js';
import { compareTwins } from './audit/compare-twins.js';
import { CompileScheduler, type SchedulerOptions } from './compiling/compile-scheduler.js';
import {
  type AuditFindings,
  type AuditRequest,
  type Captured,
  type CaseSession,
  type CaseSetup,
  type RetimeOutcome,
  type RetimeRequest,
  type Runnable,
  RunnerDied,
  runnableOf,
  type TrialOutcome,
  type TrialRequest,
} from './device.js';
import type { DeviceParts } from './job-session.js';
import { metered } from './metered.js';
import { checkAndTime } from './trials/check-and-time.js';
import { despiteCrashes } from './trials/despite-crashes.js';
import type { LoadedProgram } from './trials/loaded-program.js';
import { type LoaderOptions, ProgramLoader } from './trials/program-loader.js';
import { Retiming } from './trials/retiming.js';
import { TrialTimeout } from './trials/trial-timeout.js';

/** An instrumented run must end well before a watchdog's 2 s, or the audit's own timeout. */
const LONGEST_INSTRUMENTED_MS = { underWatchdog: 50, otherwise: 1000 };

const AUDITS_AT_ONCE = 64;
/** Once a config has taken this long, the next may too, and a queue of such would outlast a job's time. */
const SLOW_RUN_MS = 100;

/** What a case has from its job's session. */
export interface JobLink extends SchedulerOptions, LoaderOptions {
  refusesNewConfigs(): boolean;
  freeData(): Promise<void>;
}

export class RunnerCaseSession implements CaseSession {
  readonly signal: AbortSignal;
  private readonly stopper = new AbortController();
  private readonly audits = new Semaphore(AUDITS_AT_ONCE);
  private readonly scheduler: CompileScheduler;
  private readonly loader: ProgramLoader;
  private readonly stopWithJob = (): void => this.abort(this.job.signal.reason);
  /** What outputs without `expect` are compared with. */
  private expected: OutputBlobs | undefined;
  /** False where `expectOutputsOf` has failed. */
  private canCheck = Promise.resolve(true);
  private fastestMs = Number.POSITIVE_INFINITY;
  private slowestMs = 0;
  private weakChecks: Promise<Notice[]> | undefined;

  constructor(
    private readonly setup: CaseSetup,
    private readonly device: DeviceParts,
    private readonly job: JobLink,
  ) {
    const { signal } = this.stopper;
    this.signal = signal;
    allowManyListeners(signal);
    job.signal.addEventListener('abort', this.stopWithJob);
    this.scheduler = new CompileScheduler(setup, device, { ...job, signal });
    this.loader = new ProgramLoader(setup, device, this.scheduler, { ...job, signal });
  }

  get parallelism(): number {
    return this.scheduler.compilerCount;
  }

  get acceptsNewConfigs(): boolean {
    return !this.job.refusesNewConfigs();
  }

  get sharesSpans(): boolean {
    return this.loader.rules.minSpanMs() > 0;
  }

  async runTrial(request: TrialRequest, unwanted: AbortSignal): Promise<TrialOutcome | undefined> {
    const { config } = request;
    const timeout = new TrialTimeout(this.setup.timing.timeoutSeconds);
    const purpose = this.loader.mayAlternate(config) ? 'screened' : 'timed';
    let program: LoadedProgram | undefined;
    try {
      const loaded = await unlessUnwanted(
        this.loader.compile(config, timeout, { unwanted, isForTrial: true }),
        unwanted,
      );
      program = loaded;
      if (!loaded || !(await this.canCheck)) return undefined;
      const expected = request.isBaseline ? undefined : this.expected;
      const alternating = { config, runMs: () => this.likelyMsFor(request) };
      return await this.loader.takeTurn(loaded.caseRunner, { purpose, expected, alternating }, async () => {
        if (!this.acceptsNewConfigs) return undefined;
        await this.device.hangs.pause(this.loader.rules.clock);
        return unwanted.aborted ? undefined : this.firstTurn(loaded, request);
      });
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      return { fault: error, compileMs: timeout.compileMs };
    } finally {
      program?.release();
    }
  }

  retime(request: RetimeRequest): Promise<RetimeOutcome> {
    return new Retiming(this.loader, this.expected, request).run();
  }

  precompile(configs: readonly Runnable[], unwanted: AbortSignal): void {
    const { runnerIndex, missing } = this.scheduler.runnerForAll(configs);
    for (const config of missing) {
      const timeout = new TrialTimeout(this.setup.timing.timeoutSeconds, configs.length);
      this.loader.compile(config, timeout, { runnerIndex, unwanted }).then(
        (program) => program.release(),
        // Whoever times the config meets such a fault again.
        (error) => error instanceof TrialFault || error instanceof RunnerDied || unwanted.aborted || this.abort(error),
      );
    }
  }

  expectOutputsOf(config: Runnable): Promise<void> {
    const taking = metered(this.job.meter, 'reference', async () => {
      this.expected = await this.runOnce(config, (program) => this.takeExpected(program));
    });
    this.canCheck = taking.then(
      () => true,
      () => false,
    );
    return taking;
  }

  async audit(request: AuditRequest): Promise<AuditFindings> {
    const isQuick = (request.originalMs ?? request.timeMs) <= this.longestInstrumentedMs;
    const twins = (request.twins ?? []).map((twin) => (isQuick ? twin : { ...twin, instrumented: undefined }));
    const auditing = this.audits.runExclusive(() => this.auditAlone(request));
    // A twin with another grid is another pipeline, which can compile meanwhile.
    for (const { rewritten } of twins) this.precompile([runnableOf({ program: rewritten })], this.signal);
    const findings = await auditing;
    if (twins.length === 0) return findings;
    const outputs = Object.entries(this.setup.dataset).flatMap(([name, { check }]) => (check ? name : []));
    // Twins change what a runner takes for the right outputs, so no other audit may run beside them.
    const compared = await this.audits.runExclusive(() => compareTwins(this.loader, twins, outputs), AUDITS_AT_ONCE);
    return { ...findings, ...compared };
  }

  private get longestInstrumentedMs(): number {
    return this.device.hangs.hasWatchdog ? LONGEST_INSTRUMENTED_MS.underWatchdog : LONGEST_INSTRUMENTED_MS.otherwise;
  }

  private async auditAlone(request: AuditRequest): Promise<AuditFindings> {
    const longestMs = this.longestInstrumentedMs;
    if (!request.instrumented || request.timeMs <= longestMs) return runAudit(this.loader, this.expected, request);
    const findings = await runAudit(this.loader, this.expected, { ...request, instrumented: undefined });
    return { ...findings, gaveUp: `it takes over ${longestMs} ms, and many times that when instrumented` };
  }

  captureOutputs(config: Runnable, buffers: readonly string[]): Promise<Captured> {
    return this.runOnce(config, (program) => program.capture(buffers));
  }

  abort(reason: unknown): void {
    this.stopper.abort(reason);
  }

  close(): Promise<void> {
    this.job.signal.removeEventListener('abort', this.stopWithJob);
    this.scheduler.close();
    return this.job.freeData();
  }

  private async firstTurn(program: LoadedProgram, request: TrialRequest): Promise<TrialOutcome> {
    // What was found under an earlier baseline does not hold under this one.
    if (request.isBaseline) [this.fastestMs, this.weakChecks] = [Number.POSITIVE_INFINITY, undefined];
    const expected = request.isBaseline ? await this.takeExpected(program) : this.expected;
    const bestMs = this.bestMsFor(request);
    const samples = await checkAndTime(program, this.loader.rules, { bestMs, isSoftware: this.device.info.software });
    const { compileMs } = program.timeout;
    if (samples.failure) return { samples, compileMs };
    const { timeMs } = estimate(samples.samplesMs, this.setup.timing.statistic);
    [this.fastestMs, this.slowestMs] = [Math.min(this.fastestMs, timeMs), Math.max(this.slowestMs, timeMs)];
    const weakChecks = request.findsWeakChecks ? await this.findWeakChecks(program, request.config) : undefined;
    this.expected = expected;
    return { samples, compileMs, weakChecks };
  }

  private bestMsFor({ bestMs = Number.POSITIVE_INFINITY }: TrialRequest): number {
    return Math.min(this.fastestMs, bestMs);
  }

  private likelyMsFor(request: TrialRequest): number {
    return this.slowestMs > SLOW_RUN_MS ? this.slowestMs : this.bestMsFor(request);
  }

  /** Trials that overlap share one search. Where its own trial fails, each of the others makes its own. */
  private findWeakChecks(program: LoadedProgram, { isRepeatable }: Runnable): Promise<Notice[]> {
    const find = (): Promise<Notice[]> => program.findWeakChecks(isRepeatable);
    this.weakChecks = this.weakChecks?.catch(find) ?? find();
    return this.weakChecks;
  }

  /** Gives a program's outputs, if it can pass a check against them itself. Call it while holding the device. */
  private async takeExpected(program: LoadedProgram): Promise<OutputBlobs> {
    const unstated = unstatedOutputs(this.setup.dataset);
    const { outputs } = await program.capture(unstated);
    await program.caseRunner.stageExpected(outputs);
    await program.caseRunner.upload();
    await program.checkOnly(unstated);
    return outputs;
  }

  /** Compiles a program and has the device for it, outside any trial. */
  private runOnce<T>(config: Runnable, work: (program: LoadedProgram) => Promise<T>): Promise<T> {
    return despiteCrashes(async () => {
      const program = await this.loader.compile(config, new TrialTimeout(this.setup.timing.timeoutSeconds));
      const turn = { purpose: 'untimed', expected: this.expected } as const;
      return this.loader.takeTurn(program.caseRunner, turn, () => work(program)).finally(() => program.release());
    });
  }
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
