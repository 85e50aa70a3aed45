import { TrialFault } from '../spec/faults.js';
import type { Notice } from '../spec/results/job.js';
import type { Clock } from '../timing/clock.js';
import { RunnerDied } from './device.js';

/** Windows resets a GPU that it cannot interrupt for 2 s. A runner that dies sooner has died of something else. */
const LEAST_HANG_MS = 1500;
/** Windows can stop the machine at the sixth reset in a minute. This allows three. */
const PAUSE_MS = 20_000;

export const MAX_HANGS = 3;
export const TOO_MANY_HANGS: Notice = {
  code: 'gpu-resets',
  message: `${MAX_HANGS} configs hung the GPU, and the system resets it each time, so no more were tried. Restrict them away, or make the problem smaller.`,
};

/** Keeps kernels that hang from resetting a desktop's GPU again and again. Without a watchdog it does nothing. */
export class HangLimiter {
  private hangs = 0;
  private lastHangMs = Number.NEGATIVE_INFINITY;

  constructor(readonly hasWatchdog: boolean) {}

  /** Over all jobs. */
  get count(): number {
    return this.hangs;
  }

  /** Runs a user's kernel. One that hangs is blamed at once, since a second try would be a second reset. */
  async watch<T>(run: () => Promise<T>, clock: Clock): Promise<T> {
    const startMs = clock.nowMs();
    try {
      return await run();
    } catch (error) {
      const wasReset = error instanceof RunnerDied && !error.wasKilled && clock.nowMs() - startMs >= LEAST_HANG_MS;
      const timedOut = error instanceof TrialFault && error.status === 'timeout';
      if (!this.hasWatchdog || !(wasReset || timedOut)) throw error;
      this.hangs++;
      this.lastHangMs = clock.nowMs();
      if (timedOut) throw error;
      const message = `The kernel ran so long that the system reset the GPU. Make the problem smaller. ${error.message}`;
      throw new TrialFault('device-lost', { message });
    }
  }

  /** Call it before a kernel that has not run yet. */
  async pause(clock: Clock): Promise<void> {
    const leftMs = this.lastHangMs + PAUSE_MS - clock.nowMs();
    if (leftMs > 0) await clock.sleep(leftMs);
  }
}
