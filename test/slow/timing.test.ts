import { describe, expect, test } from 'vitest';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import type { TimingSpec } from '../../src/spec/job/timing-spec.js';
import type { Trial } from '../../src/spec/results/trial.js';
import { sum } from '../../src/util/collections.js';
import { engine, kernel, SQUARE, slowJob, squares, variants } from '../support/jobs.js';
import { tally, warningCodes } from '../support/replies.js';
import { ownService, sharedService } from '../support/service.js';

const service = sharedService();

/** STEPS 2000 is a thousand times the work of STEPS 2, with the same result. */
const LOPSIDED = squares({
  problem: { N: 2048 },
  engines: [
    engine('steps', `var v = x[i]; for (var j = 0; j < STEPS; j++) { v = sin(v); } ${SQUARE} y[i] += f32(v > 2);`, {
      parameters: { STEPS: [2000, 2, 3] },
      default: { STEPS: 2000 },
    }),
  ],
  timing: { statistic: 'min' },
});

async function time(timing: TimingSpec, changes: Partial<JobSpec> = {}) {
  const { job, trials } = await service.run(squares({ timing, ...changes }));
  const trial = trials[0] as Trial;
  expect(trial.status).toBe('ok');
  expect(Math.min(...trial.samplesMs)).toBeGreaterThan(0);
  return { job, trials, ...trial, sortedMs: trial.samplesMs.toSorted((left, right) => left - right) };
}

describe('strategies', () => {
  test('fixed-average gives the mean of its samples, without the warm-up, from unrounded timestamps', async () => {
    const { job, samplesMs, timeMs } = await time({ strategy: 'fixed-average', warmupIterations: 4 });
    expect(samplesMs).toHaveLength(10);
    expect(timeMs).toBeCloseTo(sum(samplesMs) / 10, 9);
    expect(job.device?.timer).toBe('timestamp');
    expect(job.timers).toMatchObject({ 'warm-up': { runs: 4 }, sample: { runs: 10 } });
    // Dawn rounds timestamps to 65,536 ns unless it is told not to.
    expect(samplesMs.some((ms) => Math.round(ms * 1e6) % 65_536 !== 0)).toBe(true);
  });

  test('run-until-stable stops at the first window that agrees, and gives the minimum', async () => {
    const timing = { strategy: 'run-until-stable', windowSize: 2, stabilityThreshold: 0.3 } as const;
    const { samplesMs, timeMs, converged } = await time(timing);
    const agrees = samplesMs.slice(1).map((ms, index) => {
      const before = samplesMs[index] as number;
      return Math.abs(ms - before) / (ms + before);
    });
    expect(converged).toBe(true);
    expect(agrees.at(-1)).toBeLessThan(0.3);
    expect(Math.min(1, ...agrees.slice(0, -1))).toBeGreaterThanOrEqual(0.3 / Math.SQRT2);
    expect(timeMs).toBe(Math.min(...samplesMs));
  });

  test('a rule that is never met ends at its cap: ok, not converged, and noisy', async () => {
    const timing = {
      strategy: 'run-until-stable',
      windowSize: 20,
      maxIterations: 25,
      stabilityThreshold: 1e-12,
    } as const;
    const { job, samplesMs, converged } = await time(timing);
    expect([samplesMs.length, converged, job.status]).toEqual([25, false, 'succeeded']);
    expect(warningCodes(job)).toContain('noisy');
  });

  test('halt stops at a maximum once the minimums are met, and gives the median', async () => {
    const byRuns = await time({ strategy: 'halt', maxRuns: 7, maxSeconds: 50 });
    expect(byRuns.samplesMs).toHaveLength(7);
    expect(byRuns.timeMs).toBe(byRuns.sortedMs[3]);
    expect((await time({ strategy: 'halt', minRuns: 3, maxRuns: 99, maxSeconds: 1e-9 })).samplesMs).toHaveLength(3);
    const { job } = await time({ strategy: 'halt', minSeconds: 0.3, maxRuns: 1 });
    expect(job.phasesMs?.sample).toBeGreaterThanOrEqual(300);
  });

  test('auto settles a winner in finals with the default, and says where the time went', async () => {
    const { job, trials } = await service.run(LOPSIDED);
    expect(tally(trials)).toEqual({ 'steps ok': 3 });
    expect(job.best?.config.STEPS).not.toBe(2000);
    expect(job.best).toMatchObject({ uncertaintyMs: expect.any(Number), ties: expect.any(Array) });
    expect(job.best?.speedup).toBeGreaterThan(1);
    const finalists = trials.filter(({ finalist }) => finalist).map(({ config }) => config);
    expect(finalists).toEqual(expect.arrayContaining([job.best?.config, { STEPS: 2000 }]));
    expect(Object.keys(job.phasesMs ?? {})).toEqual(expect.arrayContaining(['compile', 'check', 'finals', 'total']));
  });

  test('auto batches short kernels, but not under a cold cache', async () => {
    const isBatched = ({ runsPerSample = 1 }: Trial) => runsPerSample > 1;
    expect((await time({}, { engines: [variants(8)] })).trials.some(isBatched)).toBe(true);
    const { trials } = await time({ cache: 'cold' });
    expect(trials.some(isBatched)).toBe(false);
  });
});

describe('settings', () => {
  test('rounds repeat the warm-up and the rule, and the statistic covers them all', async () => {
    const timing = {
      strategy: 'fixed-average',
      iterations: 3,
      rounds: 3,
      warmupIterations: 2,
      statistic: 'median',
    } as const;
    const { job, sortedMs, timeMs } = await time(timing);
    expect(sortedMs).toHaveLength(9);
    expect(timeMs).toBe(sortedMs[4]);
    expect(job.timers?.['warm-up']?.runs).toBe(6);
  });

  test('cool-down sleeps for its share of the time on the device', async () => {
    const timing = { strategy: 'fixed-average', iterations: 2, warmupIterations: 0, coolDownPercent: 500 } as const;
    const { job, samplesMs } = await time(timing, {
      engines: LOPSIDED.engines,
      search: { maxTrials: 1 },
      problem: { N: 1024 },
    });
    expect(job.phasesMs?.sample).toBeGreaterThan(5 * sum(samplesMs) - 2);
  });

  test('WGTUNE_TIMER=wall-clock times by the wall, and says so', async () => {
    const wall = await ownService({ WGTUNE_TIMER: 'wall-clock' });
    const { job, trials } = await wall.run(LOPSIDED);
    expect(tally(trials)).toEqual({ 'steps ok': 3 });
    expect([wall.device.timer, job.device?.timer]).toEqual(['wall-clock', 'wall-clock']);
    expect(warningCodes(job)).toContain('wall-clock');
    expect(Math.min(...trials.flatMap(({ samplesMs }) => samplesMs))).toBeGreaterThan(0);
    expect(job.best?.config.STEPS).not.toBe(2000);
  });
});

describe('budgets', () => {
  const valuesOf = (trials: Trial[]) =>
    trials.map(({ config }) => Number(config.K)).sort((left, right) => left - right);

  test('maxTrials includes the default, and a seed picks the rest', async () => {
    const engines = [variants(10_000, { default: { K: 77 } })];
    const pick = async (seed: number) =>
      valuesOf((await service.run(squares({ engines, search: { maxTrials: 4, seed } }))).trials);
    const picked = await pick(1);
    expect(new Set(picked).size).toBe(4);
    expect(picked).toContain(77);
    expect(await pick(1)).toEqual(picked);
    expect(await pick(2)).not.toEqual(picked);
  });

  test('unsupported trials do not count towards maxTrials', async () => {
    const engines = [variants(20, { dispatches: [{ workgroups: ['K <= 5 ? 70000 : 2'] }] })];
    const { trials } = await service.run(squares({ engines, search: { strategy: 'exhaustive', maxTrials: 2 } }));
    expect(tally(trials)).toEqual({ 'variants unsupported': 5, 'variants ok': 2 });
  });

  test('a budget that is larger than the space ends with the space', async () => {
    const search = { strategy: 'random', maxTrials: 1_000_000, maxSeconds: 3600 } as const;
    const { trials } = await service.run(squares({ engines: [variants(6, { restrictions: ['K != 4'] })], search }));
    expect(valuesOf(trials)).toEqual([1, 2, 3, 5, 6]);
  });

  test.each([0.7, 1e-6])('maxSeconds %d ends the search, with a winner', async (maxSeconds) => {
    const { job, trials } = await service.run(slowJob(1000, { search: { maxSeconds } }));
    expect(job.status).toBe('succeeded');
    expect(job.phasesMs?.total).toBeGreaterThanOrEqual(maxSeconds * 1000);
    expect(trials.length).toBeLessThanOrEqual(Math.ceil(maxSeconds / 0.2) + 1);
  });
});

test('leaders are timed alike where only some configs could share a span, under the longest timeout', async () => {
  const mixed = engine('mixed', 'y[i] {{OP}} x[i] * x[i]; _ = K;', { parameters: { OP: ['=', '+='], K: [1, 2, 3] } });
  const { job, trials } = await service.run(squares({ engines: [mixed], timing: { timeoutSeconds: 604_800 } }));
  expect(trials.map(({ status, runsPerSample }) => [status, runsPerSample])).toEqual(Array(6).fill(['ok', undefined]));
  expect(JSON.stringify(job.warnings)).not.toContain('The finals ended');
});

test('a shader that is slow to parse is a timeout, even while its runner has data to upload', async () => {
  const chain = Array.from({ length: 15_000 }, (_, n) => `fn f${n + 1}(v: f32) -> f32 { return f${n}(v) + 1.0; }`);
  const header = `fn f0(v: f32) -> f32 { return v; } ${chain.join(' ')}`;
  const engines = [engine('slow', '', kernel('y[i] = f15000(x[i]);', { header }))];
  const { trials } = await service.run(squares({ engines, timing: { timeoutSeconds: 0.05 } }));
  expect(trials).toMatchObject([{ status: 'timeout', error: { message: expect.stringContaining('compiling') } }]);
});

test('a time limit waits for no compile, and leaves none to hold the next job up', async () => {
  // Each function calls the one before twice, so inlining them takes minutes.
  const doubling = Array.from(
    { length: 19 },
    (_, n) => `fn f${n + 1}(v: f32) -> f32 { return f${n}(v) + f${n}(v + 1); }`,
  );
  const header = `fn f0(v: f32) -> f32 { return sin(v); } ${doubling.join(' ')}`;
  const slow = engine('slow', '', { ...kernel('y[i] = f19(x[i] + K);', { header }), parameters: { K: [1, 2] } });
  const search = { strategy: 'exhaustive', maxSeconds: 0.7 } as const;
  const limited = await service.run(
    squares({
      engines: [engine('plain'), slow],
      search,
      reuse: false,
      timing: { strategy: 'fixed-average', timeoutSeconds: 20 },
    }),
  );
  expect(tally(limited.trials)).toEqual({ 'plain ok': 1 });
  const next = await service.run(squares({ reuse: false, timing: { timeoutSeconds: 3 } }));
  expect(tally(next.trials)).toEqual({ 'plain ok': 1 });
});
