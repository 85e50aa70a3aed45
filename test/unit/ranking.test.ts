import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ranking } from '../../src/tuner/results/ranking.js';
import { SEEDED } from './jobs.js';

const NAMES = ['z', 'y', 'x', 'left-out'];
const ENGINES = NAMES.slice(0, 3).map((name, index) => ({ name, index, defaultPoint: index === 0 ? [0] : undefined }));

/** Without a time, the trial failed. */
function entry(name, position, timeMs, fields = {}) {
  const status = timeMs === undefined ? 'wrong-result' : 'ok';
  const trial = { engine: name, config: { P: position }, status, timeMs, samplesMs: [], converged: true, ...fields };
  return { engine: ENGINES[NAMES.indexOf(name)], point: [position], trial };
}

function standingsOf(entries) {
  const ranking = new Ranking(ENGINES);
  for (const one of entries) ranking.set(one);
  return ranking;
}

const order = ({ ranked }) => ranked.map(({ engine, point }) => engine.name + point);
const ranks = (ranking) => ranking.engineResults(NAMES).map(({ rank }) => rank);

test('ties go by submitted order, whatever order results arrive in', () => {
  const entries = [
    entry('z', 0, 4),
    entry('z', 2, 1),
    entry('z', 10, 1),
    entry('y', 0, 1),
    entry('y', 1, 2),
    entry('x', 0),
  ];
  const property = fc.property(fc.shuffledSubarray(entries, { minLength: entries.length }), (arrivals) => {
    const ranking = standingsOf(arrivals);
    expect(order(ranking)).toEqual(['z2', 'z10', 'y0', 'y1', 'z0']);
    expect(ranking.best()).toMatchObject({ engine: 'z', config: { P: 2 }, timeMs: 1, speedup: 4 });
    expect(ranks(ranking)).toEqual([1, 2, null, null]);
    expect(ranking.engineResults(NAMES).map(({ failed }) => failed)).toEqual([0, 0, 1, 0]);
  });
  fc.assert(property, SEEDED);
});

test('a later trial of a config replaces the earlier one without a trace', () => {
  const anyEntry = fc
    .tuple(fc.constantFrom('z', 'y', 'x'), fc.nat(2), fc.constantFrom(1, 2, 3, undefined), fc.boolean())
    .map(([name, position, timeMs, converged]) => entry(name, position, timeMs, { converged }));
  const view = (all) => [order(all), all.size, all.best(), all.engineResults(NAMES), all.doubtful];
  const property = fc.property(fc.array(anyEntry, { maxLength: 30, size: 'max' }), (entries) => {
    const latest = new Map(entries.map((one) => [one.engine.name + one.point, one]));
    expect(view(standingsOf(entries))).toEqual(view(standingsOf(latest.values())));
  });
  fc.assert(property, SEEDED);
});

test('one that did not converge still ranks, and is noisy unless it was dropped', () => {
  const ranking = standingsOf([
    entry('y', 0, 1, { converged: false }),
    entry('x', 0, 9, { converged: false, dropped: true }),
  ]);
  expect([ranks(ranking), ranking.doubtful.noisy]).toEqual([[null, 1, 2, null], 1]);
});

test('a failed default gives no speedup, and failures alone no best', () => {
  expect(standingsOf([entry('z', 0), entry('z', 1, 1)]).best().speedup).toBeUndefined();
  expect(standingsOf([entry('z', 0)]).best()).toBeUndefined();
});

test('the best lists the configs that it cannot be told from', () => {
  const entries = [1, 1.05, 2].map((timeMs, position) => entry('y', position, timeMs, { uncertaintyMs: 0.1 }));
  expect(standingsOf(entries).best().ties).toMatchObject([{ config: { P: 1 } }]);
});
