import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as statistics from '../../src/timing/statistics.js';
import { range } from '../../src/util/collections.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from './jobs.js';

const { areTied, estimate, relativeUncertainty } = statistics;
const anyStatistic = fc.constantFrom('min', 'mean', 'median', 'robust-mean');
const anySamples = fc.array(fc.double({ min: 1e-4, max: 1e4, noNaN: true }), { minLength: 2, maxLength: 30 });

test.each([
  ['minimum', [5, 9, 5, 10, 10, 10], 5],
  ['mean', [5, 9, 5, 10, 10, 10], 8.166667],
  ['deviation', [5, 9, 5, 10, 10, 10], 2.266912],
  ['coefficientOfVariation', [10, 20, 10], 0.353553],
  ['coefficientOfVariation', [10, 10, 11], 0.04562],
  ['coefficientOfVariation', [10, 10, 11.2], 0.054393],
  ['coefficientOfVariation', [0, 0, 0], 0],
  ['robustMean', [10, 11, 12, 13, 100], 11.5],
  ['robustMean', [10, 10, 10, 100], 32.5],
  ['robustMean', [1, 10, 11, 12, 13], 9.4],
  ['median', [100, 9, 20], 20],
  ['median', [4, 1, 3, 2], 3],
])('%s of %j is %d', (name, samples, expected) => {
  expect({ ...statistics }[name](samples)).toBeCloseTo(expected, 6);
});

test.each([
  ['min', 10],
  ['mean', 29.2],
  ['median', 12],
  ['robust-mean', 11.5],
])('an estimate by %s is %d', (statistic, timeMs) => {
  expect(estimate([10, 11, 12, 13, 100], statistic).timeMs).toBe(timeMs);
});

test('one sample has no known uncertainty', () => {
  expect(estimate([3], 'median')).toEqual({ timeMs: 3 });
  expect(relativeUncertainty({ timeMs: 3 })).toBe(Infinity);
});

test('an interruption widens the interval of a mean, but not of a median', () => {
  const samples = [10, 10.01, 10.02, 9.99, 9.98, 50];
  expect(relativeUncertainty(estimate(samples, 'median'))).toBeLessThan(0.01);
  expect(relativeUncertainty(estimate(samples, 'mean'))).toBeGreaterThan(0.5);
});

test.each([2, 3, 6, 7, 30])('the interval of a mean of %d holds the true time 95 times in 100', (count) => {
  const random = new Random(count);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
  const hits = range(3000).filter(() => {
    const samples = range(count).map(() => 10 + normal());
    const { timeMs, uncertaintyMs } = estimate(samples, 'mean');
    return Math.abs(timeMs - 10) <= uncertaintyMs;
  });
  expect(Math.abs(hits.length / 3000 - 0.95)).toBeLessThan(0.02);
});

test.each([
  [{ timeMs: 10, uncertaintyMs: 3 }, { timeMs: 15, uncertaintyMs: 4 }, true],
  [{ timeMs: 10, uncertaintyMs: 3 }, { timeMs: 15.1, uncertaintyMs: 4 }, false],
  [{ timeMs: 10 }, { timeMs: 10 }, true],
  [{ timeMs: 10 }, { timeMs: 10.001 }, false],
])('%j and %j are tied: %s', (left, right, tied) => {
  expect([areTied(left, right), areTied(right, left)]).toEqual([tied, tied]);
});

test('an estimate lies among its samples, is finite, and scales with them', () => {
  const property = fc.property(anySamples, anyStatistic, (samples, statistic) => {
    const { timeMs, uncertaintyMs } = estimate(Object.freeze(samples), statistic);
    expect(timeMs).toBeGreaterThanOrEqual(Math.min(...samples) * (1 - 1e-12));
    expect(timeMs).toBeLessThanOrEqual(Math.max(...samples) * (1 + 1e-12));
    expect(uncertaintyMs > 0 && Number.isFinite(uncertaintyMs)).toBe(true);
    const doubled = samples.map((sample) => 2 * sample);
    expect(estimate(doubled, statistic)).toEqual({ timeMs: 2 * timeMs, uncertaintyMs: 2 * uncertaintyMs });
  });
  fc.assert(property, SEEDED);
});

test('the uncertainty of a median between two modes spans them', () => {
  const { uncertaintyMs } = estimate([...Array(30).fill(1), ...Array(31).fill(1.03)], 'median');
  expect(uncertaintyMs).toBeGreaterThanOrEqual(0.015);
  expect(estimate([...Array(50).fill(1), ...Array(11).fill(1.03)], 'median').uncertaintyMs).toBeLessThan(0.008);
});

test("a forecast adds the error that all of a job's times share", () => {
  expect(statistics.forecastUncertaintyMs({ timeMs: 1000, uncertaintyMs: 12 })).toBeCloseTo(13);
  expect(statistics.forecastUncertaintyMs({ timeMs: 0.003, uncertaintyMs: 0.00004 })).toBeCloseTo(0.000109, 6);
  expect(statistics.forecastUncertaintyMs({ timeMs: 1000 })).toBeUndefined();
});
