const TICK_MS = 250;
/** A tick that comes later than this was held up: the process was frozen, or waited for SQLite's lock. */
const MOST_COUNTED_MS = 2 * TICK_MS;

/** Calls `expire` once this process has been running for `ms`. A runner is not to blame for its stalls. */
export class Countdown {
  private countedMs = 0;
  private lastMs = performance.now();
  private timer: NodeJS.Timeout;

  constructor(
    private readonly ms: number,
    private readonly expire: () => void,
  ) {
    this.timer = this.nextTick();
  }

  /** Gives the time that was counted. */
  stop(): number {
    clearTimeout(this.timer);
    return this.count();
  }

  private nextTick(): NodeJS.Timeout {
    const tick = (): void => {
      if (this.count() >= this.ms) this.expire();
      else this.timer = this.nextTick();
    };
    return setTimeout(tick, Math.min(TICK_MS, this.ms - this.countedMs));
  }

  private count(): number {
    const nowMs = performance.now();
    this.countedMs += Math.min(nowMs - this.lastMs, MOST_COUNTED_MS);
    this.lastMs = nowMs;
    return this.countedMs;
  }
}
