import { describe, expect, test } from 'vitest';
import { createClient, type Job, WgtuneError } from '../../src/client/index.js';
import { slowJob, squares, variants, X, Y } from '../support/jobs.js';
import { ownService, sharedService } from '../support/service.js';

async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

describe('against a service with a key', () => {
  const apiKey = 'a-key-that-is-long-enough';
  const service = sharedService({ WGTUNE_API_KEYS: apiKey, WGTUNE_WORKERS: '0' });

  test('errors carry the status, the detail and the faults', async () => {
    await expect(createClient({ baseUrl: service.url }).job('x')).rejects.toMatchObject({ status: 401 });
    const error = await createClient({ baseUrl: `${service.url}/`, apiKey })
      .tune({ ...squares(), priority: 0.5 })
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(WgtuneError);
    expect(error).toMatchObject({ status: 400, errors: [{ pointer: '/priority' }], detail: error.message });
  });

  test('events are read under the key, and none follows the end', async () => {
    const client = createClient({ baseUrl: service.url, apiKey });
    const { id } = await client.submit(squares());
    await client.cancel(id);
    expect((await all(client.events(id))).map(({ data }) => data.status)).toEqual(['queued', 'cancelled']);
    expect(await all(client.events(id, { after: 2 }))).toEqual([]);
  });

  test('a post whose reply is lost makes one job', async () => {
    let posts = 0;
    const lossy = async (request: Request): Promise<Response> => {
      const response = await fetch(request);
      if (request.method === 'POST' && posts++ === 0) throw new TypeError('fetch failed');
      return response;
    };
    const client = createClient({ baseUrl: service.url, apiKey, fetch: lossy, retry: { firstDelayMs: 1 } });
    const { id } = await client.submit(squares({ name: 'lost' }));
    expect(posts).toBe(2);
    expect(await all(client.jobs({ name: 'lost' }))).toMatchObject([{ id }]);
  });

  test.each(['POST', 'GET'])('an abort during the %s cancels the job', async (method) => {
    const stopper = new AbortController();
    const aborting = (request: Request): Promise<Response> => {
      if (request.method === method) stopper.abort(new Error('enough'));
      return fetch(request);
    };
    const client = createClient({ baseUrl: service.url, apiKey, fetch: aborting });
    await expect(client.tune(squares({ name: method }), { signal: stopper.signal })).rejects.toThrow('enough');
    expect(await all(client.jobs({ name: method }))).toMatchObject([{ status: 'cancelled' }]);
  });
});

test('uploads, tunes, pages and looks up', async () => {
  const service = await ownService();
  const client = createClient({ baseUrl: service.url });
  const x = Float32Array.from({ length: 101 }, (_, i) => 1 + ((i + 8) % 9)).subarray(1);
  const blob = await client.upload(x);
  expect(blob.bytes).toBe(400);
  const buffers = { x: { ...X, fill: { blob: blob.id } }, y: Y };
  const seen: Job[] = [];
  const job = await client.tune(squares({ buffers, engines: [variants(5)], keepOutputs: true }), {
    onProgress: (progress) => seen.push(progress),
  });
  expect(job.status).toBe('succeeded');
  expect(seen.at(-1)).toEqual(job);
  expect(await all(client.trials(job.id, { limit: 2 }))).toEqual(await service.trials(job.id));
  expect(await client.best({ name: 'squares', problem: { N: 100 } })).toMatchObject({ match: 'exact', jobId: job.id });
  expect((await client.kernel(job.id)).config).toEqual(job.best?.config);
  expect(new Float32Array(await client.output(job.id, 'y'))).toEqual(x.map((value) => value * value));
  await client.call((api) => api.DELETE('/v1/jobs/{id}', { params: { path: { id: job.id } } }));
  await expect(client.best({ name: 'squares' })).rejects.toMatchObject({ status: 404 });
});

test('a wait and a stream of events outlast a restart', async () => {
  const service = await ownService();
  const client = createClient({ baseUrl: service.url });
  const { id } = await client.submit(slowJob(10));
  const followed = Promise.all([client.follow(id), all(client.events(id))]);
  await service.reach(id, 1);
  await service.command.stop('SIGKILL');
  await service.start({ PORT: new URL(service.url).port });
  const [job, events] = await followed;
  expect(job.status).toBe('succeeded');
  expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
  expect(events.filter(({ type }) => type === 'trial')).toHaveLength(10);
});
