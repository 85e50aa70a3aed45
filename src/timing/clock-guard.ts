import { TrialFault } from '../spec/faults.js';
import type { Clock } from './clock.js';
import { median, minimum } from './statistics.js';

/** Timed spans, with the sentinel kernel's time before and after them. */
export interface Batch {
  spansMs: number[];
  sentinelsMs: number[];
  /** What each span holds beside its runs, where a request `preparesEachRun`. */
  overheadMs?: number;
}

type Taken = Omit<Batch, 'sentinelsMs'>;

/** Loads the device for a moment, and gives the sentinel's time at the end of it. */
export type Load = () => Promise<number>;

export interface GuardPolicy {
  /** How much slower than its reference the sentinel may be. */
  tolerance: number;
  maxRetakes: number;
  /** How long to load a device whose working speed is not yet known. A slow clock looks stable, so this goes by time. */
  warmUpMs: number;
  /** How long to load a slow device before taking its speed for the new normal. */
  patienceMs: number;
  /** A span that is longer than it should be by this much has been interrupted. Unset where times scatter as much. */
  interruptionMs?: number;
  /** A device that load does not bring back to speed may be hot. It rests for each of these in turn, until it is back. */
  cooling?: { restsMs: readonly number[]; rest(ms: number): Promise<void> };
}

/** An idle H100 needs about 350 ms of load to reach its full clock, where the sentinel repeats to within 1 %. */
export const GPU_POLICY: GuardPolicy = {
  tolerance: 0.04,
  maxRetakes: 5,
  warmUpMs: 700,
  patienceMs: 1500,
  interruptionMs: 0.3,
};
/** The wall clock scatters far more than timestamps do, but an idle GPU is slow by whole factors. */
export const WALL_CLOCK_POLICY: GuardPolicy = {
  ...GPU_POLICY,
  tolerance: 0.5,
  maxRetakes: 3,
  interruptionMs: undefined,
};
/** A CPU has no slow clock to load away. Its sentinel shows when other work took its cores. */
export const SOFTWARE_POLICY: GuardPolicy = { tolerance: 1, maxRetakes: 2, warmUpMs: 50, patienceMs: 0 };

const READINGS_FOR_REFERENCE = 9;
/** A boosted device is at its full clock from the first reading, so this is only the time for a reference. */
const BOOSTED_WARM_UP_MS = 40;
/** A first run, on the caches that another process left, was up to 28 % slow on an H100. */
const INTERRUPTED_RATIO = 1.35;
/** A device is taken for hot where it stays this much slower under load. */
const HOT_RATIO = 1.15;
/** A job rests for no longer than this and the time that it has worked. */
const REST_ALLOWANCE_MS = 20_000;

/** What the guard saw during one job. */
export interface DriftReport {
  retakes: number;
  /** The device changed its speed for good, so earlier and later times do not compare. */
  shifted: boolean;
  /** Spans that had an earlier time of their own to be compared with, and those that other work had lengthened. */
  comparisons: number;
  interruptions: number;
  /** Batches whose spans could not be made long enough for a coarse timer. */
  tooShort?: number;
}

export function emptyReport(): DriftReport {
  return { retakes: 0, shifted: false, comparisons: 0, interruptions: 0 };
}

/** Knows how long a fixed sentinel kernel takes at working speed, and refuses samples taken at any other. */
export class ClockGuard {
  report = emptyReport();
  private referenceMs: number | undefined;
  private hasAccepted = false;
  private job = { startMs: 0, restedMs: 0 };
  private settling: Promise<void> | undefined;

  /** While it `expectsInterruptions`, those are wgtune's own doing, and say nothing of other users of the device. */
  constructor(
    private readonly policy: GuardPolicy,
    private readonly clock: Clock,
    readonly expectsInterruptions: () => boolean = () => false,
  ) {}

  /** Forgets what it saw during the last job. */
  startReport(): void {
    this.report = emptyReport();
    this.hasAccepted = false;
    this.job = { startMs: this.clock.nowMs(), restedMs: 0 };
  }

  /** Brings the device to working speed for a new job. `boost` takes it there at once, where a driver has a way. */
  async begin(load: Load, boost?: () => Promise<void>): Promise<void> {
    this.startReport();
    if (!boost) return this.settle(load);
    if (this.referenceMs !== undefined && this.isAtSpeed(await load())) return;
    await boost();
    await this.settle(load, BOOSTED_WARM_UP_MS);
  }

  get seesInterruptions(): boolean {
    return this.policy.interruptionMs !== undefined;
  }

  /** Takes note of a span, and of the least that the same work has taken. */
  compare(spanMs: number, leastMs: number): void {
    if (this.expectsInterruptions()) return;
    this.report.comparisons++;
    if (this.isInterrupted(spanMs, leastMs)) this.report.interruptions++;
  }

  /** How slow the device was around a batch. Undefined where it was at working speed. */
  slowdown({ sentinelsMs }: Batch): number | undefined {
    const readings = sentinelsMs.filter((ms) => ms > 0);
    if (readings.length === 0 || this.referenceMs === undefined) return undefined;
    const ratio = Math.max(...readings) / this.referenceMs;
    const isInterrupted = this.isInterrupted(Math.max(...readings), Math.min(...readings));
    if (isInterrupted && !this.expectsInterruptions()) this.report.interruptions++;
    if (ratio > 1 + this.policy.tolerance) return ratio;
    if (readings.length > 1 && ratio < 1 / (1 + this.policy.tolerance)) this.rebase(Math.max(...readings));
    this.hasAccepted = true;
    return undefined;
  }

  /** Takes a batch again while it is drifted or has no usable time. Spans that are not positive are left out. */
  async take(run: () => Promise<Batch>, load: Load): Promise<Taken & { slowdown?: number }> {
    let leastDrifted: (Taken & { slowdown: number }) | undefined;
    for (let attempt = 0; attempt <= this.policy.maxRetakes; attempt++) {
      if (attempt > 0) {
        this.report.retakes++;
        await this.settleOnce(load);
      }
      const batch = await run();
      const spansMs = batch.spansMs.filter((ms) => ms > 0 && Number.isFinite(ms));
      if (spansMs.length === 0) continue;
      const slowdown = this.slowdown(batch);
      const { overheadMs } = batch;
      if (slowdown === undefined) return { spansMs, overheadMs };
      if (!leastDrifted || slowdown < leastDrifted.slowdown) leastDrifted = { spansMs, overheadMs, slowdown };
    }
    if (leastDrifted) return leastDrifted;
    throw new TrialFault('runtime-error', { message: "The device's timer gave no positive time for this config." });
  }

  /** Loads the device until it is back at working speed, or has shown that it will not be. */
  async settle(load: Load, warmUpMs = this.policy.warmUpMs): Promise<void> {
    const { patienceMs, cooling } = this.policy;
    const isKnown = this.referenceMs !== undefined;
    let readings = await this.slowReadings(load, isKnown ? patienceMs : warmUpMs);
    for (const restMs of (isKnown && cooling?.restsMs) || []) {
      if (!this.shouldRest(readings, restMs)) break;
      this.job.restedMs += restMs;
      await cooling?.rest(restMs);
      readings = await this.slowReadings(load, warmUpMs);
    }
    if (readings.length === 0) return;
    this.rebase(patienceMs > 0 ? median(readings.slice(-READINGS_FOR_REFERENCE)) : minimum(readings));
  }

  /** A device that is only shared or unsteady gains nothing from rests, so they may not take over a job. */
  private shouldRest(slowReadings: number[], restMs: number): boolean {
    const { startMs, restedMs } = this.job;
    const workedMs = this.clock.nowMs() - startMs - restedMs;
    const isHot = slowReadings.length > 0 && minimum(slowReadings) > (this.referenceMs ?? 0) * HOT_RATIO;
    return isHot && restedMs + restMs <= REST_ALLOWANCE_MS + workedMs;
  }

  /** Batches that are in flight together share one rest. */
  private settleOnce(load: Load): Promise<void> {
    if (!this.policy.cooling) return this.settle(load);
    this.settling ??= this.settle(load).finally(() => {
      this.settling = undefined;
    });
    return this.settling;
  }

  /** None where the device came to speed in that time. */
  private async slowReadings(load: Load, durationMs: number): Promise<number[]> {
    const readings: number[] = [];
    for (const endMs = this.clock.nowMs() + durationMs; this.clock.nowMs() < endMs; ) {
      const readingMs = await load();
      if (this.isAtSpeed(readingMs)) return [];
      if (readingMs > 0) readings.push(readingMs);
    }
    return readings;
  }

  private isAtSpeed(readingMs: number): boolean {
    return readingMs > 0 && readingMs <= (this.referenceMs ?? 0) * (1 + this.policy.tolerance);
  }

  private isInterrupted(spanMs: number, leastMs: number): boolean {
    const { interruptionMs = Number.POSITIVE_INFINITY } = this.policy;
    return spanMs > Math.max(leastMs + interruptionMs, leastMs * INTERRUPTED_RATIO);
  }

  private rebase(referenceMs: number): void {
    this.referenceMs = referenceMs;
    if (this.hasAccepted) this.report.shifted = true;
  }
}
