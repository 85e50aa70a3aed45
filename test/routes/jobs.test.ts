import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { LIMITS } from '../../src/spec/limits.js';
import { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { sharedApp } from '../support/app.js';
import { squares, variants } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';

const app = sharedApp();

const listedIds = async (query: string) => (await app.list(`/v1/jobs?${query}`, Job)).map(({ id }) => id);
const upload = (bytes: Buffer) => app.http.post('/v1/blobs').type('application/octet-stream').send(bytes);

describe('posting', () => {
  test('answers 202 with the stored job and its place', async () => {
    const { body, headers } = await app.send(squares({ engines: [variants(3)] })).expect(202);
    expect(body).toMatchObject({ name: 'squares', status: 'queued', progress: { space: 3, done: 0 } });
    expect(await app.get(headers.location as string, Job)).toEqual(body);
  });

  test('makes one job for an Idempotency-Key, also in a race, and refuses another job under it', async () => {
    const spec = squares({ name: 'once' });
    const post = (body: object, key: string) => app.send(body).set('Idempotency-Key', key);
    const replies = await Promise.all([1, 2, 3].map(() => post(spec, 'a').expect(202)));
    const [id] = await listedIds('name=once');
    expect(replies.map(({ body }) => body.id)).toEqual([id, id, id]);
    expect(problemOf(await post({ ...spec, priority: 1 }, 'a'), 422).detail).toContain(id);
    expect(await listedIds('name=once')).toEqual([id]);
    expect((await post(spec, 'b').expect(202)).body.id).not.toBe(id);
  });

  test('takes a retry for the same job where its client wrote the fields in another order', async () => {
    const spec = squares({ problem: { N: 100, M: 1 } });
    const reordered = { ...Object.fromEntries(Object.entries(spec).reverse()), problem: { M: 1, N: 100 } };
    const first = await app.send(spec).set('Idempotency-Key', 'order').expect(202);
    const second = await app.send(reordered).set('Idempotency-Key', 'order').expect(202);
    expect(second.body.id).toBe(first.body.id);
  });

  test.each(['it\'s 100% "ünï" 😀', '007'])('keeps the name and label %j, and finds them', async (name) => {
    const { id } = await app.post(squares({ name, labels: [name, `${name}2`] }));
    expect(await app.job(id)).toMatchObject({ name, labels: [name, `${name}2`] });
    for (const filter of ['name', 'label'])
      expect(await listedIds(`${filter}=${encodeURIComponent(name)}`)).toEqual([id]);
  });
});

describe('the queue', () => {
  test('lists newest first, by status, name and label, in pages', async () => {
    const ids: string[] = [];
    for (const labels of [['red'], { red: 'dark' }, [], ['red', 'red'], { red: 'light' }] as JobSpec['labels'][]) {
      ids.unshift((await app.post(squares({ name: 'listed', labels }))).id);
    }
    await app.cancel(ids[1] as string);
    expect(await listedIds('name=listed&limit=2')).toEqual(ids);
    expect(await listedIds('name=listed&status=cancelled')).toEqual([ids[1]]);
    expect(await listedIds('label=red&limit=1')).toEqual(ids.toSpliced(2, 1));
    expect(await listedIds('label=red%3Ddark')).toEqual([ids[3]]);
    expect(await listedIds('name=unheard-of')).toEqual([]);
    expect((await app.http.get('/v1/jobs?name=listed&limit=5')).body.nextCursor).toBeNull();
  });

  test('holds a wait for its seconds, or until the job is cancelled or removed', async () => {
    const post = () => app.post(squares());
    const [cancelled, removed] = [await post(), await post()];
    const waits = Promise.all([cancelled, removed].map(({ id }) => app.http.get(`/v1/jobs/${id}?wait=3600`)));
    const startMs = performance.now();
    expect((await app.get(`/v1/jobs/${cancelled.id}?wait=0.3`, Job)).status).toBe('queued');
    expect(performance.now() - startMs).toBeGreaterThan(250);
    await app.cancel(cancelled.id);
    await app.http.delete(`/v1/jobs/${removed.id}`).expect(204);
    expect(await waits).toMatchObject([{ body: { status: 'cancelled' } }, { status: 404 }]);
  });
});

test('a blob may be larger than a job, but not than its own limit', async () => {
  const large = Buffer.alloc(LIMITS.bodyBytes + 1, ' ');
  expect((await upload(large).expect(201)).body.bytes).toBe(large.length);
  problemOf(await upload(Buffer.alloc(1)).set('content-length', String(LIMITS.blobBytes + 1)), 413);
});

test('serves the OpenAPI document that is in the repository, and a page for it', async () => {
  const { body } = await app.http.get('/openapi.json').expect(200);
  expect(body).toEqual(parse(await readFile(packagePath('openapi.yaml'), 'utf8'), { maxAliasCount: -1 }));
  await app.http.get('/docs').redirects(1).expect(200).expect('content-type', /html/);
  await app.http.get('/docs/static/swagger-ui-bundle.js').expect(200);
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
    expect(problemOf(await app.http[method](path), status).detail).toContain(advice);
  });

  test.each(['/v1/jobs', '/v1/blobs'])('a form posted to %s gives 415', async (path) => {
    expect(problemOf(await app.http.post(path).type('form').send('{}'), 415).detail).toContain('Content-Type');
  });

  test('a job that is too large gives 413', async () => {
    const response = await app.send('{}').set('content-length', String(LIMITS.bodyBytes + 1));
    expect(problemOf(response, 413).detail).toContain('/v1/blobs');
  });

  test('a request that the HTTP parser refuses gives one too', async () => {
    problemOf(await app.http.get(`/v1/jobs?name=${'long'.repeat(5000)}`), 431);
    problemOf(await app.http.get('/healthz').set('content-length', 'none'), 400);
  });
});
