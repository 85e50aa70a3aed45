import type { Point } from '../space/space.js';
import { range } from '../util/collections.js';
import { cross, mutate, neighbours } from './moves.js';
import type { Result, StrategyContext } from './strategy.js';

/** A draw can take milliseconds, so it gives way after so many. */
const DRAWS_PER_SLICE = 8;
/** Each new config costs the square of the model's size to rate. */
const OFFSPRING = 24;
/** One child in so many has two parents. The others are mutants, in two parameters on average. */
const CROSSING_PERIOD = 4;
const FURTHER_MUTATION_CHANCE = 0.5;
/** Local search moves on to the next leader when one has no untried neighbour left, down to this rank. */
const MAX_LEADERS = 12;

/** Finds configs for the model to rate, without listing the space. */
export class PointGenerator {
  private readonly neighbourhoods = new WeakMap<Result, Point[]>();
  /** A draw that finds nothing has searched for long, so it is not repeated. */
  private canDraw = true;

  constructor(private readonly context: StrategyContext) {}

  /** The untried ones among so many random configs. */
  *draws(count: number): Generator<'later', Point[]> {
    const { space, random, tried } = this.context;
    const points: Point[] = [];
    for (let drawn = 0; drawn < count && this.canDraw; drawn++) {
      if (drawn > 0 && drawn % DRAWS_PER_SLICE === 0) yield 'later';
      const point = space.sample(random);
      this.canDraw = point !== undefined;
      if (point && !tried.has(point)) points.push(point);
    }
    return points;
  }

  /** They may be tried, or not allowed. */
  offspring(parents: readonly Point[]): Point[] {
    const { space, random } = this.context;
    return range(parents.length > 0 ? OFFSPRING : 0).map((birth) =>
      birth % CROSSING_PERIOD === 0
        ? cross(random.pick(parents), random.pick(parents), random)
        : mutate(space, random.pick(parents), random, FURTHER_MUTATION_CHANCE),
    );
  }

  /** The untried neighbours of the fastest config that has any. */
  leadersNeighbours(ranked: readonly Result[]): Point[] {
    const { space, random, tried } = this.context;
    for (const leader of ranked.slice(0, MAX_LEADERS)) {
      if (leader.timeMs === undefined) break;
      const around = this.neighbourhoods.get(leader) ?? neighbours(space, leader.point, random);
      const untried = around.filter((point) => !tried.has(point));
      this.neighbourhoods.set(leader, untried);
      if (untried.length > 0) return untried;
    }
    return [];
  }
}
