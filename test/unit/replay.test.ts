import { describe, expect, test } from 'vitest';
import { parseRecording } from '../../src/search/replay/formats.js';
import { replay, runSearch } from '../../src/search/replay/replay.js';
import { Search } from '../../src/search/search.js';
import { resolveSearch } from '../../src/spec/job/search-spec.js';
import { range, sum } from '../../src/util/collections.js';

function measured(name, side, timeOf) {
  const values = range(side).map((index) => index + 1);
  const rows = values.flatMap((A) => values.map((B) => [A, B, timeOf(A, B)]));
  return parseRecording(name, { kernel: 'k', parameters: { A: values, B: values }, rows });
}
const OPTIONS = { strategy: 'auto', repeats: 1, seed: 0 };

test('random sampling scores its exact expectation', () => {
  const space = measured('s', 3, (A, B) => 3 * A + B - 3);
  // The better of two draws from the times 1 to 9 is t in 9 - t of the 36 pairs.
  const expected = sum(range(8).map((index) => (8 - index) / 36 / (index + 1)));
  const [[score]] = replay([space], { ...OPTIONS, strategy: 'random', budgets: [2], repeats: 4000 });
  expect(score).toBeCloseTo(expected, 1);
});

test('failures count as trials, and score nothing', () => {
  const space = measured('s', 2, (A, B) => (A === 1 ? null : 4 / B));
  expect(replay([space], { ...OPTIONS, strategy: 'exhaustive', budgets: [2, 3, 4, 99] })).toEqual([[0, 0.5, 1, 1]]);
});

test('a score does not depend on the other budgets', () => {
  const space = measured('s', 7, (A, B) => 99 - A * B);
  const at10 = (budgets) => replay([space], { ...OPTIONS, budgets })[0][0];
  expect(at10([10, 400])).toBe(at10([10]));
});

test('a replay proposes what a job with only a trial budget does', () => {
  const space = measured('s', 20, (A, B) => 1 + Math.abs(A - 11) + Math.abs(B - 7));
  const search = new Search(space.engines, resolveSearch({ maxTrials: 30 }));
  const [points, running] = [[], []];
  for (let next = search.propose(); next !== 'done'; next = search.propose()) {
    if (next === 'wait') {
      const oldest = running.shift();
      search.observe(oldest, { timeMs: space.engines[0].timeOf(oldest.point) });
    } else if (next !== 'later') {
      points.push(next.point);
      running.push(next);
    }
  }
  expect(runSearch(space, { strategy: 'auto', trials: 30, seed: 0 }).map(({ point }) => point)).toEqual(points);
});

test('a warm start draws on the other spaces, and never on its own', () => {
  const timeOf = (A, B) => 1 + Math.abs(A - 11) + Math.abs(B - 7);
  const spaces = [measured('small', 15, timeOf), measured('large', 20, (A, B) => 2 * timeOf(A, B))];
  const warm = { ...OPTIONS, budgets: [1], warmTrials: 60 };
  expect(replay(spaces, warm)).toEqual([[1], [1]]);
  expect(replay(spaces.slice(1), warm)[0][0]).toBeLessThan(1);
});

describe('reading', () => {
  test("a job's trials give a space for each engine, with values in order", () => {
    const items = [
      { engine: 'a', config: { WG: 128, PAD: true }, timeMs: 2 },
      { engine: 'b', config: {}, timeMs: 1 },
      { engine: 'a', config: { WG: 32, PAD: false } },
    ];
    const recording = parseRecording('job', { items });
    expect(recording.engines[0].parameters.map(({ values }) => values)).toEqual([
      [32, 128],
      [false, true],
    ]);
    expect(replay([recording], { ...OPTIONS, budgets: [3] })).toEqual([[1]]);
  });

  const trial = { engine: 'a', config: {}, timeMs: 1 };
  test.each([
    [null, /neither/],
    [{ rows: [] }, /parameters/],
    [{ parameters: { A: [1] }, rows: [[2, 1]] }, /rows\/0 has none of the values of "A"/],
    [{ parameters: { A: [1] }, rows: [[1]] }, /rows\/0 must hold/],
    [{ parameters: { A: [1] }, rows: [[1, -1]] }, /rows\/0 must hold/],
    [{ parameters: { A: [1] }, rows: [[1, null]] }, /No config/],
    [{ items: [{ config: {} }] }, /items\/0\/engine/],
    [{ items: [1, 2].map((N) => ({ ...trial, case: N })) }, /several cases/],
  ])('%j is refused', (data, message) => {
    expect(() => parseRecording('bad', data)).toThrow(message);
  });
});
