import { at, cached, range } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import type { Namer } from '../kernel.js';

/** A set of axes, with one bit for each. A value has those along which it differs between a thread's lanes. */
export type Axes = number;

/** One of the invocations that a merged thread does, by its position along each axis. */
export type Lane = readonly number[];

export const FIRST_LANE: Lane = [0, 0, 0];

/** Along one axis. */
export const LANE_COUNTS = [1, 2, 4, 8];
/** More lanes' values do not fit a thread's registers. */
export const MOST_LANES = 32;

export function axisBit(axis: number): Axes {
  return 1 << axis;
}

/** A merged thread's lanes, and the names of their copies of a variable. */
export class Lanes {
  readonly axes: Axes;
  private readonly names = new Map<string, string>();

  constructor(
    readonly counts: readonly number[],
    private readonly fresh: Namer,
  ) {
    this.axes = counts.reduce((axes, count, axis) => (count > 1 ? axes | axisBit(axis) : axes), 0);
  }

  /** One lane for each different value of something that has these axes. */
  along(axes: Axes): Lane[] {
    const [xs = [], ys = [], zs = []] = this.counts.map((count, axis) => range(axes & axisBit(axis) ? count : 1));
    return zs.flatMap((z) => ys.flatMap((y) => xs.map((x) => [x, y, z])));
  }

  /** A lane's position in `along(axes)`. */
  indexOf(lane: Lane, axes: Axes): number {
    return this.counts.reduceRight(
      (index, count, axis) => (axes & axisBit(axis) ? index * count + at(lane, axis) : index),
      0,
    );
  }

  nameOf(name: string, lane: Lane, axes: Axes): string {
    const tag = AXES.map((letter, axis) => (axes & axisBit(axis) ? `${letter}${lane[axis]}` : '')).join('');
    return tag ? cached(this.names, `${name} ${tag}`, () => this.fresh(`${name}_${tag}`)) : name;
  }

  componentName(vector: string, axis: number, lane: Lane): string {
    const tag = `${AXES[axis]}${this.axes & axisBit(axis) ? lane[axis] : ''}`;
    return cached(this.names, `${vector}.${tag}`, () => this.fresh(`${vector}_${tag}`));
  }
}
