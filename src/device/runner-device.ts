import type { DeviceInfo } from '../spec/results/device.js';
import { systemClock } from '../timing/clock.js';
import { ClockGuard, GPU_POLICY, type GuardPolicy, SOFTWARE_POLICY, WALL_CLOCK_POLICY } from '../timing/clock-guard.js';
import { EXACT_TIMER, sentinelError, type TimerTraits } from '../timing/coarse-timer.js';
import { range } from '../util/collections.js';
import type { Device, JobSession, Meter, RunnerDied } from './device.js';
import { DeviceLock } from './device-lock.js';
import { Filler } from './filler.js';
import { HangLimiter } from './hang-limiter.js';
import { type DeviceParts, RunnerJobSession } from './job-session.js';
import { Pacer } from './pacer.js';
import type { Runner } from './runners/runner.js';
import { RunnerPool } from './runners/runner-pool.js';

/** A phone or a laptop that has slowed from heat is given this long, and then taken as it is. */
const RESTS_MS = [2000, 5000, 15_000];

/** A browser's GPU also draws the screen, so it is disturbed more often, and each retake costs more. */
const BROWSER_RETAKES = 2;

export interface RunnerDeviceOptions {
  info: DeviceInfo;
  launch(): Promise<Runner>;
  /** How many runners may compile side by side. */
  runnerCount: number;
  /** What the runners' copies of a case's data may take together. */
  memoryBytes: number;
  /** Whether the operating system resets the GPU when a kernel hangs. */
  hasWatchdog: boolean;
  /** Removes the blobs that runners have written. */
  clearBlobs(): Promise<void>;
  /** Asked before each turn on the device. It throws where the device may not be used. */
  confirmOwnership?(): Promise<void>;
  onRunnerReplaced?(index: number, death: RunnerDied): void;
  /** Where it is not exact. */
  timer?: TimerTraits;
  /** With one, the device also rests where it slows under load. */
  pacer?: Pacer;
}

function policyFor({ info, timer = EXACT_TIMER, pacer }: RunnerDeviceOptions): GuardPolicy {
  const hardware = info.timer === 'timestamp' ? GPU_POLICY : WALL_CLOCK_POLICY;
  const policy = info.software ? SOFTWARE_POLICY : hardware;
  const tolerance = policy.tolerance + sentinelError(timer);
  if (!pacer || info.software) return { ...policy, tolerance };
  const cooling = { restsMs: RESTS_MS, rest: (ms: number) => pacer.rest(ms) };
  return { ...policy, tolerance, maxRetakes: BROWSER_RETAKES, cooling };
}

/** A device whose work is done by a pool of runners, which compile side by side and take turns on the GPU. */
export class RunnerDevice implements Device {
  readonly info: DeviceInfo;
  readonly runnerCount: number;
  private readonly parts: DeviceParts;

  /** Runners start as jobs need them, unless `prepare` is called. */
  constructor(options: RunnerDeviceOptions) {
    const { info, runnerCount, memoryBytes, clearBlobs, confirmOwnership = async () => {} } = options;
    const { timer = EXACT_TIMER, pacer = new Pacer() } = options;
    const pool = new RunnerPool(options.launch, options.onRunnerReplaced);
    const guard = new ClockGuard(policyFor(options), systemClock(), () => pool.isOpening);
    // The first runner to open goes to the compiles, rather than to the filler. A job meets a failure itself.
    pool.get(0).catch(() => {});
    const lock = new DeviceLock(confirmOwnership);
    const filler = new Filler({ info, pool, lock, guard, pacer, runnerCount, confirmOwnership });
    const hangs = new HangLimiter(options.hasWatchdog);
    this.info = info;
    this.runnerCount = runnerCount;
    this.parts = { info, runnerCount, memoryBytes, clearBlobs, pool, lock, guard, filler, hangs, timer, pacer };
  }

  /** Starts all runners, and teaches the guard the device's working speed, so that no job waits for either. */
  async prepare(): Promise<void> {
    const { pool, filler, runnerCount } = this.parts;
    await Promise.all([...range(runnerCount), filler.runnerIndex].map((index) => pool.get(index)));
    await filler.calibrate();
  }

  openJob(meter: Meter, signal: AbortSignal): JobSession {
    return new RunnerJobSession(this.parts, meter, signal);
  }

  /** Call it before the runners are ended. */
  close(): void {
    this.parts.pool.close();
  }
}
