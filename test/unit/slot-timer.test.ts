import { expect, test } from 'vitest';
import { runsPerSpan } from '../../src/timing/subject.js';
import { cycle, scriptedSubject } from './scripted.js';

test('slots are queued back to back, with one wait', async () => {
  const { timer, batches } = scriptedSubject(cycle([1, 2, 3]));
  expect(await timer('sample').take(3)).toEqual([1, 2, 3]);
  expect(await timer('sample').take(0)).toEqual([]);
  expect(batches).toEqual([['sample', 3, 1]]);
});

test('a device with fewer slots is asked again for the rest', async () => {
  const { timer, batches } = scriptedSubject(cycle([1, 2, 3, 4, 5]), { maxSlots: 2 });
  expect(await timer('sample').take(5)).toEqual([1, 2, 3, 4, 5]);
  expect(batches.map(([, slots]) => slots)).toEqual([2, 2, 1]);
});

test('one by one, only the samples that are certain to be needed share a wait', async () => {
  const { timer, batches } = scriptedSubject(cycle([1, 2, 3, 4, 5]));
  const timeOne = timer('sample').oneByOne(3);
  for (const expected of [1, 2, 3, 4, 5]) expect(await timeOne()).toBe(expected);
  expect(batches.map(([, slots]) => slots)).toEqual([3, 1, 1]);
});

test('totals add up by name, each batch once', async () => {
  const { timer, pool } = scriptedSubject(() => 2);
  const sample = timer('sample');
  await sample.take(2);
  await timer('warm-up').take(1);
  await sample.take(1);
  expect(await timer('sample').take(2, 4)).toEqual([2, 2]);
  expect(pool.totals).toEqual({ sample: { ms: 22, runs: 11 }, 'warm-up': { ms: 2, runs: 1 } });
});

test.each([
  [50, [15, 20]],
  [0, []],
])('a cool-down of %d percent sleeps %j, for each batch alone', async (coolDownPercent, sleeps) => {
  const { timer, clock } = scriptedSubject(cycle([10, 20, 40]), { coolDownPercent });
  const sample = timer('sample');
  await sample.take(2);
  await sample.take(1);
  expect(clock.sleeps).toEqual(sleeps);
});

test.each([
  [0, 0.001, 1],
  [1, 5, 1],
  [1, 0.3, 4],
])('a span of %d ms takes runs of %d ms %d at a time', (minSpanMs, runMs, runs) => {
  expect(runsPerSpan({ minSpanMs }, runMs)).toBe(runs);
});
