import { expect, test } from 'vitest';
import { compare } from '../../src/cli/tune/compare.js';
import type { Best, Job } from '../../src/spec/results/job.js';

const best = (timeMs: number, uncertaintyMs = 0): Best => ({ engine: 'e', config: {}, timeMs, uncertaintyMs });
const job = (fields: object): Job =>
  ({ id: 'id', name: 'k', problem: { N: 1 }, device: { name: 'A', timer: 'timestamp' }, ...fields }) as Job;

test.each([
  [104.9, 0, false],
  [105.1, 0, true],
  [106.9, 0.02, false],
  [107.1, 0.02, true],
  [50, 0, false],
])('%d ± 4 against 100 ± 3, with a tolerance of %d, is slower: %s', (timeMs, tolerance, slower) => {
  expect(compare(job({ best: best(timeMs, 4) }), job({ best: best(100, 3) }), tolerance).slower).toBe(slower);
});

test('a loss in one case shows, whatever the others gain and in whichever order they come', () => {
  const sized = (N: number, winner?: Best): object => ({ problem: { N }, best: winner });
  const baseline = job({ cases: [sized(1, best(1)), sized(2, best(100))] });
  const verdicts = (...cases: object[]): boolean[] =>
    compare(job({ cases }), baseline, 0).differences.map(({ slower }) => slower);
  expect(verdicts(sized(2, best(50)), sized(1, best(2)))).toEqual([false, true]);
  expect(verdicts(sized(1, best(1)), sized(2))).toEqual([false, true]);
  expect(() => verdicts(sized(1, best(1)))).toThrow(/parts or cases/);
});

test('another model of device is refused', () => {
  const other = job({ best: best(1), device: { name: 'B', timer: 'timestamp' } });
  expect(() => compare(job({ best: best(1) }), other, 0)).toThrow(/its device is B, and this job's is A/);
});
