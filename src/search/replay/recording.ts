import { type Parameter, type Point, pointKey, type Space } from '../../space/space.js';
import type { Random } from '../../util/random.js';
import type { Result } from '../strategy.js';

/** One engine's measured configs, as a space in which nothing else is allowed. */
export class RecordedSpace implements Space {
  readonly exact = true;
  readonly size: number;
  /** Infinite where every config failed. */
  readonly bestMs: number;
  private readonly times: Map<string, number | undefined>;
  private readonly listed: Point[];

  /** Where a config has several results, the last one stands. */
  constructor(
    readonly parameters: readonly Parameter[],
    results: readonly Result[],
  ) {
    const distinct = [...new Map(results.map((result) => [pointKey(result.point), result]))];
    this.times = new Map(distinct.map(([key, { timeMs }]) => [key, timeMs]));
    this.listed = distinct.map(([, { point }]) => point);
    this.size = distinct.length;
    this.bestMs = distinct.reduce((best, [, { timeMs }]) => Math.min(best, timeMs ?? best), Number.POSITIVE_INFINITY);
  }

  allows(point: Point): boolean {
    return this.times.has(pointKey(point));
  }

  points(): Iterable<Point> {
    return this.listed;
  }

  sample(random: Random): Point | undefined {
    return random.pick(this.listed);
  }

  timeOf(point: Point): number | undefined {
    return this.times.get(pointKey(point));
  }
}

/** A published space, or a job's trials. */
export interface Recording {
  name: string;
  /** Recordings of one kernel can warm-start each other. */
  kernel: string | undefined;
  engines: RecordedSpace[];
}
