import type { OutputBlobs } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { InvalidJob } from '../../spec/invalid.js';
import { systemClock } from '../../timing/clock.js';
import { leastSpanMs, overlapsBatches, readsBackSlowly } from '../../timing/coarse-timer.js';
import { clamp } from '../../util/collections.js';
import { unlessAborted } from '../../util/promises.js';
import type { CaseRunner } from '../compiling/case-runner.js';
import type { CompileScheduler, CompileWishes } from '../compiling/compile-scheduler.js';
import { type CaseSetup, CompileFault, type Meter, type Runnable } from '../device.js';
import { LEAST_SHARERS } from '../device-lock.js';
import type { DeviceParts } from '../job-session.js';
import { metered } from '../metered.js';
import { LoadedProgram, type TimingRules } from './loaded-program.js';
import type { TrialTimeout } from './trial-timeout.js';

/** A hundred times what a span costs by itself: a few microseconds on the device's clock, tens on the wall's. */
const MIN_SPAN_MS = { timestamp: 0.5, 'wall-clock': 5 };
const EVICTION_MS = { hardware: 0.1, software: 20 };
/** From one result to the next call's submit, where a write to the store comes between. */
const ROUND_TRIP_MS = 4;
const MOST_SHARERS = { slowReadBacks: 16, otherwise: 4 };

/** Over all jobs, since a compile that one job gave up on may end during the next. */
let programs = 0;

export interface LoaderOptions {
  meter: Meter;
  signal: AbortSignal;
  /** Resolves once the device is at working speed. */
  warm: Promise<void>;
}

export interface TurnRequest {
  /** Work that is screened or timed waits for the working clock. */
  purpose: 'screened' | 'timed' | 'untimed';
  expected: OutputBlobs | undefined;
  /** Where the turn is one config's, its runs may alternate with another's. `runMs` is a guess at the time of one. */
  alternating?: { config: Runnable; runMs(): number };
}

/** Compiles one case's programs, and gives them the device in turn. */
export class ProgramLoader {
  readonly rules: TimingRules;
  private minSpanMs: number;

  constructor(
    { timing, allowsSharedSpans }: CaseSetup,
    private readonly device: DeviceParts,
    readonly scheduler: CompileScheduler,
    private readonly options: LoaderOptions,
  ) {
    const { info, guard, hangs, timer, pacer } = device;
    const { meter, signal } = options;
    this.minSpanMs = allowsSharedSpans ? Math.max(MIN_SPAN_MS[info.timer], leastSpanMs(timer)) : 0;
    const overheadMs = timing.cache === 'cold' ? EVICTION_MS[info.software ? 'software' : 'hardware'] : 0;
    const clock = systemClock(signal);
    this.rules = {
      timing,
      minSpanMs: () => this.minSpanMs,
      overheadMs,
      timer,
      pacer,
      guard,
      hangs,
      meter,
      clock,
      signal,
    };
  }

  /** The caller releases the program. */
  compile(config: Runnable, timeout: TrialTimeout, wishes?: CompileWishes): Promise<LoadedProgram> {
    // Configs that were timed in different ways would not compare, so one that cannot share a span stops all from it.
    if (!config.isRepeatable) this.minSpanMs = 0;
    const { meter } = this.options;
    const compileIn = async (caseRunner: CaseRunner): Promise<LoadedProgram> => {
      const id = programs++;
      const { runner } = caseRunner;
      const reply = runner
        .call('compile', { id, program: config.program })
        .catch((error) => Promise.reject(configsFault(error)));
      const { diagnostic, wasCached } = await metered(meter, 'compile', () =>
        timeout.spend(runner, 'compiling', reply),
      );
      if (!wasCached && !config.isInstrumented) meter.addCompile();
      const program = new LoadedProgram(caseRunner, id, timeout, this.rules);
      const complaint = diagnostic ?? config.unreadable;
      if (!complaint) return program;
      program.release();
      throw new CompileFault(complaint);
    };
    return this.scheduler.withCompiler(config.program, compileIn, wishes);
  }

  /** Gives a runner the device, with the case's data and the `expected` outputs there. */
  async takeTurn<T>(
    caseRunner: CaseRunner,
    { purpose, expected, alternating }: TurnRequest,
    work: () => Promise<T>,
  ): Promise<T> {
    const { meter, signal, warm } = this.options;
    try {
      await caseRunner.stageExpected(expected);
      await this.scheduler.upload(caseRunner);
      const askedMs = performance.now();
      if (purpose !== 'untimed') await warm;
      // Screening goes on while runners open, since it can look twice at what may have been interrupted.
      if (purpose === 'timed') await unlessAborted(this.device.pool.whenNoneOpens(), signal);
      return await this.device.lock.hold(
        async () => {
          meter.addPhase('wait', performance.now() - askedMs);
          signal.throwIfAborted();
          await caseRunner.upload();
          return work();
        },
        alternating && this.mayAlternate(alternating.config)
          ? { sharedWith: caseRunner.runner, sharers: () => this.sharersFor(alternating.runMs()) }
          : {},
      );
    } catch (error) {
      throw this.scheduler.retireIfOutOfMemory(caseRunner, configsFault(error));
    }
  }

  mayAlternate({ scratchBytes, program }: Runnable): boolean {
    const { strategy, coolDownPercent } = this.rules.timing;
    // Two configs that each fit in the device's memory might not together.
    const hasOwnMemory = scratchBytes > 0 || Object.keys(program.expected).length > 0;
    return strategy === 'auto' && coolDownPercent === 0 && !hasOwnMemory;
  }

  /** Enough to keep the device busy until a result is back. More slow runs would only make a job overrun its time. */
  private sharersFor(runMs: number): number {
    const { info, timer } = this.device;
    if (!overlapsBatches(info, timer)) return LEAST_SHARERS;
    const most = readsBackSlowly(timer) ? MOST_SHARERS.slowReadBacks : MOST_SHARERS.otherwise;
    return clamp(1 + Math.ceil(Math.max(timer.readBackMs, ROUND_TRIP_MS) / runMs), LEAST_SHARERS, most);
  }
}

/** Only a config's own data is produced after staging, so a fault in data is then the config's. */
function configsFault(error: unknown): unknown {
  return error instanceof InvalidJob ? new TrialFault('runtime-error', { message: error.message }) : error;
}
