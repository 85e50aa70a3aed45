import type { Parameter, Point } from '../../space/space.js';
import type { Value } from '../../spec/schema.js';
import { at, sum } from '../../util/collections.js';
import { isPowerOfTwo } from '../../util/numbers.js';

/** One way in which two configs can differ. Its values lie in [0, 1], or are whole numbers that name a class. */
export interface Feature {
  of(point: Point): number;
  /** How much a difference is expected to matter, before any result says so. */
  weight: number;
}

/** A size is expected to act mostly through its scale, and a little through its exact value. */
const SCALE_WEIGHT = 0.6;
const IDENTITY_WEIGHT = 0.08;
/** A switch or a named variant has no scale, so its value stands for all of its effect. */
const CHOICE_WEIGHT = 0.2;
/** Powers of two fill subgroups and cache lines exactly. */
const POWER_OF_TWO_WEIGHT = 0.08;
/** Threads, registers and shared memory go by products of sizes. */
const PRODUCT_WEIGHT = 1;
/** In a longer list than this, neighbouring values are expected to act alike. */
const MANY_VALUES = 32;

function isNumeric(values: readonly Value[]): values is readonly number[] {
  return values.length > 2 && values.every((value) => typeof value === 'number');
}

function extent(values: readonly number[]): { lowest: number; span: number } {
  const lowest = values.reduce((least, value) => Math.min(least, value));
  return { lowest, span: values.reduce((most, value) => Math.max(most, value)) - lowest || 1 };
}

/** Sizes act by ratio, so they go on a log scale. */
function scaled(values: readonly number[]): readonly number[] {
  const { lowest } = extent(values);
  return lowest < 0 ? values : values.map(lowest === 0 ? Math.log1p : Math.log);
}

interface Axis {
  axis: number;
  levels: readonly number[];
}

/** The sum of some parameters' levels, brought into [0, 1]. On log scales, that is their product. */
function sumOf(axes: readonly Axis[], weight: number): Feature {
  const extents = axes.map(({ levels }) => extent(levels));
  const lowest = sum(extents.map((each) => each.lowest));
  const span = sum(extents.map((each) => each.span));
  return {
    of: (point) => axes.reduce((total, { axis, levels }) => total + at(levels, at(point, axis)), -lowest) / span,
    weight,
  };
}

/** For each numeric parameter that has both kinds of value, 1 where a value is not a power of two. */
function oddAxes(parameters: readonly Parameter[]): Axis[] {
  return parameters
    .map(({ values }, axis) => ({ axis, levels: isNumeric(values) ? values.map((each) => +!isPowerOfTwo(each)) : [] }))
    .filter(({ levels }) => levels.includes(0) && levels.includes(1));
}

/** How far a config is from having only powers of two. A parameter counts by how rare they are among its values. */
export function oddnessOf(parameters: readonly Parameter[]): (point: Point) => number {
  const axes = oddAxes(parameters).map((each) => ({ ...each, rarity: sum(each.levels) / each.levels.length }));
  return (point) => axes.reduce((total, { axis, levels, rarity }) => total + rarity * at(levels, at(point, axis)), 0);
}

/** Describes configs by what tends to matter on a GPU: each value, its scale, powers of two, and the product of sizes. */
export function featuresOf(parameters: readonly Parameter[]): Feature[] {
  const identities = parameters.flatMap(({ values }, axis): Feature[] => {
    const weight = isNumeric(values) ? IDENTITY_WEIGHT * Math.min(1, MANY_VALUES / values.length) : CHOICE_WEIGHT;
    return values.length > 1 ? [{ of: (point) => at(point, axis), weight }] : [];
  });
  const sizes = parameters.flatMap(({ values }, axis) => (isNumeric(values) ? [{ axis, levels: scaled(values) }] : []));
  return [
    ...identities,
    ...sizes.map((size) => sumOf([size], SCALE_WEIGHT)),
    ...oddAxes(parameters).map((odd) => sumOf([odd], POWER_OF_TWO_WEIGHT)),
    ...(sizes.length > 1 ? [sumOf(sizes, PRODUCT_WEIGHT)] : []),
  ];
}
