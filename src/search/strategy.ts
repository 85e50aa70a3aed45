import { type Point, pointKey, type Space } from '../space/space.js';
import type { DescentFields } from '../spec/job/descent-fields.js';
import type { Random } from '../util/random.js';

/**
 * A point, or why there is none: `later` asks to be called again, `wait` has nothing until another result arrives,
 * and `done` says that the strategy has finished.
 */
export type Proposal = Point | 'later' | 'wait' | 'done';

export interface Result {
  point: Point;
  /** Undefined where the config failed. */
  timeMs: number | undefined;
}

/** The most that a search is given, by the service and in a replay. */
export const MAX_PRIORS = 4;
export const MAX_PRIOR_TRIALS = 1000;

/** One related earlier search, on another device or of a nearby problem. */
export interface Prior {
  /** Fastest first and failures last. All are allowed in this space. */
  trials: Result[];
}

/** Searches one engine's space. It may be asked for many points before any result, and gets results in any order. */
export interface Strategy {
  /** Never a point that is in `tried`. */
  propose(): Proposal;
  /**
   * Only strategies that learn have it. `timeMs` is undefined where the config failed.
   * The point need not be one that it proposed.
   */
  observe?(point: Point, timeMs: number | undefined): void;
  /** Where it stands, for the job's progress. */
  position?(): string;
}

export interface StrategyContext {
  space: Space;
  random: Random;
  tried: TriedPoints;
  /** Nearest first. */
  priors: Prior[];
  settings: DescentFields;
  elapsedSeconds: () => number;
  /** Says that the strategy ends without knowing that the space is used up. */
  onGiveUp?: () => void;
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
