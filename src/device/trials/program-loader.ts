import type { OutputBlobs } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { InvalidJob } from '../../spec/invalid.js';
import { systemClock } from '../../timing/clock.js';
import { leastSpanMs } from '../../timing/coarse-timer.js';
import { unlessAborted } from '../../util/promises.js';
import type { CaseRunner } from '../compiling/case-runner.js';
import type { CompileScheduler, CompileWishes } from '../compiling/compile-scheduler.js';
import { type CaseSetup, CompileFault, type Meter, type Runnable } from '../device.js';
import type { DeviceParts } from '../job-session.js';
import { metered } from '../metered.js';
import { LoadedProgram, type TimingRules } from './loaded-program.js';
import type { TrialTimeout } from './trial-timeout.js';

/** A hundred times what a span costs by itself: a few microseconds on the device's clock, tens on the wall's. */
const MIN_SPAN_MS = { timestamp: 0.5, 'wall-clock': 5 };
const EVICTION_MS = { hardware: 0.1, software: 20 };

/** Over all jobs, since a compile that one job gave up on may end during the next. */
let programs = 0;

export interface LoaderOptions {
  meter: Meter;
  signal: AbortSignal;
  /** Resolves once the device is at working speed. */
  warm: Promise<void>;
}

/** Work that is timed waits for the working clock. The runs of one that is only screened may alternate with another's. */
export type TurnPurpose = 'screened' | 'timed' | 'untimed';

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
    { purpose, expected }: { purpose: TurnPurpose; expected: OutputBlobs | undefined },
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
        { sharedWith: purpose === 'screened' ? caseRunner.runner : undefined },
      );
    } catch (error) {
      throw this.scheduler.retireIfOutOfMemory(caseRunner, configsFault(error));
    }
  }
}

/** Only a config's own data is produced after staging, so a fault in data is then the config's. */
function configsFault(error: unknown): unknown {
  return error instanceof InvalidJob ? new TrialFault('runtime-error', { message: error.message }) : error;
}
