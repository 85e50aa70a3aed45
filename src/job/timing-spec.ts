import { type Static, type TObject, Type } from '@sinclair/typebox';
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

/** A strategy's own fields, each with its default. Its rule is one line in `timing/measure.ts`. */
function withDefaults<Fields extends TObject>(fields: Fields, defaults: Static<Fields> & { statistic: Statistic }) {
  return { fields, defaults };
}

export const TIMING_STRATEGIES = {
  auto: withDefaults(Closed({}), { statistic: 'median' }),
  'run-until-stable': withDefaults(StableFields, {
    statistic: 'min',
    maxIterations: 100,
    windowSize: 3,
    stabilityThreshold: 0.05,
  }),
  'fixed-average': withDefaults(FixedFields, { statistic: 'mean', iterations: 10 }),
  halt: withDefaults(HaltSpec, { statistic: 'median', minRuns: 0, maxRuns: 5, minSeconds: 0, maxSeconds: 0.1 }),
};
type StrategyName = keyof typeof TIMING_STRATEGIES;

/** Timing with its defaults filled in. */
export type Timing = Static<typeof CommonTiming> &
  { [Name in StrategyName]: { strategy: Name } & Static<(typeof TIMING_STRATEGIES)[Name]['fields']> }[StrategyName];

type AllFields<Union> = (Union extends unknown ? (each: Omit<Union, 'strategy'>) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;
export type TimingSpec = Partial<{ strategy: StrategyName } & AllFields<Timing>>;

export const TimingSpec = Type.Unsafe<TimingSpec>(
  Type.Partial(
    Closed({
      strategy: Choice(Object.keys(TIMING_STRATEGIES)),
      ...CommonTiming.properties,
      ...Object.assign({}, ...Object.values(TIMING_STRATEGIES).map(({ fields }) => fields.properties)),
    }),
  ),
);

const COMMON_DEFAULTS = { warmupIterations: 1, rounds: 1, coolDownPercent: 0, cache: 'hot', timeoutSeconds: 60 };
const HALT_DEFAULTS = TIMING_STRATEGIES.halt.defaults;

export function resolveTiming(given: TimingSpec = {}): Timing {
  const strategy = given.strategy ?? 'auto';
  const timing = { strategy, ...COMMON_DEFAULTS, ...TIMING_STRATEGIES[strategy].defaults, ...given } as Timing;
  return timing.strategy === 'halt' ? { ...timing, ...resolveHalt(given, HALT_DEFAULTS.maxSeconds) } : timing;
}

/** A default never contradicts a bound that the user did give. */
export function resolveHalt(given: Partial<HaltSpec>, defaultMaxSeconds: number): HaltSpec {
  const { minRuns = HALT_DEFAULTS.minRuns, minSeconds = HALT_DEFAULTS.minSeconds } = given;
  const { maxRuns = Math.max(HALT_DEFAULTS.maxRuns, minRuns), maxSeconds = Math.max(defaultMaxSeconds, minSeconds) } =
    given;
  return { minRuns, maxRuns, minSeconds, maxSeconds };
}
