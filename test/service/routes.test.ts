import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import { LIMITS } from '../../src/spec/limits.js';
import { Device } from '../../src/spec/results/device.js';
import { Job } from '../../src/spec/results/job.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Failure, Trial } from '../../src/spec/results/trial.js';
import { packagePath } from '../../src/util/package.js';
import { eventually } from '../support/command.js';
import { connect, IS_FLEET } from '../support/database.js';
import { engine, jobFile, kernel, SQUARE, slowJob, squares, variants, X, Y } from '../support/jobs.js';
import { problemOf, statusBy, tally } from '../support/replies.js';
import { type Finished, sharedService } from '../support/service.js';

const service = sharedService();
const NOWHERE = 'no such device';

const listedIds = async (query: string) => (await service.list(`/v1/jobs?${query}`, Job)).map(({ id }) => id);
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

describe('posting', () => {
  test('answers 202 with the stored job and its place', async () => {
    const { body, headers } = await service.send(squares({ engines: [variants(3)], device: NOWHERE })).expect(202);
    expect(body).toMatchObject({ name: 'squares', status: 'queued', progress: { space: 3, done: 0 } });
    expect(await service.get(headers.location as string, Job)).toEqual(body);
  });

  test('makes one job for an Idempotency-Key, also in a race, and refuses another job under it', async () => {
    const spec = squares({ name: 'once', device: NOWHERE });
    const post = (body: object, key: string) => service.send(body).set('Idempotency-Key', key);
    const replies = await Promise.all([1, 2, 3].map(() => post(spec, 'a').expect(202)));
    const [id] = await listedIds('name=once');
    expect(replies.map(({ body }) => body.id)).toEqual([id, id, id]);
    expect(problemOf(await post({ ...spec, priority: 1 }, 'a'), 422).detail).toContain(id);
    expect(await listedIds('name=once')).toEqual([id]);
    expect((await post(spec, 'b').expect(202)).body.id).not.toBe(id);
  });

  test('takes a retry for the same job where its client wrote the fields in another order', async () => {
    const spec = squares({ problem: { N: 100, M: 1 }, device: NOWHERE });
    const reordered = { ...Object.fromEntries(Object.entries(spec).reverse()), problem: { M: 1, N: 100 } };
    const first = await service.send(spec).set('Idempotency-Key', 'order').expect(202);
    const second = await service.send(reordered).set('Idempotency-Key', 'order').expect(202);
    expect(second.body.id).toBe(first.body.id);
  });

  test.each(['it\'s 100% "ünï" 😀', '007'])('keeps the name and label %j, and finds them', async (name) => {
    const { id } = await service.post(squares({ name, labels: [name, `${name}2`], device: NOWHERE }));
    expect(await service.job(id)).toMatchObject({ name, labels: [name, `${name}2`] });
    for (const filter of ['name', 'label'])
      expect(await listedIds(`${filter}=${encodeURIComponent(name)}`)).toEqual([id]);
  });
});

describe('the queue', () => {
  test('lists newest first, by status, name and label, in pages', async () => {
    const ids: string[] = [];
    for (const labels of [['red'], { red: 'dark' }, [], ['red', 'red'], { red: 'light' }] as JobSpec['labels'][]) {
      ids.unshift((await service.post(squares({ name: 'listed', labels, device: NOWHERE }))).id);
    }
    await service.cancel(ids[1] as string);
    expect(await listedIds('name=listed&limit=2')).toEqual(ids);
    expect(await listedIds('name=listed&status=cancelled')).toEqual([ids[1]]);
    expect(await listedIds('label=red&limit=1')).toEqual(ids.toSpliced(2, 1));
    expect(await listedIds('label=red%3Ddark')).toEqual([ids[3]]);
    expect(await listedIds('name=unheard-of')).toEqual([]);
    expect((await service.http.get('/v1/jobs?name=listed&limit=5')).body.nextCursor).toBeNull();
  });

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

  test('holds a wait for its seconds, or until the job is cancelled or removed', async () => {
    const post = () => service.post(squares({ device: NOWHERE }));
    const [cancelled, removed] = [await post(), await post()];
    const waits = Promise.all([cancelled, removed].map(({ id }) => service.http.get(`/v1/jobs/${id}?wait=3600`)));
    const startMs = performance.now();
    expect((await service.get(`/v1/jobs/${cancelled.id}?wait=0.3`, Job)).status).toBe('queued');
    expect(performance.now() - startMs).toBeGreaterThan(250);
    await service.cancel(cancelled.id);
    await service.http.delete(`/v1/jobs/${removed.id}`).expect(204);
    expect(await waits).toMatchObject([{ body: { status: 'cancelled' } }, { status: 404 }]);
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

  test('may be larger than a job, but not than their own limit', async () => {
    const large = Buffer.alloc(LIMITS.bodyBytes + 1, ' ');
    expect((await upload(large).expect(201)).body.bytes).toBe(large.length);
    problemOf(await upload(Buffer.alloc(1)).set('content-length', String(LIMITS.blobBytes + 1)), 413);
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

  test('serves the OpenAPI document that is in the repository, and a page for it', async () => {
    const { body } = await service.http.get('/openapi.json').expect(200);
    expect(body).toEqual(parse(await readFile(packagePath('openapi.yaml'), 'utf8'), { maxAliasCount: -1 }));
    await service.http.get('/docs').redirects(1).expect(200).expect('content-type', /html/);
    await service.http.get('/docs/static/swagger-ui-bundle.js').expect(200);
  });
});

describe('errors are problems', () => {
  test.each([
    ['get', '/v1/jobs/none', 404, 'no job'],
    ['get', '/v1/jobs/none?wait=60', 404, 'no job'],
    ['get', '/v1/jobs/none/trials', 404, 'no job'],
    ['get', '/v1/jobs/none/failures', 404, 'no job'],
    ['get', '/v1/jobs/none/spec', 404, 'no job'],
    ['get', '/v1/jobs/none/kernel', 404, 'no job'],
    ['get', '/v1/jobs/none/outputs/y', 404, 'no job'],
    ['post', '/v1/jobs/none/cancel', 404, 'no job'],
    ['delete', '/v1/jobs/none', 404, 'no job'],
    ['get', '/v1/job', 404, '/docs'],
    ['get', '/v1/jobs/%zz', 400, 'url'],
    ['get', '/v1/jobs?limit=0', 400, 'limit'],
    ['get', '/v1/jobs?limit=1001', 400, '1000'],
    ['get', '/v1/jobs?limit=ten', 400, 'limit'],
    ['get', '/v1/jobs?status=runing', 400, '"running"'],
    ['get', '/v1/jobs?lable=red', 400, '"label"'],
    ['get', '/v1/jobs?name=a&name=b', 400, 'name'],
    ['get', '/v1/jobs?cursor=nonsense', 400, 'nextCursor'],
    ['get', '/v1/jobs/none?wait=-1', 400, 'wait'],
    ['get', '/v1/failures?status=ok', 400, 'status'],
    ['post', '/v1/jobs', 400, 'object'],
    ['post', '/v1/blobs', 400, 'octet-stream'],
  ] as const)('%s %s gives %i', async (method, path, status, advice) => {
    expect(problemOf(await service.http[method](path), status).detail).toContain(advice);
  });

  test.each(['/v1/jobs', '/v1/blobs'])('a form posted to %s gives 415', async (path) => {
    expect(problemOf(await service.http.post(path).type('form').send('{}'), 415).detail).toContain('Content-Type');
  });

  test('a job that is too large gives 413', async () => {
    const response = await service.send('{}').set('content-length', String(LIMITS.bodyBytes + 1));
    expect(problemOf(response, 413).detail).toContain('/v1/blobs');
  });

  test('a request that the HTTP parser refuses gives one too', async () => {
    problemOf(await service.http.get(`/v1/jobs?name=${'long'.repeat(5000)}`), 431);
    problemOf(await service.http.get('/healthz').set('content-length', 'none'), 400);
  });
});
