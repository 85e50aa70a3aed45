import { clamp } from '../util/collections.js';
import { EXACT_TIMER, isCoarse, MAX_STRETCHED_RUNS, type TimerTraits } from './coarse-timer.js';
import type { LoopResult } from './loop.js';
import type { SlotTimer } from './slot-timer.js';

/** A checked config that holds the device, as the timing rules see it. */
export interface Subject {
  timer(name: 'warm-up' | 'sample' | 'finals'): SlotTimer;
  /** Shorter runs should share a timed span. 0 where they may not. */
  minSpanMs: number;
  /** About how long the untimed work before each span takes, where that is more than putting inputs back. */
  overheadMs?: number;
  /** The device's timer, where it is not known to be exact. */
  traits?: TimerTraits;
}

export interface Measurement extends LoopResult {
  dropped?: boolean;
  runsPerSample?: number;
}

/** Sampling aims to know a time to within the first share. A time that stays less certain than the second is noisy. */
export const TARGET_UNCERTAINTY = 0.01;
export const NOISY_UNCERTAINTY = 0.02;

const MAX_RUNS_PER_SPAN = 128;

/** How many runs make a span long enough that its fixed cost, a few microseconds, does not show. */
export function runsPerSpan({ minSpanMs, traits = EXACT_TIMER }: Subject, runMs: number): number {
  return clamp(Math.ceil(minSpanMs / runMs), 1, isCoarse(traits) ? MAX_STRETCHED_RUNS : MAX_RUNS_PER_SPAN);
}
