import { describe, expect, test } from 'vitest';
import { Search } from '../../src/search/search.js';
import { resolveSearch } from '../../src/spec/job/search-spec.js';
import { variablesOf } from './jobs.js';

const spaceOf = (to, restrictions = []) =>
  variablesOf({ parameters: { A: { from: 1, to }, B: { from: 1, to } }, restrictions }).space(10_000);
const keyOf = ({ engine, point }) => `${engine}:${point}`;
const searchOf = (spaces, settings, first) => new Search(spaces, resolveSearch(settings), { first });

/** Runs a search to its end, and gives what it proposed. */
function drain(search, outcomeOf = ({ point }) => ({ timeMs: 1 + point[0] })) {
  const keys = [];
  for (let asked = 0; asked < 1_000_000; asked++) {
    const candidate = search.propose();
    if (candidate === 'done') return keys;
    if (candidate === 'later') continue;
    keys.push(keyOf(candidate));
    search.observe(candidate, outcomeOf(candidate));
  }
  throw new Error('The search does not end.');
}

describe.each(['exhaustive', 'random', 'auto', 'genetic', 'annealing'])('%s', (strategy) => {
  test('ends when the spaces are used up, with each config tried once', () => {
    const spaces = [spaceOf(25, ['A <= B']), spaceOf(2, ['A > 9']), spaceOf(3)];
    const all = spaces.flatMap((space, engine) => [...space.points()].map((point) => keyOf({ engine, point })));
    expect(drain(searchOf(spaces, { strategy, maxTrials: 5000 })).sort()).toEqual(all.sort());
  });

  test('keeps to its budget, and gives each engine a part', () => {
    const keys = drain(searchOf([spaceOf(20), spaceOf(20)], { strategy, maxTrials: 30 }));
    expect([keys.length, new Set(keys).size, new Set(keys.map((key) => key[0])).size]).toEqual([30, 30, 2]);
  });

  test('counts failed trials, but not free ones', () => {
    const search = searchOf([spaceOf(20)], { strategy, maxTrials: 10 });
    let seen = 0;
    expect(drain(search, () => ({ isFree: seen++ < 7 }))).toHaveLength(17);
  });

  test('tries the given configs first, and once', () => {
    const usual = { engine: 0, point: [2, 1] };
    const keys = drain(searchOf([spaceOf(3)], { strategy }, [usual, usual]));
    expect([keys[0], keys.length, new Set(keys).size]).toEqual(['0:2,1', 9, 9]);
  });

  test('counts results from before a restart, and does not repeat them', () => {
    const search = searchOf([spaceOf(2)], { strategy, maxTrials: 3 });
    search.observe({ engine: 0, point: [0, 0] }, { timeMs: 1 });
    const keys = drain(search);
    expect(keys).toHaveLength(2);
    expect(keys).not.toContain('0:0,0');
  });

  test('finds the one config of a space too large to count', () => {
    expect(drain(searchOf([spaceOf(150, ['A + B == 300'])], { strategy }))).toEqual(['0:149,149']);
  });
});

test('exhaustive goes in submitted order, with no default budget', () => {
  const keys = drain(searchOf([spaceOf(40)], { strategy: 'exhaustive' }));
  expect([keys.length, keys[0], keys[1], keys[40]]).toEqual([1600, '0:0,0', '0:0,1', '0:1,0']);
});

test('proposals without results yet count towards the default budget', () => {
  const search = searchOf([spaceOf(40)], { strategy: 'random' });
  expect(Array.from({ length: 1001 }, () => search.propose()).indexOf('done')).toBe(1000);
});

test.each(['random', 'auto', 'genetic', 'annealing'])('under %s, the seed decides the proposals', (strategy) => {
  const run = (seed) => drain(searchOf([spaceOf(30)], { strategy, seed, maxTrials: 20 }));
  expect(run(1)).toEqual(run(1));
  expect(run(1)).not.toEqual(run(2));
});

test('a huge space in which every trial is free still ends', () => {
  const search = searchOf([spaceOf(5000)], { strategy: 'random', maxTrials: 5 });
  expect(drain(search, () => ({ isFree: true })).length).toBeGreaterThan(5);
});

test('a walk that finds nothing more gives up, and says so', () => {
  function* points() {
    yield [0];
    for (;;) yield undefined;
  }
  const space = {
    parameters: [{ name: 'A', values: [0] }],
    size: 9,
    exact: false,
    allows: () => true,
    sample: () => undefined,
    points,
  };
  let gaveUp = 0;
  const search = new Search(
    [space],
    { strategy: 'exhaustive', seed: 0, warmStart: false },
    { onGiveUp: () => gaveUp++ },
  );
  const proposals = Array.from({ length: 5000 }, () => search.propose()).filter((proposal) => proposal !== 'later');
  expect([proposals[0], proposals[1], gaveUp]).toEqual([{ engine: 0, point: [0] }, 'done', 1]);
});
