import type { Slots } from '../formula/operators.js';
import { below, invalid, mapAll } from '../spec/invalid.js';
import type { EngineSpec } from '../spec/job/engine-spec.js';
import type { Value } from '../spec/schema.js';
import { at, range, sum } from '../util/collections.js';
import type { Expression } from './expression.js';
import { Group, type Level } from './group.js';
import { parameterValues } from './parameter-values.js';
import type { Scope } from './scope.js';
import { type Factor, FactoredSpace, type Parameter, type Point, type Space } from './space.js';
import { type VariantTable, variantTable } from './variant-table.js';

/** An expression, and the parameters that its value depends on, directly or through derived names. */
interface Dependent {
  expression: Expression;
  axes: number[];
}

/** An expression that must hold, or a rule of our own that acts like one. */
interface Restriction {
  expression: Pick<Expression, 'text' | 'number' | 'fault'>;
  axes: number[];
}

const CHARACTERS_PER_EFFORT = 40;

type Derived = Dependent & { slot: number };

/** An engine's parameters, derived names and restrictions. */
export class Variables {
  readonly scope: Scope;
  readonly parameters: (Parameter & { slot: number })[];
  private readonly derived: Derived[] = [];
  /** The names in the variants' configs are the first parameters. */
  readonly variantAxes: number[];
  private readonly variants: VariantTable | undefined;
  private readonly restrictions: Restriction[];
  private readonly axesBySlot = new Map<number, number[]>();

  constructor(
    spec: Pick<EngineSpec, 'parameters' | 'variants' | 'derived' | 'restrictions'>,
    problem: Scope,
    pointer: string,
  ) {
    this.scope = problem.child();
    this.variants = spec.variants && variantTable(spec.variants, below(pointer, 'variants'));
    const ofVariants = this.variants?.parameters ?? [];
    this.variantAxes = range(ofVariants.length);
    const declared = [
      ...ofVariants.map(({ name, values }) => ({
        name,
        given: values,
        place: below(pointer, 'variants', 0, 'config', name),
      })),
      ...Object.entries(spec.parameters ?? {}).map(([name, given]) => ({
        name,
        given,
        place: below(pointer, 'parameters', name),
      })),
    ];
    this.parameters = mapAll(declared, ({ name, given, place }, axis) => {
      const values = parameterValues(given, place, problem.jobLimits.parameterValues);
      const slot = this.scope.define(name, at(values, 0), place);
      this.axesBySlot.set(slot, [axis]);
      return { name, values, slot };
    });
    for (const [name, given] of Object.entries(spec.derived ?? {})) {
      const dependent = this.dependent(this.scope.compile(given, below(pointer, 'derived', name)));
      const slot = this.scope.define(name, 0, dependent.expression.pointer, dependent.expression);
      this.axesBySlot.set(slot, dependent.axes);
      this.derived.push({ ...dependent, slot });
    }
    const written = mapAll(spec.restrictions ?? [], (given, index) =>
      this.dependent(this.scope.compile(given, below(pointer, 'restrictions', index))),
    ).filter(({ expression }) => this.scope.canEvaluate(expression));
    // A rule for each leading run of names drops a combination as soon as no variant starts so.
    const ofLeadingNames = this.variantAxes.slice(1).map(
      (last): Restriction => ({
        axes: range(last + 1),
        expression: {
          text: '',
          number: (slots) => Number(this.variantWith(slots, last + 1) !== undefined),
          fault: (cause) => invalid(below(pointer, 'variants'), cause),
        },
      }),
    );
    this.restrictions = [...ofLeadingNames, ...written];
  }

  /** The position of a variant that agrees with `slots` in its first `count` names. */
  variantWith(slots: Slots, count: number = this.variantAxes.length): number | undefined {
    return this.variants?.find(this.leadingValues(slots, count));
  }

  /** The parameters behind some slots. */
  axesOf(slots: Iterable<number>): number[] {
    return [...new Set([...slots].flatMap((slot) => this.axesBySlot.get(slot) ?? []))];
  }

  /** The value of every name under a config. */
  slotsAt(point: Point): Slots {
    const slots = [...this.scope.slots];
    this.parameters.forEach(({ slot, values }, axis) => {
      slots[slot] = values[point[axis] as number] as Value;
    });
    derive(this.derived, slots);
    return slots;
  }

  allows(point: Point, restrictions: Restriction[] = this.restrictions): boolean {
    return restrictions.length === 0 || hold(restrictions, this.slotsAt(point));
  }

  /** `effort` caps the work of counting, in values tried. */
  space(effort: number, restrictions: Restriction[] = this.restrictions): Space {
    const allows = (point: Point): boolean => this.allows(point, restrictions);
    const slots = this.slotsAt(this.parameters.map(() => 0));
    const constant = restrictions.filter(({ axes }) => axes.length === 0);
    if (!hold(constant, slots)) return new FactoredSpace(this.parameters, undefined, allows);
    const groups = tiedAxes(this.parameters.length, restrictions);
    const share = effort / Math.max(1, groups.filter((axes) => axes.length > 1).length);
    const factors = groups.map((axes): Factor => {
      const levels = axes.map((axis) => this.level(axis, axes, restrictions));
      // One pass over each parameter's values is always affordable, and makes a lone parameter exact.
      const onePass = sum(levels.map(({ values, cost }) => (values.length + 1) * cost));
      return { axes, group: new Group(levels, [...slots], share + onePass, share) };
    });
    return new FactoredSpace(this.parameters, factors, allows, tiedPairs(restrictions));
  }

  /** The first restriction that, with those before it, leaves no config. Call it only where none is left. */
  emptiedBy(effort: number): Restriction['expression'] {
    let [low, high] = [0, this.restrictions.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.space(effort, this.restrictions.slice(0, middle + 1)).size === 0) high = middle;
      else low = middle + 1;
    }
    return at(this.restrictions, low).expression;
  }

  private leadingValues(slots: Slots, count: number): Value[] {
    return this.parameters.slice(0, count).map(({ slot }) => slots[slot] as Value);
  }

  private dependent(expression: Expression): Dependent {
    return { expression, axes: this.axesOf(expression.reads) };
  }

  private level(axis: number, group: number[], restrictions: Restriction[]): Level {
    const endsHere = ({ axes }: Restriction): boolean => Math.max(...axes) === axis;
    const derived = this.derived.filter((name) => endsHere(name) && name.axes.every((a) => group.includes(a)));
    const decided = restrictions.filter(endsHere);
    const holds = (slots: Slots): boolean => {
      derive(derived, slots);
      return hold(decided, slots);
    };
    const characters = sum([...derived, ...decided].map(({ expression }) => expression.text.length));
    const { variants } = this;
    const followsVariants = variants && axis > 0 && axis < this.variantAxes.length;
    return {
      ...at(this.parameters, axis),
      holds,
      candidates: followsVariants ? (slots) => variants.after(this.leadingValues(slots, axis)) : undefined,
      isFree: decided.length === 0,
      isInert: decided.length + derived.length === 0,
      cost: 1 + Math.floor(characters / CHARACTERS_PER_EFFORT),
    };
  }
}

function derive(derived: Derived[], slots: Slots): void {
  for (const { slot, expression } of derived) slots[slot] = expression.value(slots);
}

function hold(restrictions: Restriction[], slots: Slots): boolean {
  for (const { expression } of restrictions) if (!expression.number(slots)) return false;
  return true;
}

function tiedPairs(restrictions: Restriction[]): number[][] {
  const pairs = restrictions.flatMap(({ axes }) =>
    axes.flatMap((low) => axes.filter((high) => high > low).map((high) => [low, high])),
  );
  return [...new Map(pairs.map((pair) => [pair.join(), pair])).values()];
}

/** Splits the parameters into groups that no restriction spans. */
function tiedAxes(count: number, restrictions: Restriction[]): number[][] {
  let groups = range(count).map((axis) => [axis]);
  for (const { axes } of restrictions.filter((restriction) => restriction.axes.length > 1)) {
    const touched = groups.filter((group) => group.some((axis) => axes.includes(axis)));
    groups = [...groups.filter((group) => !touched.includes(group)), touched.flat().sort((a, b) => a - b)];
  }
  return groups.sort((a, b) => at(a, 0) - at(b, 0));
}
