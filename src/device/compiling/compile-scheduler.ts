import { Semaphore } from 'async-mutex';
import { bufferFits } from '../../plan/kernel/device-limits.js';
import type { Dataset, Program } from '../../plan/program.js';
import { TrialFault } from '../../spec/faults.js';
import { at, clamp, minBy, range } from '../../util/collections.js';
import { type CaseSetup, type Meter, type Runnable, RunnerDied } from '../device.js';
import type { DeviceParts } from '../job-session.js';
import type { Runner } from '../runners/runner.js';
import { COMPILES_PER_RUNNER } from '../runners/runner-pool.js';
import { AbandonedCompiles } from './abandoned-compiles.js';
import { CaseRunner } from './case-runner.js';
import { bytesPerRunner } from './data-size.js';
import type { ShaderLocations } from './shader-locations.js';

/** Lets a call that is nearly done finish after a cancel, which keeps its runner open. */
const CANCEL_GRACE_MS = 300;
/** Opening a runner takes as long as several quick compiles, and holds up the driver for the other runners. */
const TRIALS_PER_NEW_RUNNER = 16;
/** Where a compile waits so long for its turn, they are slow enough for any runner to pay. */
const LONG_QUEUE_MS = 500;

export interface SchedulerOptions {
  meter: Meter;
  signal: AbortSignal;
  shaders: ShaderLocations;
  onUse(runner: Runner): void;
}

export interface CompileWishes {
  runnerIndex?: number;
  isForTrial?: boolean;
  /** Once it aborts, the compile is not begun, or no longer holds a compiler. */
  unwanted?: AbortSignal;
}

/** Shares one case's compiles among as many runners as the cores and the device's memory allow. */
export class CompileScheduler {
  private readonly caseRunners = new Map<number, CaseRunner>();
  /** Compiles under way, for each runner that is in use. */
  private readonly compiles = new Map<number, number>();
  /** Runners that will be used once they have opened. */
  private readonly awaited = new Set<number>();
  private readonly freeCompilers = new Semaphore(0);
  private readonly dataset: Dataset;
  private readonly abandoned: AbandonedCompiles;
  /** So many runners are opened as soon as a compile has to wait. */
  private readonly worthOpening: number;
  private isClosed = false;
  private killTimer: NodeJS.Timeout | undefined;

  constructor(
    { dataset, plannedTrials }: CaseSetup,
    private readonly device: DeviceParts,
    private readonly options: SchedulerOptions,
  ) {
    // A config that binds a buffer over the device's limit is unsupported, but the others can run.
    const fitting = Object.entries(dataset).filter(([, buffer]) => bufferFits(buffer, device.info.limits));
    this.dataset = Object.fromEntries(fitting);
    const affordable = Math.floor(device.memoryBytes / Math.max(1, bytesPerRunner(this.dataset)));
    for (const index of range(clamp(Math.min(affordable, plannedTrials), 1, device.runnerCount))) {
      if (index === 0 || device.pool.hasOpened(index)) this.use(index);
      else this.awaited.add(index);
    }
    // On a software adapter, they would take cores from the kernels that are being timed.
    this.abandoned = new AbandonedCompiles(!device.info.software);
    this.worthOpening = plannedTrials / TRIALS_PER_NEW_RUNNER;
    options.signal.addEventListener('abort', () => {
      if (!this.isClosed) this.killTimer = setTimeout(() => this.killBusyRunners(), CANCEL_GRACE_MS);
    });
  }

  get compilerCount(): number {
    return (this.compiles.size + this.awaited.size) * COMPILES_PER_RUNNER;
  }

  /** Runs `compile` once a compiler is free: in the runner wanted, or one that has the code, or the least busy. */
  async withCompiler<T>(
    program: Program,
    compile: (runner: CaseRunner) => Promise<T>,
    wishes: CompileWishes = {},
  ): Promise<T> {
    const { signal, shaders } = this.options;
    const throwIfUnwanted = (): void => {
      for (const each of [signal, wishes.unwanted]) each?.throwIfAborted();
    };
    // Only trials are worth a runner. One that opens after the search would hold the finals up.
    const mayOpen = wishes.isForTrial && this.awaited.size > 0 && this.freeCompilers.isLocked();
    if (mayOpen) this.openRunners(this.worthOpening);
    const longWait = mayOpen ? setTimeout(() => this.openRunners(), LONG_QUEUE_MS) : undefined;
    const [, release] = await this.freeCompilers.acquire();
    clearTimeout(longWait);
    const preferred = wishes.runnerIndex ?? shaders.of(program).find((index) => this.compiles.has(index));
    const index = minBy(this.compiles.keys(), (candidate) =>
      candidate === preferred ? -1 : (this.compiles.get(candidate) ?? 0),
    ) as number;
    this.count(index, 1);
    try {
      throwIfUnwanted();
      shaders.add(program, index);
      const caseRunner = await this.caseRunnerAt(index, throwIfUnwanted);
      const compiling = compile(caseRunner);
      this.abandoned.makeWayFor(caseRunner.runner, compiling);
      const abandon = (): void => {
        this.abandoned.add(caseRunner.runner, compiling);
        release();
      };
      wishes.unwanted?.addEventListener('abort', abandon);
      return await compiling.finally(() => wishes.unwanted?.removeEventListener('abort', abandon));
    } finally {
      this.count(index, -1);
      release();
    }
  }

  /** The runner that can soonest have all these configs compiled, and those that it lacks. */
  runnerForAll(configs: readonly Runnable[]): { runnerIndex: number; missing: Runnable[] } {
    const homes = configs.map(({ program }) => this.options.shaders.of(program));
    const missingIn = (runner: number): Runnable[] => configs.filter((_, index) => !at(homes, index).includes(runner));
    // A compile that is under way is half done, on average.
    const [runnerIndex] = minBy(this.compiles, ([runner, busy]) => missingIn(runner).length + busy / 2) ?? [0];
    return { runnerIndex, missing: missingIn(runnerIndex) };
  }

  /**
   * Where the device ran out of memory, takes that runner out of the case and gives the error that repeats its trials
   * elsewhere. The last runner's lack of memory is the trial's own.
   */
  retireIfOutOfMemory({ index, runner }: CaseRunner, error: unknown): unknown {
    if (!(error instanceof TrialFault) || error.detail.limit !== 'memory') return error;
    this.awaited.clear();
    if (this.compiles.size === 1 && this.compiles.has(index)) return error;
    if (this.compiles.delete(index)) void this.freeCompilers.acquire(COMPILES_PER_RUNNER);
    runner.kill('the device ran out of memory');
    return new RunnerDied(error.message, true);
  }

  /** Sends a runner's staged data to the device, beside that of the others. */
  async upload(caseRunner: CaseRunner): Promise<void> {
    if (!caseRunner.needsUpload) return;
    const upload = async (): Promise<void> => {
      if (!this.isClosed && !this.options.signal.aborted) await caseRunner.upload();
    };
    await this.device.lock.hold(upload, { kind: 'upload' });
  }

  close(): void {
    this.isClosed = true;
    this.awaited.clear();
    this.abandoned.endAll();
    clearTimeout(this.killTimer);
  }

  private use(index: number): void {
    this.compiles.set(index, 0);
    this.freeCompilers.release(COMPILES_PER_RUNNER);
  }

  /** Each is used as soon as it is there. The case can do without one that fails to open. */
  private openRunners(count = Number.POSITIVE_INFINITY): void {
    for (const index of [...this.awaited].filter((each) => each < count)) {
      this.device.pool.get(index).then(
        () => this.awaited.delete(index) && this.use(index),
        () => this.awaited.delete(index),
      );
    }
  }

  private count(index: number, change: number): void {
    const compiles = this.compiles.get(index);
    if (compiles !== undefined) this.compiles.set(index, compiles + change);
  }

  private async caseRunnerAt(index: number, throwIfUnwanted: () => void): Promise<CaseRunner> {
    const runner = await this.device.pool.get(index);
    throwIfUnwanted();
    const known = this.caseRunners.get(index);
    const caseRunner =
      known?.runner === runner ? known : new CaseRunner(runner, index, this.dataset, this.options.meter);
    this.caseRunners.set(index, caseRunner);
    this.options.onUse(runner);
    await caseRunner.staged.catch((error) => Promise.reject(this.retireIfOutOfMemory(caseRunner, error)));
    // While the first shaders compile, the device has nothing else to do. The first trial reports a failure.
    if (caseRunner !== known) this.upload(caseRunner).catch(() => {});
    throwIfUnwanted();
    return caseRunner;
  }

  private killBusyRunners(): void {
    for (const { runner } of this.caseRunners.values())
      if (runner.activity.length > 0) runner.kill('its work was stopped');
  }
}
