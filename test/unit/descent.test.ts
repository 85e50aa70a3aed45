import { expect, test } from 'vitest';
import { Search } from '../../src/search/search.js';
import { restartsOf } from '../../src/spec/job/descent-fields.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { resolveSearch } from '../../src/spec/job/search-spec.js';
import { variablesOf } from './jobs.js';

const TWENTY = { from: 0, to: 19 };
const spaceOf = (restrictions = []) => variablesOf({ parameters: { A: TWENTY, B: TWENTY }, restrictions }).space(1e6);

/** Results come newest first, the order least like that of the proposals. */
function descend(space, timeOf, settings, options = {}) {
  const search = new Search([space], resolveSearch({ strategy: 'descent', ...settings }), options);
  const [tried, waiting] = [[], []];
  for (;;) {
    const proposal = search.propose();
    if (typeof proposal !== 'string') {
      tried.push(proposal.point);
      waiting.push(proposal);
    } else if (proposal === 'later') continue;
    else if (waiting.length === 0) return { tried, position: search.position() };
    else for (const each of waiting.splice(0).reverse()) search.observe(each, { timeMs: timeOf(each.point) });
  }
}

const bowl = ([a, b]) => 1 + Math.abs(a - 7) + Math.abs(b - 12);
const from = (...points) => ({ priors: [points.map((point) => ({ trials: [{ point, timeMs: 1 }] }))] });

test.each([0, 1, 2])('one descent reaches the bottom of a bowl, and stops (seed %d)', (seed) => {
  const { tried, position } = descend(spaceOf(), bowl, { seed });
  expect(tried).toContainEqual([7, 12]);
  expect(tried.length).toBeLessThan(100);
  expect(position).toMatch(/^1 runs .* of 1 to 1 runs/);
});

test.each([
  [0.997, true],
  [0.999, false],
])('a neighbour at %d of the best time is moved to: %s', (ratio, moves) => {
  const { tried } = descend(spaceOf(), ([a, b]) => (b > 0 ? 2 : ratio ** a), {}, from([0, 0]));
  expect(tried.some(([a]) => a > 1)).toBe(moves);
});

test('a failed start is left, and a failed neighbour is never moved to', () => {
  const { tried } = descend(spaceOf(), ([a, b]) => (a === 0 ? undefined : bowl([a, b])), {}, from([0, 0]));
  expect(tried).toContainEqual([7, 12]);
});

test('parameters that a restriction ties step together, unless other pairs are named', () => {
  const diagonal = spaceOf(['A + B == 19']);
  expect(descend(diagonal, bowl, {}, from([0, 19])).tried).toContainEqual([7, 12]);
  expect(descend(diagonal, bowl, { coupled: [] }, from([0, 19])).tried).toEqual([[0, 19]]);
  const valley = ([a, b]) => (a === b ? 30 - a : 50);
  expect(descend(spaceOf(), valley, { coupled: [['A', 'B']] }, from([0, 0])).tried).toContainEqual([19, 19]);
});

test('descents 0, 1 and 5 start from the nearest winners', () => {
  const starts = from([0, 0], [19, 19], [0, 19]);
  const triedIn = (atLeastRestarts) => descend(spaceOf(), () => 1, { atLeastRestarts }, starts).tried;
  expect(triedIn(2).map(String).sort()).toEqual(['0,0', '0,1', '1,0', '18,19', '19,18', '19,19']);
  expect(triedIn(5)).not.toContainEqual([0, 19]);
  expect(triedIn(6)).toContainEqual([0, 19]);
});

test('atLeastSeconds goes on until its time, or until the space is used up', () => {
  let seconds = 0;
  const slowly = (point) => {
    seconds += 0.01;
    return bowl(point);
  };
  descend(spaceOf(), slowly, { atLeastSeconds: 2 }, { elapsedSeconds: () => seconds });
  expect(seconds).toBeGreaterThanOrEqual(2);
  expect(seconds).toBeLessThan(3);
  expect(descend(spaceOf(['A < 2 && B < 2']), bowl, { atLeastSeconds: 60 }).tried).toHaveLength(4);
});

test.each([
  [{}, [1, 1, 0, 1e7], { strategy: 'halt', maxRuns: 5, maxSeconds: 0.1, statistic: 'median' }],
  [{ atLeastRestarts: 3 }, [3, 3, 0, 1e7], { strategy: 'halt', maxRuns: 5, statistic: 'median' }],
  [{ atLeastSeconds: 2 }, [0, 100_000, 2, 2.1], { strategy: 'halt', maxRuns: 4, maxSeconds: 0.1, statistic: 'min' }],
  [{ atLeastSeconds: 0.05 }, [0, 100_000, 0.05, 0.1], { statistic: 'min' }],
  [{ restarts: { minRuns: 7 } }, [7, 7, 0, 1e7], { strategy: 'auto' }],
])('%j sets both halts', (fields, outer, timing) => {
  const job = { name: 'test', engines: [], search: { strategy: 'descent', ...fields } };
  const spec = resolveSpec(job);
  expect(Object.values(restartsOf(spec.search))).toEqual(outer);
  expect(spec.timing).toMatchObject(timing);
  expect(resolveSpec({ ...job, timing: {} }).timing.strategy).toBe('auto');
});
