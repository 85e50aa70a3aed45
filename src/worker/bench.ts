import type { CasePlan } from '../plan/job/case-plan.js';
import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import type { Diagnostic, OutputFiles } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import type { DeviceInfo } from '../spec/results/device.js';
import { type Clock, systemClock } from '../timing/clock.js';
import type { ClockGuard } from '../timing/clock-guard.js';
import type { Allowance } from './allowance.js';
import type { Ledger } from './ledger.js';
import { LoadedProgram, type TimingRules } from './loaded-program.js';
import type { Shift } from './shift.js';
import type { Station } from './station.js';
import { type CompileWishes, Stations } from './stations.js';

/** A hundred times what a span costs by itself: a few microseconds on the device's clock, tens on the wall's. */
const MIN_SPAN_MS = { timestamp: 0.5, 'wall-clock': 5 };

const EVICTION_MS = { hardware: 0.1, software: 20 };

/** A compile that nobody wants still holds a thread, which the finals or the next job need. Most end within this. */
const UNWANTED_COMPILE_MS = 500;

/** Over all jobs, since a compile that one job gave up on may end during the next. */
let programs = 0;

export interface BenchOptions {
  memoryBytes: number;
  job: Ledger;
  signal: AbortSignal;
}

/** A rig, set up for one case: compiles its programs, and gives them the device in turn. */
export class Bench {
  readonly device: DeviceInfo;
  readonly clock: Clock;
  readonly guard: ClockGuard;
  readonly stations: Stations;
  /** What outputs without `expect` are compared with. */
  expected: OutputFiles | undefined;
  private readonly rules: TimingRules;

  constructor(
    private readonly shift: Shift,
    plan: CasePlan,
    private readonly options: BenchOptions,
  ) {
    const { rig } = shift;
    const { signal, job, memoryBytes } = options;
    const { timers: pool, phases } = job;
    this.device = rig.device;
    this.guard = rig.guard;
    this.clock = systemClock(signal);
    this.stations = new Stations(shift, {
      dataset: plan.dataset,
      mostUseful: plan.plannedTrials,
      memoryBytes,
      phases,
      signal,
    });
    const { timing } = plan.spec;
    const minSpanMs = plan.allowsSharedSpans ? MIN_SPAN_MS[rig.device.timer] : 0;
    const overheadMs = timing.cache === 'cold' ? EVICTION_MS[rig.device.software ? 'software' : 'hardware'] : 0;
    this.rules = { timing, minSpanMs, overheadMs, guard: rig.guard, pool, clock: this.clock, signal };
  }

  get sharesSpans(): boolean {
    return this.rules.minSpanMs > 0;
  }

  /** The caller releases the program. */
  compile(plan: ConfigPlan, allowance: Allowance, wishes?: CompileWishes): Promise<LoadedProgram> {
    // Configs that were timed in different ways would not compare, so one that cannot share a span stops all from it.
    if (!plan.isRepeatable) this.rules.minSpanMs = 0;
    return this.stations.withCompiler(
      plan.program.code,
      async (station) => {
        const id = programs++;
        const { job } = this.options;
        const { runner } = station;
        const reply = runner
          .call('compile', { id, program: plan.program })
          .catch((error) => Promise.reject(configsFault(error)));
        const limit = (): void => runner.killUnless(reply, UNWANTED_COMPILE_MS);
        wishes?.unwanted?.addEventListener('abort', limit);
        const { diagnostic, wasCached } = await job.phases
          .time('compile', () => allowance.spend(runner, 'compiling', reply))
          .finally(() => wishes?.unwanted?.removeEventListener('abort', limit));
        if (!wasCached) job.compiles++;
        const program = new LoadedProgram(station, id, allowance, this.rules);
        const complaint = diagnostic ?? plan.unreadable;
        if (!complaint) return program;
        program.release();
        throw compileError(plan, complaint);
      },
      wishes,
    );
  }

  /**
   * Gives a station the device, with all its data there. Work that is timed also waits for the working clock. The runs of
   * one that is only screened may alternate with another's.
   */
  async hold<T>(station: Station, purpose: 'screened' | 'timed' | 'untimed', work: () => Promise<T>): Promise<T> {
    const { job, signal } = this.options;
    try {
      await station.stageExpected(this.expected);
      await this.stations.upload(station);
      const askedMs = performance.now();
      if (purpose !== 'untimed') await this.shift.warm;
      return await this.shift.rig.hold(
        async () => {
          job.phases.add('wait', performance.now() - askedMs);
          signal.throwIfAborted();
          await station.upload();
          return work();
        },
        { sharedWith: purpose === 'screened' ? station.runner : undefined },
      );
    } catch (error) {
      throw this.stations.shed(station, configsFault(error));
    }
  }

  close(): void {
    this.stations.close();
  }
}

/** Only a config's own data is produced after staging, so a fault in data is then the config's. */
function configsFault(error: unknown): unknown {
  return error instanceof InvalidJob ? new TrialFault('runtime-error', { message: error.message }) : error;
}

function compileError({ code, entryPointOffset }: ConfigPlan, { message, offset }: Diagnostic): TrialFault {
  return new TrialFault('compile-error', { message, ...code.placeOf(offset ?? entryPointOffset) });
}
