import { type Static, type TObject, Type } from '@sinclair/typebox';
import { below, checkAll, invalid } from '../invalid.js';
import { LIMITS } from '../limits.js';
import { Choice, Closed } from '../schema.js';

export const Statistic = Choice(['min', 'mean', 'median', 'robust-mean']);
export type Statistic = Static<typeof Statistic>;

/** The fields that a stopping rule adds to a job's `timing`. When it has sampled enough is in timing/rules.ts. */
export interface RuleSpec<Fields extends TObject = TObject> {
  fields: Fields;
  defaults: Static<Fields> & { statistic: Statistic };
  /** Where some defaults depend on the fields that were given. */
  resolve?(given: Partial<Static<Fields>>): Static<Fields>;
  /** Throws where fields contradict each other. */
  check?(timing: Static<Fields> & { timeoutSeconds: number }, pointer: string): void;
}

export function Count(minimum: number, description: string) {
  return Type.Integer({ minimum, maximum: LIMITS.iterations, description });
}

const StableFields = Closed({
  maxIterations: Count(2, 'run-until-stable: the most samples.'),
  windowSize: Count(2, 'run-until-stable: how many of the latest samples must agree.'),
  stabilityThreshold: Type.Number({
    exclusiveMinimum: 0,
    exclusiveMaximum: 1,
    description: "run-until-stable: the bound on the window's coefficient of variation.",
  }),
});
export type StableFields = Static<typeof StableFields>;

export const HaltSpec = Closed({
  minRuns: Count(0, 'Go on until this many runs, whatever the maximums say.'),
  maxRuns: Count(1, 'Stop at this many runs, once the minimums are met.'),
  minSeconds: Type.Number({ minimum: 0, maximum: LIMITS.seconds }),
  maxSeconds: Type.Number({ exclusiveMinimum: 0 }),
});
export type HaltSpec = Static<typeof HaltSpec>;

const HALT_DEFAULTS = { minRuns: 0, maxRuns: 5, minSeconds: 0, maxSeconds: 0.1 };

const rule = <Fields extends TObject>(spec: RuleSpec<Fields>): RuleSpec<Fields> => spec;

/** By their names in `timing.strategy`. `auto` adds no fields, and its stages span the whole search. */
export const TIMING_STRATEGIES = {
  auto: rule({ fields: Closed({}), defaults: { statistic: 'median' } }),
  'run-until-stable': rule({
    fields: StableFields,
    defaults: { statistic: 'min', maxIterations: 100, windowSize: 3, stabilityThreshold: 0.05 },
    check: (timing, pointer) => checkOrder(timing, 'windowSize', 'maxIterations', pointer),
  }),
  'fixed-average': rule({
    fields: Closed({ iterations: Count(1, 'fixed-average: the number of samples.') }),
    defaults: { statistic: 'mean', iterations: 10 },
  }),
  halt: rule({
    fields: HaltSpec,
    defaults: { statistic: 'median', ...HALT_DEFAULTS },
    resolve: (given) => resolveHalt(given, HALT_DEFAULTS.maxSeconds),
    check(timing, pointer) {
      checkHalt(timing, pointer);
      checkOrder(timing, 'minSeconds', 'timeoutSeconds', pointer);
    },
  }),
};

/** A default never contradicts a bound that the user did give. */
export function resolveHalt(given: Partial<HaltSpec>, defaultMaxSeconds: number): HaltSpec {
  const { minRuns = HALT_DEFAULTS.minRuns, minSeconds = HALT_DEFAULTS.minSeconds } = given;
  const { maxRuns = Math.max(HALT_DEFAULTS.maxRuns, minRuns), maxSeconds = Math.max(defaultMaxSeconds, minSeconds) } =
    given;
  return { minRuns, maxRuns, minSeconds, maxSeconds };
}

export function checkHalt(halt: HaltSpec, pointer: string): void {
  checkAll(
    () => checkOrder(halt, 'minRuns', 'maxRuns', pointer),
    () => checkOrder(halt, 'minSeconds', 'maxSeconds', pointer),
  );
}

function checkOrder<K extends string>(fields: Record<NoInfer<K>, number>, lower: K, upper: K, pointer: string): void {
  if (fields[upper] >= fields[lower]) return;
  const message = `${upper} (${fields[upper]}) is under ${lower} (${fields[lower]}). Raise ${upper}, or lower ${lower}.`;
  throw invalid(below(pointer, upper), message);
}
