import { median } from '../../dist/timing/statistics.js';

export function percent(share) {
  return `${(100 * share).toFixed(2)} %`;
}

export function spread(values, format = (value) => value.toFixed(2)) {
  return `${format(median(values))} (${format(Math.min(...values))} to ${format(Math.max(...values))})`;
}
