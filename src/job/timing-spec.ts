import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from './limits.js';
import { Choice, Closed } from './schema.js';

const count = (minimum: number, description: string) =>
  Type.Integer({ minimum, maximum: LIMITS.iterations, description });

export const HaltSpec = Closed({
  minRuns: count(0, 'Go on until this many runs, whatever the maximums say.'),
  maxRuns: count(1, 'Stop at this many runs, once the minimums are met.'),
  minSeconds: Type.Number({ minimum: 0, maximum: LIMITS.seconds }),
  maxSeconds: Type.Number({ exclusiveMinimum: 0 }),
});
export type HaltSpec = Static<typeof HaltSpec>;

export const Statistic = Choice(['min', 'mean', 'median', 'robust-mean']);
export type Statistic = Static<typeof Statistic>;

const CommonTiming = Closed({
  strategy: Choice(['auto', 'run-until-stable', 'fixed-average', 'halt']),
  warmupIterations: count(0, 'Untimed runs before each round.'),
  rounds: Type.Integer({ minimum: 1, maximum: LIMITS.rounds, description: 'Each repeats the warm-up and the rule.' }),
  coolDownPercent: Type.Number({ minimum: 0, maximum: 10_000, description: "Sleep for this share of a batch's time." }),
  cache: Choice(['hot', 'cold']),
  timeoutSeconds: Type.Number({
    exclusiveMinimum: 0,
    maximum: LIMITS.seconds,
    description: 'For one trial: compiling counts, waiting for the device does not.',
  }),
  statistic: Statistic,
});

const StableFields = Closed({
  maxIterations: count(2, 'run-until-stable: the most samples.'),
  windowSize: count(2, 'run-until-stable: how many of the latest samples must agree.'),
  stabilityThreshold: Type.Number({
    exclusiveMinimum: 0,
    exclusiveMaximum: 1,
    description: "run-until-stable: the bound on the window's coefficient of variation.",
  }),
});
export type StableFields = Static<typeof StableFields>;

const FixedFields = Closed({ iterations: count(1, 'fixed-average: the number of samples.') });

export const TimingSpec = Type.Partial(
  Closed({ ...CommonTiming.properties, ...StableFields.properties, ...FixedFields.properties, ...HaltSpec.properties }),
);
export type TimingSpec = Static<typeof TimingSpec>;

/** Timing with its defaults filled in. */
export type Timing = Omit<Static<typeof CommonTiming>, 'strategy'> &
  (
    | { strategy: 'auto' }
    | ({ strategy: 'run-until-stable' } & StableFields)
    | ({ strategy: 'fixed-average' } & Static<typeof FixedFields>)
    | ({ strategy: 'halt' } & HaltSpec)
  );

const COMMON_DEFAULTS = { warmupIterations: 1, rounds: 1, coolDownPercent: 0, cache: 'hot', timeoutSeconds: 60 };

/** Each strategy's own fields are the ones that it has a default for. */
export const TIMING_DEFAULTS = {
  auto: { statistic: 'median' },
  'run-until-stable': { statistic: 'min', maxIterations: 100, windowSize: 3, stabilityThreshold: 0.05 },
  'fixed-average': { statistic: 'mean', iterations: 10 },
  halt: { statistic: 'median', minRuns: 0, maxRuns: 5, minSeconds: 0, maxSeconds: 0.1 },
} satisfies Record<Timing['strategy'], TimingSpec>;

export function resolveTiming(given: TimingSpec = {}): Timing {
  const strategy = given.strategy ?? 'auto';
  const timing = { strategy, ...COMMON_DEFAULTS, ...TIMING_DEFAULTS[strategy], ...given } as Timing;
  return timing.strategy === 'halt' ? { ...timing, ...resolveHalt(given, TIMING_DEFAULTS.halt.maxSeconds) } : timing;
}

/** A default never contradicts a bound that the user did give. */
export function resolveHalt(given: Partial<HaltSpec>, defaultMaxSeconds: number): HaltSpec {
  const { minRuns = TIMING_DEFAULTS.halt.minRuns, minSeconds = TIMING_DEFAULTS.halt.minSeconds } = given;
  const {
    maxRuns = Math.max(TIMING_DEFAULTS.halt.maxRuns, minRuns),
    maxSeconds = Math.max(defaultMaxSeconds, minSeconds),
  } = given;
  return { minRuns, maxRuns, minSeconds, maxSeconds };
}
