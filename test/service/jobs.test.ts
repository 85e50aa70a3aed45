import { expect, test } from 'vitest';
import { wholeText } from '../../src/spec/job/engine-spec.js';
import { jobFile, slowWhere } from '../support/jobs.js';
import { tally, trialOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

test('saxpy, which works in place, has 12 ok trials and a gain over its default', async () => {
  const saxpy = jobFile('saxpy');
  const slowly = `{ ${slowWhere('WG == 64 && PER == 1', 200)} y[i]`;
  const engines = saxpy.engines.map((each) => ({ ...each, source: wholeText(each.source).replace('{ y[i]', slowly) }));
  const { job, trials } = await service.run({ ...saxpy, problem: { N: 100_003 }, engines });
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
