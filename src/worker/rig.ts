import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { LoadPurpose } from '../runtime/protocol.js';
import type { DeviceInfo } from '../spec/results/device.js';
import { systemClock } from '../timing/clock.js';
import { ClockGuard, GPU_POLICY, SOFTWARE_POLICY, WALL_CLOCK_POLICY } from '../timing/clock-guard.js';
import { clamp, range } from '../util/collections.js';
import { DeviceLock, type Turn } from './device-lock.js';
import { type Runner, RunnerDied } from './runner.js';
import type { RunnerPool } from './runner-pool.js';

/** Dawn compiles on two threads in each process, however many pipelines it is asked for. */
export const COMPILES_PER_RUNNER = 2;
/** Past this, the device cannot time configs as fast as they are compiled. */
const MAX_RUNNERS = 12;

/** A worker's device: its runners, the lock that lets one of them on it at a time, and the clock guard. */
export class Rig {
  readonly guard: ClockGuard;
  /** Throws where the device may not be used. */
  beforeUse = async (): Promise<void> => {};
  private readonly lock = new DeviceLock();

  private constructor(
    readonly pool: RunnerPool,
    readonly device: DeviceInfo,
    readonly runnerCount: number,
  ) {
    const hardwarePolicy = device.timer === 'timestamp' ? GPU_POLICY : WALL_CLOCK_POLICY;
    this.guard = new ClockGuard(device.software ? SOFTWARE_POLICY : hardwarePolicy, systemClock());
  }

  static async open(pool: RunnerPool, { machine, runners }: { machine: string; runners?: number }): Promise<Rig> {
    const { info } = await pool.get(0);
    // A software adapter compiles while it holds the device, so more runners would only wait.
    const byCores = info.software ? 1 : clamp(Math.ceil(availableParallelism() / COMPILES_PER_RUNNER), 1, MAX_RUNNERS);
    const rig = new Rig(pool, { id: deviceId(machine, info.name), ...info }, runners ?? byCores);
    await Promise.all([...range(rig.runnerCount), rig.fillerSlot].map((slot) => pool.get(slot)));
    return rig;
  }

  /** Teaches the guard the device's working speed, so that a job need not wait for that. */
  async calibrate(): Promise<void> {
    for (const slot of range(this.runnerCount)) await this.load(slot, 'hold');
    await this.warmUp();
  }

  hold<T>(work: () => Promise<T>, turn?: Turn): Promise<T> {
    return this.lock.hold(() => this.beforeUse().then(work), turn);
  }

  /** Loads the device whenever nobody else wants it, until `stop`: an idle GPU drops its clock to a fifth. */
  keepBusy(stop: AbortSignal): { warm: Promise<void>; stopped: Promise<void> } {
    let boosted: Runner | undefined;
    const boost = async (): Promise<void> => {
      boosted = (await this.pool.get(this.fillerSlot)).runner;
      await unlessDied(boosted.call('boost'));
    };
    const warm = this.warmUp(stop, this.device.vendor === 'nvidia' ? boost : undefined);
    const filling = warm.then(async () => {
      while (!this.device.software && !stop.aborted) {
        // Outside the lock, since a runner that has to be replaced takes a second to start.
        await this.pool.get(this.fillerSlot);
        await this.hold(() => this.load(this.fillerSlot, 'hold'), { kind: 'filler' });
      }
    });
    // Whoever needs the device meets a failure through `warm`, or through its own calls.
    return { warm, stopped: filling.finally(() => boosted?.call('clear')).catch(() => {}) };
  }

  /** On a GPU the filler has a runner of its own, which is never held up by a job's data or shaders. */
  private get fillerSlot(): number {
    return this.device.software ? 0 : this.runnerCount;
  }

  /** Takes no lock: nothing is timed before it ends, and a pause for an upload would slow the clock's rise. */
  private async warmUp(stop?: AbortSignal, boost?: () => Promise<void>): Promise<void> {
    let wasLoaded = false;
    const load = (): Promise<number> => {
      stop?.throwIfAborted();
      wasLoaded = true;
      return this.load(this.fillerSlot, 'raise');
    };
    try {
      await this.guard.begin(load, boost);
    } finally {
      if (wasLoaded) await this.load(this.fillerSlot, 'hold');
    }
  }

  private async load(slot: number, purpose: LoadPurpose): Promise<number> {
    await this.beforeUse();
    const { runner } = await this.pool.get(slot);
    return (await unlessDied(runner.call('load', purpose))) ?? 0;
  }
}

/** The pool replaces a runner that has died. */
function unlessDied<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error) => (error instanceof RunnerDied ? undefined : Promise.reject(error)));
}

function deviceId(machine: string, name: string): string {
  const slug = name
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.slice(0, 4)
    .join('-');
  return `${slug}-${createHash('sha256').update(`${machine}\n${name}`).digest('hex').slice(0, 6)}`;
}
