import { describe, expect, test } from 'vitest';
import { Search } from '../../src/search/search.js';
import { configAt } from '../../src/space/space.js';
import { resolveSearch } from '../../src/spec/job/search-spec.js';
import { range, sum } from '../../src/util/collections.js';
import { variablesOf } from './jobs.js';

const spaceOf = (parameters, restrictions = []) => variablesOf({ parameters, restrictions }).space(10_000);
const TO_20 = { from: 1, to: 20 };
const grid = spaceOf({ A: TO_20, B: TO_20, C: TO_20, MODE: ['x', 'y', 'z'], PAD: [false, true] });
/** 1 ms at its best. */
const bowl = ({ A, B, C, MODE, PAD }) =>
  1 + Math.log(A / 5) ** 2 + Math.log(B / 13) ** 2 + Math.log(C / 8) ** 2 + (MODE === 'y' ? 0 : 0.4) + (PAD ? 0 : 0.2);
const bestOf = (trials) => Math.min(...trials.map(({ timeMs }) => timeMs ?? Number.POSITIVE_INFINITY));

/** Gives a result back only when the search can go no further: the newest, so that they come out of order. */
function run(spaces, settings, timeOf, options = {}) {
  const search = new Search(spaces, resolveSearch(settings), options);
  const [trials, running] = [[], []];
  for (;;) {
    const next = search.propose();
    if (typeof next !== 'string') {
      const config = configAt(spaces[next.engine], next.point);
      trials.push({ ...next, config, timeMs: timeOf(config, next.engine), ahead: running.length + 1 });
      running.push(trials.at(-1));
    } else if (next !== 'later') {
      if (running.length === 0) return trials;
      for (const trial of running.splice(-3).reverse()) search.observe(trial, trial);
    }
  }
}

describe.each(['auto', 'genetic', 'annealing'])('%s', (strategy) => {
  test('beats random sampling', () => {
    const total = (name) =>
      sum(range(4).map((seed) => bestOf(run([grid], { strategy: name, seed, maxTrials: 120 }, bowl))));
    expect(total(strategy)).toBeLessThan(total('random'));
  });

  test('uses a space up, with no repeat and nothing forbidden', () => {
    const space = spaceOf({ A: TO_20, B: TO_20, ONE: [7] }, ['(A + B) % 5 == 0']);
    const trials = run([space], { strategy, maxSeconds: 60 }, ({ A, B }) => (A > 15 ? undefined : B));
    expect(trials.map(({ point }) => `${point}`).sort()).toEqual([...space.points()].map(String).sort());
  });

  test.each([undefined, 0, 3])('goes on where every time is %s', (timeMs) => {
    expect(run([grid], { strategy, maxTrials: 40 }, () => timeMs)).toHaveLength(40);
  });

  test('starts with a batch, and grows to keep the compilers full', () => {
    const ahead = run([grid], { strategy, maxTrials: 120 }, bowl, { parallelism: 12 }).map((trial) => trial.ahead);
    expect([Math.max(...ahead.slice(0, 20)), Math.max(...ahead)]).toEqual([8, 12]);
  });

  test('proposes the same whatever the budget', () => {
    const [short, long] = [30, 50].map((maxTrials) => run([grid], { strategy, maxTrials }, bowl));
    expect(long.slice(0, 30)).toEqual(short);
  });

  test('gives most trials to the faster engine, and some to the other', () => {
    const trials = run([grid, grid], { strategy, maxTrials: 120 }, (config, engine) => bowl(config) * (engine ? 1 : 5));
    const slower = trials.filter(({ engine }) => engine === 0).length;
    expect(slower).toBeGreaterThan(16);
    expect(slower).toBeLessThan(35);
  });

  test("tries a prior's winner first", () => {
    const trials = [{ point: [4, 12, 7, 1, 1], timeMs: 9 }];
    const priors = [[{ trials: [] }, { trials: [{ point: [0, 0, 0, 0, 0], timeMs: undefined }] }, { trials }]];
    expect(run([grid], { strategy, maxTrials: 20 }, bowl, { priors })[0].timeMs).toBe(1);
  });
});

describe('auto', () => {
  test('comes close to the optimum of 48,000 configs in 100 trials', () => {
    expect(bestOf(run([grid], { maxTrials: 100 }, bowl))).toBeLessThan(1.03);
  });

  test('learns where configs fail', () => {
    const trials = run([grid], { maxTrials: 100 }, (config) => (config.A * config.B > 80 ? undefined : bowl(config)));
    // Half of the space fails, and that half begins just beside the optimum.
    expect(trials.slice(30).filter(({ timeMs }) => timeMs === undefined).length).toBeLessThan(20);
  });

  test('searches 10^12 configs, with thousands of values to a parameter', () => {
    const wide = { from: 1, to: 4000 };
    const space = spaceOf({ A: wide, B: wide, C: wide, D: TO_20 }, ['(A + B + C) % 3 == 0']);
    const timeOf = ({ A, B, C }) => 1 + Math.log(A / 300) ** 2 + Math.log(B / 2000) ** 2 + Math.log(C / 50) ** 2;
    expect(bestOf(run([space], { maxTrials: 120 }, timeOf))).toBeLessThan(1.1);
  });

  test('learns from stored results that it never proposed', () => {
    const search = new Search([grid], resolveSearch({}));
    for (const trial of run([grid], { strategy: 'random', maxTrials: 300 }, bowl)) search.observe(trial, trial);
    let next = search.propose();
    while (next === 'later') next = search.propose();
    expect(bowl(configAt(grid, next.point))).toBeLessThan(1.5);
  });

  test('recovers from a prior that is wrong', () => {
    const trials = run([grid], { maxTrials: 60 }, (config) => 1 / bowl(config)).sort((a, b) => a.timeMs - b.timeMs);
    expect(bestOf(run([grid], { maxTrials: 100 }, bowl, { priors: [[{ trials }]] }))).toBeLessThan(1.1);
  });

  test('is exhaustive where the budget covers the space, unless time is limited', () => {
    const space = spaceOf({ A: TO_20 });
    const order = (settings) => run([space], settings, ({ A }) => A).map(({ point }) => point[0]);
    expect(order({ maxTrials: 20 })).toEqual(range(20));
    expect(order({ maxTrials: 20, maxSeconds: 9 })).not.toEqual(range(20));
  });
});

test.each(['exhaustive', 'random'])('%s never waits for results', (strategy) => {
  expect(run([grid], { strategy, maxTrials: 100 }, bowl).at(-1).ahead).toBe(100);
});
