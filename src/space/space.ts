import type { Config, Value } from '../spec/schema.js';
import { at, own } from '../util/collections.js';
import type { Random } from '../util/random.js';
import type { Group, Member } from './group.js';

export interface Parameter {
  name: string;
  values: readonly Value[];
}

/** A config, as an index into each parameter's values. */
export type Point = readonly number[];

export function pointKey(point: Point): string {
  return point.join();
}

/** Submitted order: by the first parameter's position in its list, then the second's. */
export function comparePoints(left: Point, right: Point): number {
  const differing = left.findIndex((index, axis) => index !== right[axis]);
  return differing < 0 ? 0 : at(left, differing) - at(right, differing);
}

/** What a search needs to know of the allowed configs. */
export interface Space {
  readonly parameters: readonly Parameter[];
  readonly size: number;
  /** False where `size` is an estimate. */
  readonly exact: boolean;
  /** The pairs of parameters that stand in one restriction. */
  readonly tiedPairs?: readonly (readonly number[])[];
  allows(point: Point): boolean;
  /** Every allowed point. A long stretch without one yields undefined, so that the caller can give way or give up. */
  points(): Iterable<Point | undefined>;
  /** Undefined where none can be found. */
  sample(random: Random): Point | undefined;
}

export function configAt({ parameters }: Space, point: Point): Config {
  return Object.fromEntries(parameters.map(({ name, values }, axis) => [name, at(values, at(point, axis))]));
}

/** Undefined where the config is not in the space. */
export function pointOf(space: Space, config: Config): Point | undefined {
  const point = space.parameters.map(({ name, values }) => values.indexOf(own(config, name) as Value));
  return !point.includes(-1) && space.allows(point) ? point : undefined;
}

export interface Factor {
  /** The parameters that the group's levels stand for. */
  axes: readonly number[];
  group: Group;
}

/** A space as the product of independent groups, so that it is never listed whole. */
export class FactoredSpace implements Space {
  readonly size: number;
  readonly exact: boolean;

  /** `factors` is undefined where a restriction over no parameter fails. */
  constructor(
    readonly parameters: readonly Parameter[],
    private readonly factors: readonly Factor[] | undefined,
    readonly allows: (point: Point) => boolean,
    readonly tiedPairs: readonly (readonly number[])[] = [],
  ) {
    const times = (size: number, { group }: Factor): number => Math.min(Number.MAX_VALUE, size * group.size);
    this.size = factors?.reduce(times, 1) ?? 0;
    this.exact = this.size === 0 || (factors ?? []).every(({ group }) => group.exact);
  }

  *points(): Generator<Point | undefined> {
    if (this.size > 0) yield* this.extend([], 0);
  }

  sample(random: Random): Point | undefined {
    if (this.size === 0) return undefined;
    const point: number[] = [];
    for (const factor of this.factors ?? []) {
      const member = factor.group.sample(random);
      if (!member) return undefined;
      place(point, factor, member);
    }
    return point;
  }

  private *extend(point: number[], depth: number): Generator<Point | undefined> {
    const factor = this.factors?.[depth];
    if (!factor) return yield [...point];
    for (const member of factor.group.members()) {
      if (member) yield* this.extend(place(point, factor, member), depth + 1);
      else yield undefined;
    }
  }
}

function place(point: number[], { axes }: Factor, member: Member): number[] {
  for (const [level, axis] of axes.entries()) point[axis] = at(member, level);
  return point;
}
