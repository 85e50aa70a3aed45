import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ranking } from '../../src/tuner/results/ranking.js';
import { isTooLateToCompile, withShortEnd } from '../../src/tuner/search/compile-times.js';
import { range } from '../../src/util/collections.js';
import { SEEDED } from './jobs.js';

const engine = { name: 'e', index: 0 };

function record(ranking, point, fields) {
  ranking.set({
    engine,
    point,
    trial: { engine: 'e', status: 'ok', timeMs: 1, samplesMs: [], converged: true, ...fields },
  });
}

/** Asks until the end, and records each config at once. */
function drain(script, count, compileMsOf) {
  const ranking = new Ranking([engine]);
  const steps = script.values();
  const inner = () => {
    const step = steps.next().value ?? 'done';
    return typeof step === 'string' ? step : { engine, point: step };
  };
  const propose = withShortEnd(inner, count, ranking);
  const points = [];
  for (let next = propose(); next !== 'done'; next = propose()) {
    if (next === 'later') continue;
    points.push(next.point);
    record(ranking, next.point, { compileMs: compileMsOf(next.point) });
  }
  return points;
}

test('the last few come slowest first, as the earlier ones with their values suggest', () => {
  const grid = range(6).flatMap((a) => range(3).map((b) => [a, b]));
  const points = drain(grid, 3, ([, b]) => [10, 40, 20][b]);
  expect(points.slice(0, 15)).toEqual(grid.slice(0, 15));
  expect(points.slice(15).map(([, b]) => b)).toEqual([1, 2, 0]);
});

test('every config comes once, and all but the last few in order', () => {
  const holds = (delays, count) => {
    const script = delays.flatMap((delay, index) => [...Array(delay).fill('later'), [index % 5, index]]);
    const order = drain(script, count, ([a]) => 1 + a).map(([, index]) => index);
    const kept = Math.max(0, delays.length - count);
    expect(order.slice(0, kept)).toEqual(range(kept));
    expect(order.toSorted((a, b) => a - b)).toEqual(range(delays.length));
  };
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 60, size: 'max' }), fc.integer({ min: 1, max: 9 }), holds),
    SEEDED,
  );
});

test('it is too late where a compile like those of the leaders would not end, in the last fifth of the time', () => {
  const ranking = new Ranking([engine]);
  const verdicts = (limit, ...moments) => moments.map((seconds) => isTooLateToCompile(ranking, seconds, limit));
  record(ranking, [0], { compileMs: 900, reusedFrom: 'job' });
  record(ranking, [1], { compileMs: 900, status: 'timeout' });
  expect(verdicts(1, 0.99, 1)).toEqual([false, true]);
  for (const index of range(40)) record(ranking, [2 + index], { compileMs: index < 12 ? 70 : 5, timeMs: 2 + index });
  expect(verdicts(1, 0.92, 0.94)).toEqual([false, true]);
  expect(verdicts(0.1, 0.079, 0.081)).toEqual([false, true]);
  expect(verdicts(Number.POSITIVE_INFINITY, 1e9)).toEqual([false]);
});

test('slow compiles also leave time for the audit, up to another fifth', () => {
  const ranking = new Ranking([engine]);
  record(ranking, [0], { compileMs: 1000, timeMs: 1 });
  expect([16.9, 17.1].map((seconds) => isTooLateToCompile(ranking, seconds, 20))).toEqual([false, true]);
  expect([2.9, 3.1].map((seconds) => isTooLateToCompile(ranking, seconds, 5))).toEqual([false, true]);
});
