import { type Point, pointKey, type Space } from '../space/space.js';
import type { Random } from '../util/random.js';

/** A point, or why there is none: `later` asks to be called again, `done` that the strategy has finished. */
export type Proposal = Point | 'later' | 'done';

/** Searches one engine's space. It may be asked for many points before any result, and gets results in any order. */
export interface Strategy {
  /** Never a point that is in `tried`. */
  propose(): Proposal;
  /** `timeMs` is undefined where the config failed. The point need not be one that it proposed. */
  observe?(point: Point, timeMs: number | undefined): void;
}

export interface StrategyContext {
  space: Space;
  random: Random;
  tried: TriedPoints;
}

/** The points that have been handed out, with or without a result. */
export class TriedPoints {
  private readonly keys = new Set<string>();

  get size(): number {
    return this.keys.size;
  }

  has(point: Point): boolean {
    return this.keys.has(pointKey(point));
  }

  add(point: Point): void {
    this.keys.add(pointKey(point));
  }
}
