import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holdFinals } from '../../src/timing/finals.js';
import { estimate } from '../../src/timing/statistics.js';
import { studentTail } from '../../src/timing/student.js';
import { Ranking } from '../../src/tuner/results/ranking.js';
import { Random } from '../../src/util/random.js';
import { SEEDED } from './jobs.js';
import { scriptedClock } from './scripted.js';

const ENGINE = { name: 'only', index: 0, defaultPoint: [0] };
const RUNS = 200;
const TURN_MS = 1.5;

/** Deviations as shares: of each config for good, of each sample, and of a whole round. `held` samples take far longer. */
const GPU = { ms: 0.5, config: 0.0025, sample: 0.004, round: 0.002, held: 0.02 };
const NOISY_GPU = { ...GPU, sample: 0.01, held: 0.05 };
const DRIFTING_GPU = { ...GPU, round: 0.05 };
const SOFTWARE = { ms: 3, config: 0.01, sample: 0.15, round: 0.1, held: 0.1, isSoftware: true };
const SLOW_SOFTWARE = { ...SOFTWARE, ms: 80, held: 0.03 };
const BUSY_SOFTWARE = { ...SOFTWARE, ms: 15, sample: 0.25, held: 0.15 };

function normal(random) {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}

/** The default and seven others, of which the last is `speedup` times as fast. Each gives a sample when called. */
function configsOn(device, speedup, random) {
  return [1, 1, 1, 1, 1, 1, 1, speedup].map((speed) => {
    const ms = (device.ms / speed) * Math.exp(device.config * normal(random));
    return () =>
      ms * Math.exp(device.sample * normal(random)) * (random.next() < device.held ? 1 + 3 * random.next() : 1);
  });
}

function rank(samples, { isSoftware }, fields = {}) {
  const ranking = new Ranking([ENGINE], isSoftware);
  for (const [K, samplesMs] of samples.entries()) {
    const trial = { config: { K }, status: 'ok', samplesMs, ...estimate(samplesMs, 'median'), ...fields };
    ranking.set({ engine: ENGINE, point: [K], trial });
  }
  return ranking;
}

async function inFinals(device, speedup, seed) {
  const [random, clock] = [new Random(seed), scriptedClock()];
  const configs = configsOn(device, speedup, random);
  let [turns, drift] = [0, 1];
  const finalists = configs.map((sample, index) => {
    const take = async (slots) => {
      if (turns++ % configs.length === 0) drift = Math.exp(device.round * normal(random));
      clock.ms += Math.max(TURN_MS, slots * device.ms);
      return Array(slots).fill(sample() * drift);
    };
    return { subject: { minSpanMs: 0, timer: () => ({ take }) }, screenedMs: device.ms, isDefault: index === 0 };
  });
  const samples = (await holdFinals(finalists, { statistic: 'median', random, clock })).map((each) => each.samplesMs);
  return { best: rank(samples, device, { finalsId: 'one' }).best(), rounds: samples[0].length };
}

/** As a named strategy times them: each at a moment of its own. */
const inTurn = (count) => (device, speedup, seed) => {
  const random = new Random(seed);
  const samples = configsOn(device, speedup, random).map((sample) => {
    const moment = Math.exp(device.round * normal(random));
    return Array.from({ length: count }, () => sample() * moment);
  });
  return { best: rank(samples, device).best() };
};

async function runsOf(time, device, speedup) {
  const runs = [];
  for (let seed = 0; seed < RUNS; seed++) runs.push(await time(device, speedup, seed));
  return runs;
}

const shareOf = (runs, holds) => runs.filter(holds).length / runs.length;

describe.each([
  ['finals on a GPU', inFinals, GPU, 1.03, 0.97],
  ['finals on a noisy GPU', inFinals, NOISY_GPU, 1.03, 0.9],
  ['finals on a GPU whose speed drifts', inFinals, DRIFTING_GPU, 1.03, 0.97],
  ['finals on a software adapter', inFinals, SOFTWARE, 2, 0.85],
  ['three rounds of slow kernels on a software adapter', inFinals, SLOW_SOFTWARE, 2.5, 0.9],
  ['finals on a busy software adapter', inFinals, BUSY_SOFTWARE, 2, 0.7],
  ['ten unpaired samples on a GPU', inTurn(10), GPU, 1.05, 0.95],
  ['three unpaired samples on a software adapter', inTurn(3), { ...SOFTWARE, held: 0.03 }, 3, 0.9],
  ['ten unpaired samples on a software adapter', inTurn(10), SOFTWARE, 2.5, 0.95],
])('%s', (_name, time, device, speedup, leastFound) => {
  test('equal configs seldom show a gain, and otherwise the default wins with none', async () => {
    const runs = await runsOf(time, device, 1);
    expect(shareOf(runs, ({ best }) => best.config.K !== 0)).toBeLessThanOrEqual(0.025);
    for (const { best } of runs) expect(best.speedup === 1).toBe(best.config.K === 0);
  });

  test(`a speedup of ${speedup} is found`, async () => {
    const runs = await runsOf(time, device, speedup);
    expect(shareOf(runs, ({ best }) => best.config.K === 7 && best.speedup > 1)).toBeGreaterThanOrEqual(leastFound);
  });
});

test('the finals of configs that tie end soon, however precise more rounds would make them', async () => {
  const runs = await runsOf(inFinals, { ...GPU, ms: 0.009, config: 0.001, sample: 0.007 }, 1);
  expect(shareOf(runs, ({ rounds }) => rounds <= 15)).toBeGreaterThan(0.7);
});

test('no scale that whole rounds share gives or hides a gain', () => {
  const scales = fc.array(fc.double({ min: 1, max: 5, noNaN: true }), { minLength: 3, maxLength: 60 });
  const property = fc.property(scales, fc.constantFrom(1.005, 1.03), (rounds, speedup) => {
    const best = rank([rounds, rounds.map((ms) => ms / speedup)], GPU, { finalsId: 'one' }).best();
    expect(best.config.K).toBe(speedup > 1.01 ? 1 : 0);
  });
  fc.assert(property, SEEDED);
});

test('a gain smaller than the error of a launch is none', () => {
  const winnerAt = (ms) => rank([Array(10).fill(ms), Array(10).fill(ms / 1.02)], GPU, { finalsId: 'one' }).best();
  expect([winnerAt(0.003).config.K, winnerAt(0.3).config.K]).toEqual([0, 1]);
});

test('one sample of each shows only a large gain', () => {
  expect([1.2, 1.5].map((ms) => rank([[ms], [1]], GPU).best().speedup)).toEqual([1, 1.5]);
});

test.each([
  [6.314, 1, 0.05],
  [6.965, 2, 0.01],
  [3.182, 3, 0.025],
  [4.144, 10, 0.001],
  [2.485, 25, 0.01],
])("Student's t exceeds %d with %d degrees of freedom as often as the tables say", (t, freedom, chance) => {
  expect(studentTail(t, freedom) / chance).toBeCloseTo(1, 2);
});
