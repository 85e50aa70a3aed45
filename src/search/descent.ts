import { type Point, pointKey, type Space } from '../space/space.js';
import { restartsOf } from '../spec/job/descent-fields.js';
import { describePosition, goesOn } from '../timing/halt.js';
import { at } from '../util/collections.js';
import { exhaustive } from './exhaustive.js';
import type { Proposal, Strategy, StrategyContext } from './strategy.js';

/** MIOpenGEMM's margin: a smaller gain may be noise. */
const IMPROVEMENT = 0.998;
/** Descents 0, 1, 5, 10, … start from stored winners. */
const WARM_PERIOD = 5;
/** Neighbours that compile ahead of their turn. They are still judged in order, so the path does not depend on it. */
const LOOKAHEAD = 4;

type Steps<T> = Generator<Proposal, T>;

/** First-improvement descent with restarts, as MIOpenGEMM does it. */
export function descent(context: StrategyContext): Strategy {
  return new Descent(context);
}

class Descent implements Strategy {
  private readonly timesMs = new Map<string, number>();
  private readonly steps = this.descendRepeatedly();
  private descents = 0;
  private warmStarts = 0;

  constructor(private readonly context: StrategyContext) {}

  propose(): Proposal {
    return this.steps.next().value;
  }

  observe(point: Point, timeMs = Number.POSITIVE_INFINITY): void {
    this.timesMs.set(pointKey(point), timeMs);
  }

  position(): string {
    const { settings, elapsedSeconds } = this.context;
    return describePosition(restartsOf(settings), this.descents, elapsedSeconds());
  }

  private *descendRepeatedly(): Steps<'done'> {
    const { settings, space, tried, elapsedSeconds } = this.context;
    const halt = restartsOf(settings);
    const isUsedUp = (): boolean => space.exact && tried.size >= space.size;
    while (this.descents === 0 || (goesOn(halt, this.descents, elapsedSeconds()) && !isUsedUp())) {
      const start = this.warmStart() ?? space.sample(this.context.random) ?? (yield* this.anyUntried());
      if (!start) break;
      yield* this.descend(start);
      this.descents++;
      // A descent over known configs proposes nothing, and many in a row must not hold the caller.
      yield 'later';
    }
    for (;;) yield 'done';
  }

  private warmStart(): Point | undefined {
    const isWarm = this.descents < 2 || this.descents % WARM_PERIOD === 0;
    return isWarm ? this.context.priors[this.warmStarts++]?.trials[0]?.point : undefined;
  }

  /** For a space so sparse that sampling finds nothing. */
  private *anyUntried(): Steps<Point | undefined> {
    for (const walk = exhaustive(this.context); ; yield 'later') {
      const found = walk.propose();
      if (found !== 'later') return typeof found === 'string' ? undefined : found;
    }
  }

  private *descend(start: Point): Steps<void> {
    const { space, settings, random } = this.context;
    let [here, bestMs]: [Point | undefined, number] = [start, yield* this.timeOf([start])];
    while (here) {
      const neighbours: Point[] = random.shuffled(neighboursOf(here, space, settings.coupled));
      here = undefined;
      for (let index = 0; index < neighbours.length && !here; index++) {
        const timeMs = yield* this.timeOf(neighbours.slice(index, index + LOOKAHEAD));
        if (Number.isFinite(timeMs) && timeMs <= bestMs * IMPROVEMENT) [here, bestMs] = [at(neighbours, index), timeMs];
      }
    }
  }

  /** The time of the first point, infinite where it failed. The others are proposed while that is awaited. */
  private *timeOf(points: Point[]): Steps<number> {
    for (;;) {
      const timeMs = this.timesMs.get(pointKey(at(points, 0)));
      if (timeMs !== undefined) return timeMs;
      yield points.find((point) => !this.context.tried.has(point)) ?? 'wait';
    }
  }
}

/** One step along one parameter, or along both of a coupled pair. By default, those that a restriction ties. */
function neighboursOf(point: Point, space: Space, coupled: string[][] | undefined): Point[] {
  const axisOf = (name: string): number => space.parameters.findIndex((parameter) => parameter.name === name);
  const pairs =
    coupled?.map((names) => names.map(axisOf)).filter((axes) => !axes.includes(-1)) ?? space.tiedPairs ?? [];
  const stepsAlong = (from: Point, axis: number): Point[] =>
    [-1, 1].flatMap((step) => {
      const index = at(from, axis) + step;
      return index >= 0 && index < at(space.parameters, axis).values.length ? [from.with(axis, index)] : [];
    });
  const single = point.flatMap((_, axis) => stepsAlong(point, axis));
  const paired = pairs.flatMap((axes) =>
    stepsAlong(point, at(axes, 0)).flatMap((half) => stepsAlong(half, at(axes, 1))),
  );
  return [...single, ...paired].filter((neighbour) => space.allows(neighbour));
}
