import type { LoadPurpose } from '../runtime/protocol.js';
import type { DeviceInfo } from '../spec/results/device.js';
import type { ClockGuard } from '../timing/clock-guard.js';
import { range } from '../util/collections.js';
import { RunnerDied } from './device.js';
import type { DeviceLock } from './device-lock.js';
import type { Pacer } from './pacer.js';
import type { Runner } from './runners/runner.js';
import type { RunnerPool } from './runners/runner-pool.js';

/** NVIDIA's driver keeps its full clock for over a second after a device was opened. */
const BOOSTED_MS = 500;

interface FillerOptions {
  info: DeviceInfo;
  pool: RunnerPool;
  lock: DeviceLock;
  guard: ClockGuard;
  pacer: Pacer;
  runnerCount: number;
  confirmOwnership(): Promise<void>;
}

/** Loads the device whenever nobody else wants it: an idle GPU drops its clock to a fifth. */
export class Filler {
  /** On a GPU the filler has a runner of its own, which is never held up by a job's data or shaders. */
  readonly runnerIndex: number;

  constructor(private readonly options: FillerOptions) {
    this.runnerIndex = options.info.software ? 0 : options.runnerCount;
  }

  async calibrate(): Promise<void> {
    for (const index of range(this.options.runnerCount)) await this.load('hold', index);
    await this.warmUp();
  }

  /** `warm` resolves once the device is at working speed. */
  runUntil(stop: AbortSignal): { warm: Promise<void>; stopped: Promise<void> } {
    const { info, pool, lock, pacer } = this.options;
    let boosted: Runner | undefined;
    const boost = async (): Promise<void> => {
      const runner = await pool.get(this.runnerIndex);
      if (pool.msSinceOpening < BOOSTED_MS) return;
      boosted = runner;
      await unlessDied(runner.call('boost'));
    };
    const warm = this.warmUp(stop, info.vendor === 'nvidia' ? boost : undefined);
    const filling = warm.then(async () => {
      while (!info.software && !stop.aborted) {
        await pacer.whenUnpaused(stop);
        // Outside the lock, since a runner that has to be replaced takes a second to start.
        await pool.get(this.runnerIndex);
        await lock.hold(() => this.load('hold'), { kind: 'filler' });
      }
    });
    // Whoever needs the device meets a failure through `warm`, or through its own calls.
    return { warm, stopped: filling.finally(() => boosted?.call('clear')).catch(() => {}) };
  }

  /** Takes no lock: nothing is timed before it ends, and a pause for an upload would slow the clock's rise. */
  private async warmUp(stop?: AbortSignal, boost?: () => Promise<void>): Promise<void> {
    let wasLoaded = false;
    const load = (): Promise<number> => {
      stop?.throwIfAborted();
      wasLoaded = true;
      return this.options.pacer.undisturbed(() => this.load('raise'), stop);
    };
    // The guard goes by time, which a runner's start must not use up.
    await this.options.pool.get(this.runnerIndex);
    try {
      await this.options.guard.begin(load, boost);
    } finally {
      if (wasLoaded) await this.load('hold');
    }
  }

  private async load(purpose: LoadPurpose, index = this.runnerIndex): Promise<number> {
    await this.options.confirmOwnership();
    const runner = await this.options.pool.get(index);
    return (await unlessDied(runner.call('load', purpose))) ?? 0;
  }
}

/** The pool replaces a runner that has died. */
function unlessDied<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error) => (error instanceof RunnerDied ? undefined : Promise.reject(error)));
}
