import type { Wait } from '../../../runtime/host.js';

const POLL_MS = 1;
/** How long a sleep of `POLL_MS` can last. Windows wakes a sleeper only at its next timer tick. */
const SLEEP_MS = process.platform === 'win32' ? 15.6 : POLL_MS;
/** After this many sleeps' time, one more sleep's delay in noticing the end of a run is no longer worth a core. */
const SPUN_SLEEPS = 8;
/** A wall clock counts the delay as the kernel's own time. */
const SPUN_SLEEPS_WHEN_TIMED = 200;

type Poll = () => void;

/**
 * While anything is pending, Dawn polls through the global setImmediate, which takes a whole core from the compilers
 * or from a software adapter. Put `schedule` in its place, and Dawn sleeps between polls unless a wait is urgent.
 */
export class Polling {
  private readonly spin = globalThis.setImmediate;
  private readonly spinMs: Record<Wait, number>;
  /** Waits overlap, and end in any order. */
  private readonly urgent = new Set<{ untilMs: number }>();
  private sleeping: { timer: NodeJS.Timeout; poll: Poll } | undefined;

  constructor(sleepMs = SLEEP_MS) {
    const batch = SPUN_SLEEPS * sleepMs;
    this.spinMs = {
      batch,
      // A load lasts 3 ms. With a long sleep after each, the GPU would be idle most of the time and drop its clock.
      load: sleepMs > POLL_MS ? batch : 0,
      'wall-clock': SPUN_SLEEPS_WHEN_TIMED * sleepMs,
      transfer: Number.POSITIVE_INFINITY,
    };
  }

  schedule(poll: Poll): void {
    const nowMs = performance.now();
    for (const { untilMs } of this.urgent) if (nowMs < untilMs) return void this.spin.call(undefined, poll);
    const wake = (): void => {
      this.sleeping = undefined;
      poll();
    };
    this.sleeping = { timer: setTimeout(wake, POLL_MS), poll: wake };
  }

  /** Polls without sleeping while `work` runs, for as long as that kind of wait is worth it. */
  async during<T>(wait: Wait, work: () => Promise<T>): Promise<T> {
    const { sleeping } = this;
    const ms = this.spinMs[wait];
    const urgency = { untilMs: performance.now() + ms };
    this.urgent.add(urgency);
    if (sleeping && ms > 0) {
      clearTimeout(sleeping.timer);
      this.sleeping = undefined;
      this.schedule(sleeping.poll);
    }
    try {
      return await work();
    } finally {
      this.urgent.delete(urgency);
    }
  }
}
