import { loadavg } from 'node:os';
import { median } from '../../dist/timing/statistics.js';

export function percent(share) {
  return `${(100 * share).toFixed(2)} %`;
}

export function spread(values, format = (value) => value.toFixed(2)) {
  return `${format(median(values))} (${format(Math.min(...values))} to ${format(Math.max(...values))})`;
}

/** Over the last minute. It shows whether other work shared the cores. */
export function loadAverage() {
  return `load average ${loadavg()[0].toFixed(1)}`;
}
