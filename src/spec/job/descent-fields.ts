import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';
import { Closed, Name, Seconds } from '../schema.js';
import { HaltSpec, resolveHalt } from './stopping-rules.js';
import type { TimingSpec } from './timing-spec.js';

export const DescentFields = Closed({
  restarts: Type.Partial(HaltSpec, { description: 'descent: when to stop starting anew. A run is one descent.' }),
  atLeastSeconds: Seconds('descent: a preset that restarts for this long.'),
  atLeastRestarts: Type.Integer({
    minimum: 1,
    maximum: LIMITS.iterations,
    description: 'descent: a preset that makes this many descents. The default, at 1.',
  }),
  coupled: Type.Array(Type.Array(Name, { minItems: 2, maxItems: 2 }), {
    maxItems: LIMITS.names,
    description: 'descent: pairs of parameters that may step together. Default: those that a restriction ties.',
  }),
});
export type DescentFields = Partial<Static<typeof DescentFields>>;

/** MIOpenGEMM's stand-ins for no limit. */
const UNLIMITED = { descents: 100_000, seconds: 1e7 };

/** The outer halt of a descent search. */
export function restartsOf({
  restarts,
  atLeastSeconds: seconds,
  atLeastRestarts: descents = 1,
}: DescentFields): HaltSpec {
  if (restarts) return resolveHalt(restarts, UNLIMITED.seconds);
  if (!seconds) return { minRuns: descents, maxRuns: descents, minSeconds: 0, maxSeconds: UNLIMITED.seconds };
  return {
    minRuns: 0,
    maxRuns: UNLIMITED.descents,
    minSeconds: seconds,
    maxSeconds: Math.min(2 * seconds, seconds + 0.1),
  };
}

/** The inner halt and the statistic of a descent preset, for a job without `timing`. */
export function presetTiming({ atLeastSeconds, atLeastRestarts }: DescentFields): TimingSpec | undefined {
  if (atLeastSeconds) return { strategy: 'halt', maxRuns: 4, statistic: 'min' };
  return atLeastRestarts ? { strategy: 'halt' } : undefined;
}
