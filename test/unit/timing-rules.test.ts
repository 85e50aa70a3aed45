import { describe, expect, test } from 'vitest';
import { fixedAverage } from '../../src/timing/fixed-average.js';
import { describeHalt, describePosition, goesOn, runUntilHalt } from '../../src/timing/halt.js';
import { runUntilStable } from '../../src/timing/run-until-stable.js';
import { planOf, refusal } from './jobs.js';
import { cycle, scriptedClock, scriptedSubject } from './scripted.js';

const error = new Error('The dispatch failed.');

describe('run until stable', () => {
  const rule = { windowSize: 3, stabilityThreshold: 0.05, maxIterations: 10 };

  test.each([
    [[10], { samplesMs: [10, 10, 10], converged: true }],
    [[10, 20], { samplesMs: [10, 20, 10, 20, 10, 20, 10, 20, 10, 20], converged: false }],
    [[5, 9, 5, 10, 10, 10], { samplesMs: [5, 9, 5, 10, 10, 10], converged: true }],
    [[10, 10, 11], { samplesMs: [10, 10, 11], converged: true }],
    [[10, 10, 11.2, 11.2, 11.2], { samplesMs: [10, 10, 11.2, 11.2, 11.2], converged: true }],
    [[10, 20, 10, error], { samplesMs: [10, 20, 10], converged: false, failure: { iteration: 3, error } }],
    [[error], { samplesMs: [], converged: false, failure: { iteration: 0, error } }],
  ])('on %j', async (times, result) => {
    expect(await runUntilStable(cycle(times), rule)).toEqual(result);
  });

  test.each([
    [0.5, false],
    [0.5001, true],
  ])('a CoV of 0.5 on the last allowed sample, against %d: converged is %s', async (stabilityThreshold, converged) => {
    const result = await runUntilStable(cycle([1, 3]), { windowSize: 2, maxIterations: 2, stabilityThreshold });
    expect(result).toEqual({ samplesMs: [1, 3], converged });
  });

  test('calls back for each good iteration', async () => {
    const seen = [];
    await runUntilStable(cycle([10, 20, 10, error]), rule, (iteration) => seen.push(iteration));
    expect(seen).toEqual([
      { index: 0, timeMs: 10, cov: 0, covIsValid: false },
      { index: 1, timeMs: 20, cov: 0, covIsValid: false },
      { index: 2, timeMs: 10, cov: expect.closeTo(0.353553, 6), covIsValid: true },
    ]);
  });
});

describe('fixed average', () => {
  test.each([
    [[7, 80], 5, { samplesMs: [7, 80, 7, 80, 7], converged: true }],
    [[7, error], 1, { samplesMs: [7], converged: true }],
    [[7, 8, error], 5, { samplesMs: [7, 8], converged: false, failure: { iteration: 2, error } }],
  ])('on %j, %d times', async (times, iterations, result) => {
    const seen = [];
    expect(await fixedAverage(cycle(times), iterations, (iteration) => seen.push(iteration))).toEqual(result);
    expect(seen).toEqual(result.samplesMs.map((timeMs, index) => ({ index, timeMs })));
  });
});

describe('halt', () => {
  const halt = { minRuns: 2, maxRuns: 5, minSeconds: 1, maxSeconds: 3 };

  test.each([
    [1, 99, true],
    [99, 0.9, true],
    [4, 2.9, true],
    [5, 1, false],
    [2, 3, false],
  ])('after %d runs and %d s, going on is %s', (runs, seconds, expected) => {
    expect(goesOn(halt, runs, seconds)).toBe(expected);
  });

  test.each([
    ['minRuns', 9000, 2],
    ['maxSeconds', 1000, 3],
    ['maxRuns', 250, 5],
    ['minSeconds', 100, 10],
  ])('%s decides for runs of %d ms', async (_, runMs, runs) => {
    const clock = scriptedClock();
    clock.ms = 60_000;
    const timer = scriptedSubject(() => runMs, { clock }).timer('sample');
    const result = await runUntilHalt(timer.oneByOne(0), halt, clock);
    expect(result).toEqual({ samplesMs: Array(runs).fill(runMs), converged: true });
  });

  test('describes itself and its position', () => {
    expect(describeHalt(halt)).toBe('2 to 5 runs, 1 to 3 s');
    expect(describePosition(halt, 3, 1.5)).toBe('3 runs in 1.50 s, of 2 to 5 runs, 1 to 3 s');
  });
});

describe('settings', () => {
  const planWith = (timing) => planOf({ timing });

  test.each([
    [{}, { strategy: 'auto', statistic: 'median', warmupIterations: 1, rounds: 1, timeoutSeconds: 60 }],
    [{ strategy: 'run-until-stable' }, { statistic: 'min', maxIterations: 100, windowSize: 3 }],
    [{ strategy: 'fixed-average' }, { statistic: 'mean', iterations: 10 }],
    [{ strategy: 'halt' }, { statistic: 'median', minRuns: 0, maxRuns: 5, minSeconds: 0, maxSeconds: 0.1 }],
    [
      { strategy: 'halt', minRuns: 9, minSeconds: 2 },
      { maxRuns: 9, maxSeconds: 2 },
    ],
  ])('%j has its defaults', (given, defaults) => {
    expect(planWith(given).spec.timing).toMatchObject(defaults);
  });

  test.each([
    ['auto', { warmupIterations: -1 }],
    ['auto', { iterations: 3 }],
    ['run-until-stable', { windowSize: 1 }],
    ['run-until-stable', { stabilityThreshold: 0 }],
    ['run-until-stable', { stabilityThreshold: 1 }],
    ['run-until-stable', { maxIterations: 2 }],
    ['fixed-average', { iterations: 0 }],
    ['halt', { maxRuns: 0 }],
    ['halt', { maxSeconds: 0 }],
    ['halt', { maxRuns: 2, minRuns: 3 }],
    ['halt', { maxSeconds: 1, minSeconds: 2 }],
  ])('%s refuses %j', (strategy, fields) => {
    expect(refusal(() => planWith({ strategy, ...fields })).pointer).toBe(`/timing/${Object.keys(fields)[0]}`);
  });
});
