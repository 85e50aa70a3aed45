import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import { Device } from '../../src/spec/results/device.js';
import type { Job } from '../../src/spec/results/job.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Failure, Trial } from '../../src/spec/results/trial.js';
import { eventually } from '../support/command.js';
import { connect, IS_FLEET } from '../support/database.js';
import { engine, jobFile, kernel, SQUARE, slowJob, squares, variants, X, Y } from '../support/jobs.js';
import { problemOf, statusBy, tally } from '../support/replies.js';
import { type Finished, sharedService } from '../support/service.js';

const service = sharedService();
const NOWHERE = 'no such device';

const blobFiles = async () => {
  if (!IS_FLEET) return readdir(join(service.dataDir, 'blobs'));
  const db = await connect(service.dataDir, service.databaseUrl);
  const stored = await db
    .selectFrom('blobs')
    .select('id')
    .orderBy('id')
    .execute()
    .finally(() => db.destroy());
  return [...stored, ...(await readdir(join(service.dataDir, 'blob-cache')))];
};
const upload = (bytes: Buffer) => service.http.post('/v1/blobs').type('application/octet-stream').send(bytes);
const bytesOf = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);

describe('the queue', () => {
  test('runs higher priorities first, and equal ones as they came', async () => {
    const blocker = await service.post(slowJob(1000));
    await service.reach(blocker.id, 0);
    const posted: Job[] = [];
    for (const priority of [0, -1, 5, 0]) posted.push(await service.post(squares({ priority })));
    await service.cancel(blocker.id);
    const starts = await Promise.all(posted.map(async ({ id }) => (await service.finish(id)).job.startedAt as string));
    expect(starts.toSorted().map((start) => starts.indexOf(start))).toEqual([2, 0, 3, 1]);
  });

  test('gives a job to the device that it names, and holds one for a device that is not there', async () => {
    const waiting = await service.post(squares({ device: NOWHERE, priority: 9 }));
    for (const device of [service.device.id, service.device.name.slice(1, 7).toUpperCase()]) {
      expect((await service.run(squares({ device }))).job.device?.id).toBe(service.device.id);
    }
    expect((await service.job(waiting.id)).status).toBe('queued');
  });

  test('keeps the trials of a cancelled job, adds none, and leaves an ended job as it is', async () => {
    const { id } = await service.post(slowJob(1000));
    const before = await service.reach(id, 2);
    const cancelled = await service.cancel(id);
    expect(cancelled).toMatchObject({ status: 'cancelled', finishedAt: expect.any(String) });
    const next = await service.run(squares());
    const { job, trials } = await service.finish(id);
    expect(job).toEqual(cancelled);
    expect(trials.slice(0, before.length)).toEqual(before);
    expect(await service.cancel(next.job.id)).toEqual(next.job);
  });

  test('removes a running job with its failures, and goes on', async () => {
    const { id } = await service.post(slowJob(0, { name: 'removed', engines: [engine('idle', ''), variants(1000)] }));
    await eventually(async () => expect(await service.list('/v1/failures?name=removed', Failure)).toHaveLength(1));
    await service.http.delete(`/v1/jobs/${id}`).expect(204);
    expect((await service.run(squares())).job.status).toBe('succeeded');
    problemOf(await service.http.get(`/v1/jobs/${id}`), 404);
    expect(await service.list('/v1/failures?name=removed', Failure)).toEqual([]);
  });
});

describe('results', () => {
  const wrong = engine('wrong', 'y[i] = K;', { parameters: { K: [1, 2] } });
  const spec = squares({ name: 'mixed', engines: [variants(4), wrong, engine('typo', 'y[i] = z;')] });
  let mixed: Finished;
  const trialsBy = (query: string) => service.list(`/v1/jobs/${mixed.job.id}/trials?${query}`, Trial);
  beforeAll(async () => {
    mixed = await service.run(spec);
  });

  test('trials are filtered, sorted and paged', async () => {
    expect(tally(mixed.trials)).toEqual({ 'variants ok': 4, 'wrong wrong-result': 2, 'typo compile-error': 1 });
    expect(await trialsBy('limit=2')).toEqual(mixed.trials);
    expect(tally(await trialsBy('status=ok&limit=3'))).toEqual({ 'variants ok': 4 });
    expect(tally(await trialsBy('engine=wrong'))).toEqual({ 'wrong wrong-result': 2 });
    expect(await trialsBy('engine=wrong&status=ok')).toEqual([]);
    const byTime = mixed.trials.toSorted((left, right) => (left.timeMs ?? 1e9) - (right.timeMs ?? 1e9));
    expect(await trialsBy('sort=time&limit=1')).toEqual(byTime);
  });

  test('failures are listed for one job, and newest first for all', async () => {
    const origin = { jobId: mixed.job.id, name: 'mixed', device: service.device.id };
    const failed = mixed.trials.filter(({ status }) => status !== 'ok').map((trial) => ({ ...origin, ...trial }));
    const typo = failed.filter(({ engine }) => engine === 'typo');
    const own = `/v1/jobs/${mixed.job.id}/failures`;
    const lists = {
      [`${own}?limit=1`]: failed,
      [`${own}?engine=typo`]: typo,
      [`${own}?status=compile-error`]: typo,
      '/v1/failures?name=mixed&limit=2': failed.toReversed(),
      [`/v1/failures?name=mixed&engine=typo&device=${service.device.id}`]: typo,
      '/v1/failures?name=mixed&status=timeout': [],
      '/v1/failures?device=unheard-of': [],
    };
    for (const [path, items] of Object.entries(lists)) expect(await service.list(path, Failure), path).toEqual(items);
  });

  test('the spec has its defaults, and runs again to the same outcomes', async () => {
    const stored = await service.get(`/v1/jobs/${mixed.job.id}/spec`, JobSpec);
    expect(stored).toMatchObject({ ...spec, timing: { statistic: 'mean', rounds: 1 }, search: { maxTrials: 1000 } });
    const again = await service.run({ ...stored, name: 'again' });
    expect(tally(again.trials)).toEqual(tally(mixed.trials));
    expect(await service.get(`/v1/jobs/${again.job.id}/spec`, JobSpec)).toEqual({ ...stored, name: 'again' });
  });

  test('only runs the engines that it names', async () => {
    const { job, trials } = await service.run({ ...spec, name: 'only', only: ['variants'] });
    expect(tally(trials)).toEqual({ 'variants ok': 4 });
    expect(job.progress.space).toBe(4);
  });

  test('maxScratchBytes marks the configs that need more as unsupported', async () => {
    const header = '@group(0) @binding(2) var<storage, read_write> spare: array<u32>;';
    const { trials } = await service.run(
      squares({
        buffers: { x: X, y: Y, spare: { type: 'u32', length: 'SIZE', scratch: true } },
        engines: [{ name: 'roomy', ...kernel(`spare[0] = 1; ${SQUARE}`, { header }), parameters: { SIZE: [16, 17] } }],
        maxScratchBytes: 64,
      }),
    );
    expect(statusBy('SIZE', trials)).toEqual({ 16: 'ok', 17: 'unsupported' });
    expect(trials.find(({ error }) => error)?.error).toMatchObject({
      limit: 'maxScratchBytes',
      value: 64,
      requested: 68,
    });
  });

  test('the kernel has every value baked in, and runs as an engine with no problem or parameters', async () => {
    const header = 'override A: f32 = 0; const B = 0;';
    const tuned = { ...kernel('y[i] = x[i] * x[i] * A * B * {{C}} * D;', { header }), derived: { D: 'A / 2' } };
    const { job } = await service.run(
      squares({ engines: [{ name: 'four-ways', ...tuned, parameters: { A: [1, 2], B: [2], C: [0.25] } }] }),
    );
    const { source, dispatches, config } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
    expect(config).toEqual({ A: 2, B: 2, C: 0.25 });
    expect(dispatches).toEqual([{ entryPoint: 'main', workgroups: [2] }]);
    const buffers = { x: { ...X, length: 100 }, y: { ...Y, length: 100 } };
    const again = await service.run(
      squares({ problem: {}, buffers, engines: [{ name: 'baked', source, dispatches }] }),
    );
    expect(tally(again.trials)).toEqual({ 'baked ok': 1 });
  });

  test('the kernel of several dispatches keeps their bindings', async () => {
    const reduce = { ...jobFile('reduce'), only: ['two-pass'], search: { maxTrials: 1 }, timing: squares().timing };
    const { job } = await service.run(reduce);
    const { source, dispatches, config } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
    const problem = { ...reduce.problem, GROUPS: config.GROUPS as number };
    const again = await service.run({ ...reduce, problem, engines: [{ name: 'two-pass', source, dispatches }] });
    expect(tally(again.trials)).toEqual({ 'two-pass ok': 1 });
  });

  test('a job with no ok trial fails, keeps its trials and has no kernel', async () => {
    const { job, trials } = await service.run(squares({ engines: [wrong], keepOutputs: true }));
    expect(job).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('2 wrong-result') } });
    expect(job.best).toBeUndefined();
    expect(trials).toHaveLength(2);
    problemOf(await service.http.get(`/v1/jobs/${job.id}/kernel`), 409);
    problemOf(await service.http.get(`/v1/jobs/${job.id}/outputs/y`), 404);
  });

  test('outputs are kept on request, and go with their job', async () => {
    expect(problemOf(await service.http.get(`/v1/jobs/${mixed.job.id}/outputs/y`), 404).detail).toContain(
      'keepOutputs',
    );
    const before = await blobFiles();
    const { job } = await service.run(squares({ problem: { N: 3 }, engines: [variants(2), wrong], keepOutputs: true }));
    const { body } = await service.http.get(`/v1/jobs/${job.id}/outputs/y`).expect(200).expect('content-type', /octet/);
    expect(body).toEqual(bytesOf(1, 4, 9));
    expect(problemOf(await service.http.get(`/v1/jobs/${job.id}/outputs/x`), 404).detail).toContain('"y"');
    await service.http.delete(`/v1/jobs/${job.id}`).expect(204);
    expect(await blobFiles()).toEqual(before);
  });
});

describe('blobs', () => {
  test('are named by their contents, and serve as a fill and as an expect', async () => {
    const [input, output] = [bytesOf(2, 3, 4), bytesOf(4, 9, 16)];
    const { body } = await upload(input).expect(201);
    expect(body).toEqual({ id: createHash('sha256').update(input).digest('hex'), bytes: 12 });
    await upload(input).expect(201, body);
    const buffers = {
      x: { ...X, fill: { blob: body.id } },
      y: { ...Y, expect: { blob: (await upload(output)).body.id } },
    };
    expect(tally((await service.run(squares({ problem: { N: 3 }, buffers }))).trials)).toEqual({ 'plain ok': 1 });
    const { errors } = problemOf(await service.send(squares({ problem: { N: 4 }, buffers })), 400);
    expect(errors?.map(({ pointer }) => pointer)).toEqual(['/buffers/x/fill/blob', '/buffers/y/expect/blob']);
  });

  test('leave nothing behind where the upload breaks off, which is no fault of the service', async () => {
    const before = await blobFiles();
    const headers = { 'content-type': 'application/octet-stream' };
    const broken = request(`${service.url}/v1/blobs`, { method: 'POST', headers }).on('error', () => {});
    broken.write('the first part');
    await eventually(async () => expect(await blobFiles()).toHaveLength(before.length + 1));
    broken.destroy();
    await eventually(async () => expect(await blobFiles()).toEqual(before));
    await service.run(squares());
    expect(service.command.stderr).not.toContain('Request failed');
  });
});

describe('the system', () => {
  test('is alive and ready, and lists its device with limits and features', async () => {
    for (const path of ['/healthz', '/readyz']) await service.http.get(path).expect(200, { status: 'ok' });
    expect(await service.list('/v1/devices?limit=1', Device)).toContainEqual(service.device);
    expect(service.device.limits.maxComputeInvocationsPerWorkgroup).toBeGreaterThanOrEqual(256);
    expect(service.device.features).toContain('timestamp-query');
  });
});
