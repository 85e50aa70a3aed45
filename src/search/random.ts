import { exhaustive } from './exhaustive.js';
import type { Strategy, StrategyContext } from './strategy.js';

/** So many repeats in a row mean that little of the space is left. */
const MAX_REPEATS = 200;

/** Uniform draws without repeats. The last few points are found by walking the space, so it always ends. */
export function randomSearch(context: StrategyContext): Strategy {
  const { space, random, tried } = context;
  let leftovers: Strategy | undefined;
  return {
    propose() {
      for (let draw = 0; !leftovers && draw < MAX_REPEATS; draw++) {
        const point = space.sample(random);
        if (!point) break;
        if (!tried.has(point)) return point;
      }
      leftovers ??= exhaustive(context);
      return leftovers.propose();
    },
  };
}
