import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';
import { Choice, Closed } from '../schema.js';
import { Count, type RuleSpec, Statistic, TIMING_STRATEGIES } from './stopping-rules.js';

const CommonTiming = Closed({
  warmupIterations: Count(0, 'Untimed runs before each round.'),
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

export function resolveTiming(given: TimingSpec = {}): Timing {
  const strategy = given.strategy ?? 'auto';
  const { defaults, resolve }: RuleSpec = TIMING_STRATEGIES[strategy];
  return { strategy, ...COMMON_DEFAULTS, ...defaults, ...given, ...resolve?.(given) } as Timing;
}
