import { expect, test } from 'vitest';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

test('the gemm workload alone gives a kernel that stands by itself', async () => {
  const search = { maxTrials: 2 };
  const { job } = await service.run({ workload: { name: 'gemm', m: 5, n: 6, k: 7 }, search, only: ['skinny'] });
  expect(job).toMatchObject({ name: 'gemm', verification: 'expected', best: { tflops: expect.any(Number) } });
  const { source, dispatches } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  const { problem, buffers } = await service.get(`/v1/jobs/${job.id}/spec`, JobSpec);
  const alone = await service.run({
    name: 'alone',
    problem,
    buffers,
    engines: [{ name: 'alone', source, dispatches }],
  });
  expect([source.includes('{{'), alone.job.status]).toEqual([false, 'succeeded']);
});

test("the rng workload gives rocRAND's output, and a broken shader is caught", async () => {
  const shape = { threads: [16], blocks: [2], minGridSize: 0, bytes: 12_800 };
  const stream = { generators: ['mrg32k3a'], types: ['u32'], distributions: ['uniform'], seed: '0x0123456789abcdef' };
  const { job } = await service.run({
    workload: { name: 'rng', ...shape, ...stream },
    timing: { iterations: 1 },
    keepOutputs: true,
  });
  const { body } = await service.http.get(`/v1/jobs/${job.id}/outputs/out`);
  expect([0, 33, 3199].map((index) => body.readUInt32LE(4 * index))).toEqual([2950033736, 535242607, 2963014189]);

  const spec = JSON.stringify(await service.get(`/v1/jobs/${job.id}/spec`, JobSpec));
  const { trials } = await service.run(spec.replace('* 209u + 0xffffu', '* 208u + 0xffffu'));
  expect(trials).toMatchObject([{ status: 'wrong-result', error: { buffer: 'out' } }]);
});

test("each stage of the sparse workload passes the host's check", async () => {
  const workload = { name: 'sparse-preconditioner', kind: 'ilu0', blockSize: 1, matrix: { grid: [3, 2, 2] } };
  const { job, trials } = await service.run({ workload, search: { maxTrials: 1 } });
  expect(job).toMatchObject({ status: 'succeeded', verification: 'expected' });
  const passed = trials.filter(({ status }) => status === 'ok').map(({ part }) => part);
  expect(passed).toEqual(['reorder', 'factorise', 'lower-solve', 'upper-solve']);
});
