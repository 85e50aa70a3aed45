import { expect, test } from 'vitest';
import { resolveTiming } from '../../src/spec/job/timing-spec.js';
import { leaderCount, refine } from '../../src/timing/refining.js';
import { loserBarMs, screen } from '../../src/timing/screening.js';
import { Random } from '../../src/util/random.js';
import { cycle, scriptedSubject } from './scripted.js';

const AUTO = resolveTiming();
const NO_BAR = { barMs: Infinity };

function noisy(ms, share) {
  const random = new Random(1);
  return () => ms * (1 + share * (random.next() - 0.5));
}

test('a steady config converges, without its slow first run', async () => {
  const times = [50];
  const subject = scriptedSubject(() => times.pop() ?? 1);
  const { samplesMs, converged } = await screen(subject, AUTO, NO_BAR);
  expect(converged).toBe(true);
  expect(new Set(samplesMs)).toEqual(new Set([1]));
});

test('a hiccup in the warm-up does not leave a contender with one sample', async () => {
  const times = [50];
  const subject = scriptedSubject(() => times.pop() ?? 1);
  expect((await screen(subject, AUTO, { barMs: 2 })).samplesMs.length).toBeGreaterThan(1);
});

test.each([undefined, 100])('a clear loser stops early, with checkedRunMs %s', async (checkedRunMs) => {
  const [loser, contender] = [scriptedSubject(noisy(100, 0.2)), scriptedSubject(noisy(100, 0.2))];
  const result = await screen(loser, AUTO, { barMs: 1, checkedRunMs });
  await screen(contender, AUTO, { ...NO_BAR, checkedRunMs });
  expect(result).toMatchObject({ dropped: true, converged: false });
  expect(result.samplesMs.length).toBeGreaterThan(0);
  expect(loser.clock.ms).toBeLessThan(contender.clock.ms);
});

test('a short hiccup in the checked run does not drop a fast config', async () => {
  const result = await screen(scriptedSubject(cycle([0.01])), AUTO, { barMs: 0.02, checkedRunMs: 0.05 });
  expect(result.converged).toBe(true);
  expect(result.samplesMs).not.toContain(0.05);
});

test.each([
  [0.25, 4],
  [0, 1],
])('with spans of at least %d ms, %d runs share one, and a sample is one run', async (minSpanMs, runsPerSample) => {
  const result = await screen(scriptedSubject(cycle([0.0625]), { minSpanMs }), AUTO, NO_BAR);
  expect(result.runsPerSample).toBe(runsPerSample);
  expect(new Set(result.samplesMs)).toEqual(new Set([0.0625]));
});

test('the bar starts open, and then lies somewhat above the best', () => {
  expect(loserBarMs(undefined)).toBe(Infinity);
  expect(loserBarMs(2)).toBeGreaterThan(2);
  expect(loserBarMs(2)).toBeLessThan(20);
});

test('refining gives noise more samples, and noise that never settles meets a cap', async () => {
  const [steady, wild] = await Promise.all(
    [0, 1.5].map((share) => refine(scriptedSubject(noisy(0.1, share)), 0.1, 'median')),
  );
  expect(wild.samplesMs.length).toBeGreaterThan(steady.samplesMs.length);
  expect([steady.converged, wild.converged]).toEqual([true, false]);
});

test.each([
  [[], 0],
  [[5000], 1],
  [[1, 1.01, 5000], 2],
])('of the times %j, %d are worth refining', (sortedMs, count) => {
  expect(leaderCount(sortedMs)).toBe(count);
});

test.each([
  [[0.98], [0.98]],
  [
    [2, 0.98, 0.99],
    [2, 0.98, 0.99],
  ],
])('after a checked run of 1 ms, a contender whose next runs take %j has the samples %j', async (times, samplesMs) => {
  expect(await screen(scriptedSubject(cycle(times)), AUTO, { barMs: 1.2, checkedRunMs: 1 })).toMatchObject({
    samplesMs,
  });
});

test('a checked run that may have been interrupted does not drop a config by itself', async () => {
  const field = { barMs: 1.2, checkedRunMs: 3 };
  expect((await screen(scriptedSubject(cycle([1])), AUTO, field)).samplesMs).toEqual([3]);
  const second = await screen(scriptedSubject(cycle([1])), AUTO, { ...field, mayBeInterrupted: true });
  expect(second.samplesMs).toEqual([1, 1, 1]);
});

test.each([
  ['a loser whose checked run was long enough to read', 2, 2, 0],
  ['a short loser', 0.25, undefined, 0.25],
  ['a short contender', 0.125, undefined, 4.125],
])('on a coarse timer, %s is timed for no longer than it must be', async (_, runMs, checkedRunMs, spentMs) => {
  const subject = { ...scriptedSubject(cycle([runMs]), { minSpanMs: 4 }), traits: { stepMs: 0.0625, readBackMs: 0 } };
  const { samplesMs } = await screen(subject, AUTO, { barMs: 0.15, checkedRunMs });
  expect([samplesMs, subject.clock.ms]).toEqual([[runMs], spentMs]);
});
