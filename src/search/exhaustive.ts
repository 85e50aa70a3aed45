import type { Strategy, StrategyContext } from './strategy.js';

export function exhaustive({ space, tried }: StrategyContext): Strategy {
  const points = space.points()[Symbol.iterator]();
  return {
    propose() {
      for (let next = points.next(); !next.done; next = points.next()) {
        if (!next.value) return 'later';
        if (!tried.has(next.value)) return next.value;
      }
      return 'done';
    },
  };
}
