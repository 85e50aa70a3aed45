import type { Point } from '../space/space.js';
import { mutate } from './moves.js';
import { randomSearch } from './random.js';
import { winnersOf } from './results.js';
import type { Strategy, StrategyContext } from './strategy.js';

/** In log time: at first a step to a config 20 % slower is often taken, and at the end hardly one of 1 %. */
const HOT = 0.2;
const COLD = 0.005;
/** Results in the first cooling. Each later one is longer, so the schedule needs no budget. */
const FIRST_COOLING = 60;
const COOLING_GROWTH = 1.5;
/** Restrictions often forbid changing one parameter alone. */
const FURTHER_MUTATION_CHANCE = 0.3;
/** After so many moves that are forbidden or known, it jumps to a random config. */
const MAX_MOVES = 100;

/** Simulated annealing with reheating. Several moves may be under way; each is judged when its result arrives. */
export function annealing(context: StrategyContext): Strategy {
  const { space, random, tried, priors } = context;
  const winners = winnersOf(priors, 1);
  const jumps = randomSearch(context);
  let current: { point: Point; timeMs: number } | undefined;
  let cooling = FIRST_COOLING;
  let steps = 0;

  return {
    propose() {
      const winner = winners.find((point) => !tried.has(point));
      if (winner) return winner;
      for (let move = 0; current && move < MAX_MOVES; move++) {
        const point = mutate(space, current.point, random, FURTHER_MUTATION_CHANCE);
        if (!tried.has(point) && space.allows(point)) return point;
      }
      return jumps.propose();
    },
    observe(point, timeMs) {
      if (++steps > cooling) [steps, cooling] = [0, cooling * COOLING_GROWTH];
      if (timeMs === undefined) return;
      const temperature = HOT * (COLD / HOT) ** (steps / cooling);
      if (!current || random.next() < (current.timeMs / timeMs) ** (1 / temperature)) current = { point, timeMs };
    },
  };
}
