import { expect, test } from 'vitest';
import { resolveTiming } from '../../src/spec/job/timing-spec.js';
import { measure } from '../../src/timing/measure.js';
import { cycle, scriptedSubject } from './scripted.js';

async function measured(times, timing, options) {
  const subject = scriptedSubject(cycle(times), options);
  return { ...subject, ...(await measure(subject, resolveTiming(timing), { barMs: Infinity }, subject.clock)) };
}

test.each([
  [{ strategy: 'fixed-average', iterations: 2, rounds: 2 }, [99, 1, 2, 99, 3, 4], [1, 2, 3, 4]],
  [{ strategy: 'run-until-stable', windowSize: 2, rounds: 2 }, [99, 1, 1, 99, 5, 2, 2], [1, 1, 5, 2, 2]],
  [{ strategy: 'halt', maxRuns: 2, warmupIterations: 2, rounds: 2 }, [99, 99, 1, 2, 99, 99, 3, 4], [1, 2, 3, 4]],
])('%j joins its rounds and leaves the warm-up out', async (timing, times, samplesMs) => {
  const result = await measured(times, timing);
  expect(result).toMatchObject({ samplesMs, converged: true, failure: undefined });
  expect(result.pool.totals.sample.runs).toBe(samplesMs.length);
});

test('one round that gives up makes the whole not converged', async () => {
  const timing = { strategy: 'run-until-stable', maxIterations: 3, warmupIterations: 0, rounds: 2 };
  expect(await measured([1, 9, 1, 5, 5, 5], timing)).toMatchObject({ samplesMs: [1, 9, 1, 5, 5, 5], converged: false });
});

test('a failure ends all rounds, and its iteration counts the earlier ones', async () => {
  const error = new Error('The dispatch failed.');
  const timing = { strategy: 'fixed-average', iterations: 2, rounds: 3 };
  const result = await measured([99, 1, 2, 99, 3, error], timing, { maxSlots: 1 });
  expect(result).toMatchObject({ samplesMs: [1, 2, 3], converged: false, failure: { iteration: 3, error } });
  expect(result.pool.totals['warm-up'].runs).toBe(2);
});

test("OPM's sweep is two runs in one wait, with no warm-up", async () => {
  const { batches } = await measured([1], { strategy: 'fixed-average', iterations: 2, warmupIterations: 0 });
  expect(batches).toEqual([['sample', 2, 1]]);
});

test("rocRoller's client is 5 rounds of 3 warm-up and 2 timed runs, and sleeps half their time", async () => {
  const timing = { strategy: 'fixed-average', iterations: 2, warmupIterations: 3, rounds: 5 };
  const { pool, clock } = await measured([2], timing, { coolDownPercent: 50 });
  expect(pool.totals).toEqual({ 'warm-up': { ms: 30, runs: 15 }, sample: { ms: 20, runs: 10 } });
  expect(clock.ms).toBe(75);
});
