import type { HaltSpec } from '../spec/job/stopping-rules.js';
import type { Clock } from './clock.js';
import { type LoopResult, sampleUntil, type TimeOne } from './loop.js';

/** Minimums beat maximums. */
export function goesOn(halt: HaltSpec, runs: number, seconds: number): boolean {
  return runs < halt.minRuns || seconds < halt.minSeconds || (runs < halt.maxRuns && seconds < halt.maxSeconds);
}

export function describeHalt({ minRuns, maxRuns, minSeconds, maxSeconds }: HaltSpec): string {
  return `${minRuns} to ${maxRuns} runs, ${minSeconds} to ${maxSeconds} s`;
}

export function describePosition(halt: HaltSpec, runs: number, seconds: number): string {
  return `${runs} runs in ${seconds.toFixed(2)} s, of ${describeHalt(halt)}`;
}

/** A valid halt always goes on at 0 runs and 0 seconds, so the first sample needs no test. */
export function runUntilHalt(timeOne: TimeOne, halt: HaltSpec, clock: Clock): Promise<LoopResult> {
  const startMs = clock.nowMs();
  return sampleUntil(timeOne, ({ length }) =>
    goesOn(halt, length, (clock.nowMs() - startMs) / 1000) ? 'go-on' : 'converged',
  );
}
