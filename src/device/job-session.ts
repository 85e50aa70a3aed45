import type { DeviceInfo } from '../spec/results/device.js';
import type { Notice } from '../spec/results/job.js';
import type { ClockGuard, DriftReport } from '../timing/clock-guard.js';
import type { TimerTraits } from '../timing/coarse-timer.js';
import { RunnerCaseSession } from './case-session.js';
import { ShaderLocations } from './compiling/shader-locations.js';
import type { CaseSession, CaseSetup, JobSession, Meter } from './device.js';
import type { DeviceLock } from './device-lock.js';
import type { Filler } from './filler.js';
import { type HangLimiter, MAX_HANGS, TOO_MANY_HANGS } from './hang-limiter.js';
import type { Pacer } from './pacer.js';
import type { Runner } from './runners/runner.js';
import type { RunnerPool } from './runners/runner-pool.js';

/** What lasts from one job to the next. */
export interface DeviceParts {
  info: DeviceInfo;
  runnerCount: number;
  memoryBytes: number;
  /** Removes the blobs that runners have written. */
  clearBlobs(): Promise<void>;
  pool: RunnerPool;
  lock: DeviceLock;
  guard: ClockGuard;
  filler: Filler;
  hangs: HangLimiter;
  timer: TimerTraits;
  pacer: Pacer;
}

export class RunnerJobSession implements JobSession {
  private readonly warm: Promise<void>;
  private readonly fillerStopped: Promise<void>;
  private readonly shaders: ShaderLocations;
  private readonly usedRunners = new Set<Runner>();
  private readonly closing = new AbortController();
  private readonly earlierHangs: number;

  constructor(
    private readonly device: DeviceParts,
    private readonly meter: Meter,
    private readonly signal: AbortSignal,
  ) {
    this.shaders = new ShaderLocations(device.runnerCount);
    this.earlierHangs = device.hangs.count;
    device.guard.startReport();
    signal.addEventListener('abort', () => this.closing.abort(signal.reason), { signal: this.closing.signal });
    this.closing.signal.addEventListener('abort', () => device.pacer.endRest());
    ({ warm: this.warm, stopped: this.fillerStopped } = device.filler.runUntil(this.closing.signal));
  }

  get drift(): DriftReport {
    return this.device.guard.report;
  }

  get seesInterruptions(): boolean {
    return this.device.guard.seesInterruptions;
  }

  get refusal(): Notice | undefined {
    return this.device.hangs.count - this.earlierHangs >= MAX_HANGS ? TOO_MANY_HANGS : undefined;
  }

  async openCase(setup: CaseSetup): Promise<CaseSession> {
    const { device, meter, signal, warm, shaders } = this;
    signal.throwIfAborted();
    return new RunnerCaseSession(setup, device, {
      meter,
      signal,
      warm,
      shaders,
      refusesNewConfigs: () => this.refusal !== undefined,
      onUse: (runner) => this.usedRunners.add(runner),
      freeData: async () => {
        if (setup.hasSiblings) await this.tellRunners('unload');
        await device.clearBlobs();
      },
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.fillerStopped;
    await this.tellRunners('clear');
  }

  private async tellRunners(method: 'unload' | 'clear'): Promise<void> {
    const { usedRunners } = this;
    await Promise.all([...usedRunners].map((runner) => runner.call(method).catch(() => usedRunners.delete(runner))));
  }
}
