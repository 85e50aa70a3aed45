import { type Static, Type } from '@sinclair/typebox';
import { checkAll } from '../spec/invalid.js';
import { LIMITS } from '../spec/limits.js';
import { Closed } from '../spec/schema.js';
import type { Clock } from './clock.js';
import { type LoopResult, sampleUntil, type TimeOne } from './loop.js';
import { Count, checkOrder, type StoppingRule } from './rule.js';

export const HaltSpec = Closed({
  minRuns: Count(0, 'Go on until this many runs, whatever the maximums say.'),
  maxRuns: Count(1, 'Stop at this many runs, once the minimums are met.'),
  minSeconds: Type.Number({ minimum: 0, maximum: LIMITS.seconds }),
  maxSeconds: Type.Number({ exclusiveMinimum: 0 }),
});
export type HaltSpec = Static<typeof HaltSpec>;

const DEFAULTS = { minRuns: 0, maxRuns: 5, minSeconds: 0, maxSeconds: 0.1 };

export const haltRule: StoppingRule<typeof HaltSpec> = {
  fields: HaltSpec,
  defaults: { statistic: 'median', ...DEFAULTS },
  resolve: (given) => resolveHalt(given, DEFAULTS.maxSeconds),
  check(timing, pointer) {
    checkHalt(timing, pointer);
    checkOrder(timing, 'minSeconds', 'timeoutSeconds', pointer);
  },
  sample: (timer, timing, clock) => runUntilHalt(timer.oneByOne(timing.minRuns), timing, clock),
};

/** A default never contradicts a bound that the user did give. */
export function resolveHalt(given: Partial<HaltSpec>, defaultMaxSeconds: number): HaltSpec {
  const { minRuns = DEFAULTS.minRuns, minSeconds = DEFAULTS.minSeconds } = given;
  const { maxRuns = Math.max(DEFAULTS.maxRuns, minRuns), maxSeconds = Math.max(defaultMaxSeconds, minSeconds) } = given;
  return { minRuns, maxRuns, minSeconds, maxSeconds };
}

export function checkHalt(halt: HaltSpec, pointer: string): void {
  checkAll(
    () => checkOrder(halt, 'minRuns', 'maxRuns', pointer),
    () => checkOrder(halt, 'minSeconds', 'maxSeconds', pointer),
  );
}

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
