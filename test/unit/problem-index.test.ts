import fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemDistance } from '../../src/space/distance.js';
import { ProblemIndex } from '../../src/store/results/problem-index.js';

const size = fc.constantFrom(0, 1, 2, 3, 64, 100, 4096);
const problem = fc.record({ M: size, N: size, type: fc.constantFrom('f16', 'f32') });

const add = (index, seq, deviceName, problem) => index.add({ seq, precedence: seq, deviceName, problem, types: {} });
const nearest = (index, asked, count) =>
  index
    .nearest(asked, { deviceNames: ['a'] }, count)
    .map(({ precedences, distance }) => ({ seq: precedences.at(-1), distance }));

test('gives the latest winners of the nearest problems, as a plain sort would', () => {
  const stored = fc.array(fc.tuple(problem, fc.constantFrom('a', 'b')), { maxLength: 60 });
  const holds = (winners, asked, count) => {
    const index = new ProblemIndex();
    const latest = new Map();
    for (const [position, [each, device]] of winners.entries()) {
      add(index, position + 1, device, each);
      if (device === 'a')
        latest.set(JSON.stringify(each), { seq: position + 1, distance: problemDistance(asked, each) });
    }
    const sorted = [...latest.values()].sort((x, y) => x.distance - y.distance || y.seq - x.seq);
    const expected = sorted.filter(({ distance }) => Number.isFinite(distance)).slice(0, count);
    expect(nearest(index, asked, count)).toEqual(expected);
  };
  fc.assert(fc.property(stored, problem, fc.integer({ min: 1, max: 5 }), holds), { seed: 1 });
});

test('a problem with just the names asked for comes before one with more, and one with fewer never', () => {
  const index = new ProblemIndex();
  for (const [position, each] of [{ N: 8 }, { N: 8, M: 2 }, {}].entries()) add(index, position + 1, 'a', each);
  expect(nearest(index, { N: 8 }, 5).map(({ seq }) => seq)).toEqual([1, 2]);
});
