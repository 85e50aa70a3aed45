import type { DeviceInfo } from '../spec/results/device.js';
import { clamp } from '../util/collections.js';
import { median } from './statistics.js';

/** What a runtime has found out about its timer. */
export interface TimerTraits {
  /** Times are rounded to this. For the wall clock, it is also how late the end of a run may be noticed. */
  stepMs: number;
  /** How long the result of no work at all takes to come back. */
  readBackMs: number;
}

/** Dawn's own timer, as wgtune sets it up. */
export const EXACT_TIMER: TimerTraits = { stepMs: 0, readBackMs: 0 };

/** Rounding moves a span by less than one step, and by 0.4 of one in the root mean square. */
const STEPS = { span: 64, sentinel: 32, trusted: 32, screening: 16 };
/** A step under this is lost in what starting a pass costs. */
const NEGLIGIBLE_STEP_MS = 0.002;
/** Firefox looks for finished work only every 100 ms. */
export const SLOW_READ_BACK_MS = 20;
/** Keeps one submit far below a phone's watchdog, whatever the timer. */
const MAX_SPAN_MS = 50;
/** Each batch pays for two. Past this, the guard's tolerance grows instead. */
const MAX_SENTINEL_MS = 12;
export const MAX_STRETCHED_RUNS = 4096;
/** What putting the inputs back is taken to cost until it is known. Emptying a phone's caches takes about this. */
const FIRST_OVERHEAD_MS = 6;
/** A span is taken again only where it can have so many times the runs. */
const WORTHWHILE_GROWTH = 1.5;

export function isCoarse({ stepMs }: TimerTraits): boolean {
  return stepMs > NEGLIGIBLE_STEP_MS;
}

export function readsBackSlowly({ readBackMs }: TimerTraits): boolean {
  return readBackMs > SLOW_READ_BACK_MS;
}

/**
 * Whether a batch is queued while the last one's times are still on their way. A wall clock would count the one in the
 * other, and on a software adapter the queueing takes a core from the kernel that is being timed.
 */
export function overlapsBatches(
  { timer, software }: Pick<DeviceInfo, 'timer' | 'software'>,
  traits: TimerTraits,
): boolean {
  return timer === 'timestamp' && (!software || readsBackSlowly(traits));
}

/** How long a span of this kind must be for the step not to matter, as far as one submit allows. */
export function leastSpanMs(timer: TimerTraits, kind: keyof typeof STEPS = 'span'): number {
  const mostMs = kind === 'sentinel' ? MAX_SENTINEL_MS : MAX_SPAN_MS;
  return isCoarse(timer) ? Math.min(mostMs, timer.stepMs * STEPS[kind]) : 0;
}

/** The share by which rounding alone can part two readings of the sentinel. */
export function sentinelError(timer: TimerTraits): number {
  return isCoarse(timer) ? (2 * timer.stepMs) / leastSpanMs(timer, 'sentinel') : 0;
}

/** The largest step of which all these spans, in whole nanoseconds, are multiples. 0 where none is above 0. */
export function commonStepMs(spansMs: readonly number[]): number {
  const divisor = (left: number, right: number): number => (right === 0 ? left : divisor(right, left % right));
  return spansMs.map((ms) => Math.max(0, Math.round(ms * 1e6))).reduce(divisor, 0) / 1e6;
}

export interface StretchedBatch {
  spansMs: number[];
  /** What each span holds beside its runs, where the inputs were put back between them. */
  overheadMs?: number;
}

export interface StretchOptions {
  timer: TimerTraits;
  /** A time of one run, however rough. */
  runMs: number;
  /** Whether that time is from spans that were long enough. */
  isMeasured?: boolean;
  /** Whether a run needs its inputs put back, or the caches emptied, after another. */
  needsPreparing: boolean;
  maxBatchMs: number;
  onTooShort(): void;
}

/** Times one config on a coarse timer: puts more runs in each span than were asked for, and scales the time down. */
export class SpanStretcher {
  private runMs: number;
  /** How much longer than `runMs` a run may be. */
  private doubtMs: number;
  private overheadMs: number;

  constructor(private readonly options: StretchOptions) {
    const { runMs, isMeasured, timer } = options;
    this.runMs = isMeasured ? runMs : Math.max(runMs, timer.stepMs / 4);
    this.doubtMs = isMeasured ? 0 : timer.stepMs;
    this.overheadMs = options.needsPreparing ? FIRST_OVERHEAD_MS : 0;
  }

  /** Gives between one and `slots` times of `runs` runs. */
  async take(
    slots: number,
    runs: number,
    queue: (slots: number, runsPerSlot: number) => Promise<StretchedBatch>,
  ): Promise<number[]> {
    const { timer, maxBatchMs, onTooShort } = this.options;
    for (;;) {
      const stretched = this.runsFor(runs);
      const fitting = Math.floor(maxBatchMs / (stretched * this.longestRunMs));
      const { spansMs, overheadMs = 0 } = await queue(clamp(fitting, 1, slots), stretched);
      // A span that the timer did not see is not thereby infinitely fast.
      const netMs = spansMs.map((ms) => Math.max(ms - overheadMs, timer.stepMs / 2));
      const typicalMs = median(netMs);
      this.runMs = Math.max(typicalMs, timer.stepMs) / stretched;
      this.doubtMs = 0;
      if (stretched > 1) this.overheadMs = overheadMs / stretched;
      if (this.runsFor(runs) >= stretched * WORTHWHILE_GROWTH) continue;
      if (typicalMs < timer.stepMs * STEPS.trusted) onTooShort();
      return netMs.map((ms) => (ms * runs) / stretched);
    }
  }

  private get longestRunMs(): number {
    return this.runMs + this.doubtMs + this.overheadMs;
  }

  private runsFor(asked: number): number {
    const wanted = Math.ceil(leastSpanMs(this.options.timer) / this.runMs);
    const affordable = Math.floor(MAX_SPAN_MS / this.longestRunMs);
    return Math.max(asked, Math.min(wanted, affordable, MAX_STRETCHED_RUNS));
  }
}
