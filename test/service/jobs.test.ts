import { expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { jobFile, SOFTWARE_ONLY, squares } from '../support/jobs.js';
import { statusBy, tally, trialOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

test('saxpy, which works in place, has 12 ok trials and a gain over its default', async () => {
  const { job, trials } = await service.run(jobFile('saxpy'));
  expect(tally(trials)).toEqual({ 'strided ok': 12 });
  expect(job).toMatchObject({
    status: 'succeeded',
    verification: 'expected',
    device: { id: service.device.id },
    progress: { space: 12, reused: 0, etaSeconds: 0 },
  });
  const fastestMs = Math.min(...trials.map(({ timeMs }) => timeMs as number));
  const usual = trials.find(({ config }) => config.WG === 64 && config.PER === 1);
  expect(job.best?.timeMs).toBe(fastestMs);
  expect(job.best?.speedup).toBeCloseTo((usual?.timeMs as number) / fastestMs);
  expect(warningCodes(job).includes('software-device')).toBe(service.device.software);
});

test('reduce ranks both of its engines', async () => {
  const { job, trials } = await service.run(jobFile('reduce'));
  expect(tally(trials)).toEqual({ 'two-pass ok': 11, 'atomic ok': 2 });
  expect(job.engines.map(({ rank }) => rank).sort()).toEqual([1, 2]);
  expect(job.engines.find(({ rank }) => rank === 1)?.name).toBe(job.best?.engine);
  expect(job.best?.speedup).toBeUndefined();
});

test('faults locates each fault, and succeeds with the good engine', async () => {
  const { job, trials } = await service.run(jobFile('faults'));
  const { limits } = service.device;
  expect(job).toMatchObject({ status: 'succeeded', best: { engine: 'good' }, progress: { done: 8, failed: 6 } });
  expect(job.engines.map(({ rank, failed }) => [rank, failed])).toEqual([[1, 0], ...Array(6).fill([null, 1])]);
  const faults = {
    typo: ['compile-error', { line: 4, column: 39 }],
    'too-wide': ['unsupported', { requested: 4096, value: limits.maxComputeWorkgroupSizeX }],
    'too-many-groups': ['unsupported', { limit: 'maxComputeWorkgroupsPerDimension', value: 65_535, requested: 70_001 }],
    idle: ['wrong-result', { buffer: 'y', index: 0, got: 0, want: 1, mismatches: 70_001 }],
    'drops-tail': ['wrong-result', { index: 69_952, mismatches: 49 }],
    'one-nan': ['wrong-result', { index: 777, got: 'NaN', want: 16, mismatches: 1 }],
  };
  for (const [name, [status, error]] of Object.entries(faults)) {
    expect(trialOf(trials, name)).toMatchObject({ status, error, samplesMs: [] });
    expect(trialOf(trials, name).timeMs).toBeUndefined();
  }
});

test('hang times out in one trial, while the service answers, and the next job runs', async ({ skip }) => {
  skip(!service.device.software, SOFTWARE_ONLY);
  const { id } = await service.post(jobFile('hang'));
  const next = await service.post(squares());
  const statuses: (number | string)[] = [];
  await eventually(async () => {
    statuses.push(
      await service.http
        .get('/readyz')
        .timeout(3000)
        .then(({ status }) => status, String),
    );
    expect((await service.job(id)).finishedAt).toBeDefined();
  });
  expect(new Set(statuses)).toEqual(new Set([200]));
  const { job, trials } = await service.finish(id);
  expect(job.status).toBe('succeeded');
  expect(statusBy('SIDE', trials)).toEqual({ 1: 'ok', 2: 'ok', 60000: 'timeout' });
  expect((await service.finish(next.id)).job.status).toBe('succeeded');
});

test('gemm-384, made small, agrees with its reference wherever the device can run it', async () => {
  const search = { strategy: 'random', maxTrials: 4, seed: 1 } as const;
  const { job, trials } = await service.run({ ...jobFile('gemm-384'), problem: { N: 32 }, search });
  expect(job).toMatchObject({ status: 'succeeded', verification: 'reference', progress: { space: 120 } });
  expect(tally(trials)['tiled ok']).toBe(4);
  const most = service.device.limits.maxComputeInvocationsPerWorkgroup as number;
  for (const { config, status } of trials) {
    expect(status).toBe(Number(config.WX) * Number(config.WY) <= most ? 'ok' : 'unsupported');
  }
});
