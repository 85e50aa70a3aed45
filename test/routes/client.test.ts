import { describe, expect, test } from 'vitest';
import { createClient, WgtuneError } from '../../src/client/index.js';
import { sharedApp } from '../support/app.js';
import { all } from '../support/client.js';
import { squares } from '../support/jobs.js';

describe('against a service with a key', () => {
  const apiKey = 'a-key-that-is-long-enough';
  const app = sharedApp({ WGTUNE_API_KEYS: apiKey });

  test('errors carry the status, the detail and the faults', async () => {
    await expect(createClient({ baseUrl: app.url }).job('x')).rejects.toMatchObject({ status: 401 });
    const error = await createClient({ baseUrl: `${app.url}/`, apiKey })
      .tune({ ...squares(), priority: 0.5 })
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(WgtuneError);
    expect(error).toMatchObject({ status: 400, errors: [{ pointer: '/priority' }], detail: error.message });
  });

  test('events are read under the key, and none follows the end', async () => {
    const client = createClient({ baseUrl: app.url, apiKey });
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
    const client = createClient({ baseUrl: app.url, apiKey, fetch: lossy, retry: { firstDelayMs: 1 } });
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
    const client = createClient({ baseUrl: app.url, apiKey, fetch: aborting });
    await expect(client.tune(squares({ name: method }), { signal: stopper.signal })).rejects.toThrow('enough');
    expect(await all(client.jobs({ name: method }))).toMatchObject([{ status: 'cancelled' }]);
  });
});
