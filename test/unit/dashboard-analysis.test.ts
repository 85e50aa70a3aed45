import { describe, expect, test } from 'vitest';
import { parameterNames, valueIn } from '../../src/web/analysis/axis.js';
import { heatGrid } from '../../src/web/analysis/heat-grid.js';
import { importanceOf } from '../../src/web/analysis/importance.js';
import { improvementsOf, leadersOf, sortedPlaces } from '../../src/web/analysis/ranking.js';
import { TrialLog } from '../../src/web/analysis/trial-log.js';
import type { Config, Trial } from '../../src/web/api.js';
import { formatDuration, formatTime } from '../../src/web/format.js';

function trial(config: Config, timeMs?: number, changes: Partial<Trial> = {}): Trial {
  const status = timeMs === undefined ? 'timeout' : 'ok';
  return { engine: 'e', config, status, timeMs, samplesMs: [], converged: true, compileMs: 0, ...changes };
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
/** Repeatable, in [0, 1). */
const noise = (index: number): number => Math.abs(Math.sin(index * 12.9898 + 1) * 43758.5453) % 1;

function grid(sizes: number[], logTime: (a: number, b: number, c: number) => number): Trial[] {
  const [as, bs, cs] = sizes.map(range);
  return as.flatMap((A) => bs.flatMap((B) => cs.map((C) => trial({ A, B, C }, Math.exp(logTime(A, B, C))))));
}

function sharesOf(trials: Trial[]): Record<string, number> {
  return Object.fromEntries(importanceOf(trials)?.parameters.map(({ name, share }) => [name, share]) ?? []);
}

describe('importance', () => {
  test("is each parameter's share of the variance of log time, the largest first", () => {
    const shares = sharesOf(grid([4, 4, 4], (a, b) => a + 2 * b));
    expect(Object.keys(shares)).toEqual(['B', 'A', 'C']);
    expect(shares).toEqual({ B: expect.closeTo(0.8), A: expect.closeTo(0.2), C: expect.closeTo(0) });
  });

  test('sees an effect that is not monotonic', () => {
    expect(sharesOf(grid([5, 3, 2], (a) => (a - 2) ** 2)).A).toBeCloseTo(1);
  });

  test('gives nothing to a parameter that a search only paired with a strong one', () => {
    const paired = grid([4, 4, 8], (a) => a).filter(({ config: { A, B, C } }) => A === B || C === 0);
    const { A, B } = sharesOf(paired);
    expect(A).toBeGreaterThan(0.5);
    expect(B).toBeCloseTo(0);
  });

  test('does not reward many values for fitting noise', () => {
    // Uncorrected, 16 values would explain 15 / 63 of the variance of 64 random times.
    const shares = range(50).map(
      (run) => sharesOf(grid([16, 2, 2], (a, b, c) => noise(run * 64 + a * 4 + b * 2 + c))).A,
    );
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeLessThan(0.08);
  });

  test('leaves an interaction unexplained', () => {
    expect(importanceOf(grid([2, 2, 4], (a, b) => a ^ b))?.explained).toBeCloseTo(0);
  });

  test('samples a large grid without falling in step with it', () => {
    const trials = grid([100, 100, 10], (a, _, c) => a / 10 + c);
    expect(importanceOf(trials)?.trialCount).toBeLessThan(11_000);
    expect(sharesOf(trials)).toMatchObject({ A: expect.closeTo(0.5, 1), C: expect.closeTo(0.5, 1) });
  });

  test('leaves out failures and constants, and says nothing without evidence', () => {
    expect(Object.keys(sharesOf([...grid([4, 3, 1], (a) => a), trial({ A: 9, B: 9, C: 9 })]))).toEqual(['A', 'B']);
    for (const trials of [[], grid([4, 1, 1], (a) => a), grid([3, 3, 3], () => 1)])
      expect(importanceOf(trials)).toBeUndefined();
  });
});

test('a heat cell has the best time over other parameters, and tells failed from untried', () => {
  const trials = [
    trial({ X: 16, Y: 'a', Z: 0 }, 3),
    trial({ X: 16, Y: 'a', Z: 1 }, 2),
    trial({ X: 4, Y: 'b', Z: 0 }),
    trial({ X: 4, Y: 'a', Z: 0 }, 5),
  ];
  expect(heatGrid(trials, 'X', 'Y')).toEqual({
    columns: ['4', '16'],
    rows: [
      {
        label: 'a',
        cells: [
          { tried: 1, bestMs: 5 },
          { tried: 2, bestMs: 2 },
        ],
      },
      { label: 'b', cells: [{ tried: 1 }, { tried: 0 }] },
    ],
    fastestMs: 2,
    slowestMs: 5,
  });
});

test('a heat map gathers many values into ranges', () => {
  const { columns, rows } = heatGrid(
    range(33).map((X) => trial({ X }, X + 1)),
    'X',
  );
  expect([columns[0], columns.at(-1), rows[0].cells.at(-1)]).toEqual(['0–2', '30–32', { tried: 3, bestMs: 31 }]);
});

test('sorting is stable and natural, with missing values last in both directions', () => {
  expect(sortedPlaces([2, undefined, 10, 2, -1], false)).toEqual([4, 0, 3, 2, 1]);
  expect(sortedPlaces([2, undefined, 10, 2, -1], true)).toEqual([2, 0, 3, 4, 1]);
  expect(sortedPlaces([2, undefined, 10, 2, -1], false, [3, 1, 2, 0])).toEqual([4, 0, 3, 2, 1]);
  expect(sortedPlaces(['vec16', undefined, 'vec2', 'f32'], false)).toEqual([3, 2, 0, 1]);
});

test('improvements and leaders pass over failures', () => {
  const trials = [undefined, 5, 7, 5, 3, undefined, 4].map((ms, K) => trial({ K }, ms));
  expect(improvementsOf(trials).map(({ number }) => number)).toEqual([2, 5]);
  expect(leadersOf(trials, 3).map(({ config }) => config.K)).toEqual([4, 6, 1]);
});

test('a trial that is sent again replaces the one of its part, case, engine and config', () => {
  const log = new TrialLog();
  const others = [{ part: 'p' }, { case: 1 }, { engine: 'f' }].map((changes) => trial({ A: 1, B: 2 }, 2, changes));
  for (const each of [trial({ A: 1, B: 2 }, 1), ...others, trial({ B: 2, A: 1 }, 9)]) log.put(each);
  expect(log.snapshot().map(({ timeMs }) => timeMs)).toEqual([9, 2, 2, 2]);
});

test("one engine's parameter is missing from another, whatever its name", () => {
  const trials = [trial({ constructor: 1 }, 1), trial({ B: 1 }, 1, { engine: 'f' })];
  expect(parameterNames(trials)).toEqual(['constructor', 'B']);
  expect(trials.map((each) => valueIn(each, 'constructor'))).toEqual([1, undefined]);
});

test('times round into the next unit', () => {
  expect([0.01234, 0.9996, 999.6].map(formatTime)).toEqual(['12.3 µs', '1.00 ms', '1.00 s']);
  expect([59.6, 3599].map(formatDuration)).toEqual(['1 min 0 s', '1 h 0 min']);
});
