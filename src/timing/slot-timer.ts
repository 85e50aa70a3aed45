import type { TimerTotal } from '../spec/results/job.js';
import { sum } from '../util/collections.js';
import type { Clock } from './clock.js';
import type { TimeOne } from './loop.js';

/** Device time, added up by timer name. */
export class TimerPool {
  constructor(readonly totals: Record<string, TimerTotal> = {}) {}

  add(name: string, ms: number, runs: number): void {
    const total = this.totals[name] ?? { ms: 0, runs: 0 };
    this.totals[name] = { ms: total.ms + ms, runs: total.runs + runs };
  }
}

/** Queues up to `slots` timed spans of `runsPerSlot` runs, waits once, and gives each span's time. At least one. */
export type QueueSlots = (slots: number, runsPerSlot: number) => Promise<number[]>;

export interface SlotTimerOptions {
  pool: Pick<TimerPool, 'add'>;
  coolDownPercent: number;
  clock: Clock;
}

/** A named timer with start and stop slots on the device's own clock. */
export class SlotTimer {
  constructor(
    private readonly name: string,
    private readonly queueSlots: QueueSlots,
    private readonly options: SlotTimerOptions,
  ) {}

  /** The time of one run, in each of `slots` spans. */
  async take(slots: number, runsPerSlot = 1): Promise<number[]> {
    const samplesMs: number[] = [];
    while (samplesMs.length < slots) samplesMs.push(...(await this.batch(slots - samplesMs.length, runsPerSlot)));
    return samplesMs;
  }

  /** For a loop that will take at least `certain` samples: those are queued back to back, and the rest one by one. */
  oneByOne(certain: number): TimeOne {
    const waiting: number[] = [];
    let taken = 0;
    return async () => {
      if (waiting.length === 0) waiting.push(...(await this.batch(Math.max(1, certain - taken), 1)));
      taken++;
      return waiting.shift() as number;
    };
  }

  private async batch(slots: number, runsPerSlot: number): Promise<number[]> {
    const { pool, coolDownPercent, clock } = this.options;
    const spansMs = await this.queueSlots(slots, runsPerSlot);
    const batchMs = sum(spansMs);
    pool.add(this.name, batchMs, spansMs.length * runsPerSlot);
    if (coolDownPercent > 0) await clock.sleep((batchMs * coolDownPercent) / 100);
    return spansMs.map((spanMs) => spanMs / runsPerSlot);
  }
}
