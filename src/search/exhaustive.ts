import type { Strategy, StrategyContext } from './strategy.js';

/** About 10^8 values tried, or some seconds. A walk of 10^12 that finds nothing would hold the device for hours. */
const MAX_BARREN_STRETCHES = 1000;

export function exhaustive({ space, tried, onGiveUp }: StrategyContext): Strategy {
  const points = space.points()[Symbol.iterator]();
  let barren = 0;
  return {
    propose() {
      while (barren < MAX_BARREN_STRETCHES) {
        const { value: point, done } = points.next();
        if (done) return 'done';
        barren = point ? 0 : barren + 1;
        if (!point) return 'later';
        if (!tried.has(point)) return point;
      }
      onGiveUp?.();
      return 'done';
    },
  };
}
