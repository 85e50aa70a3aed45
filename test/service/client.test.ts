import { expect, test } from 'vitest';
import { createClient, type Job } from '../../src/client/index.js';
import { all } from '../support/client.js';
import { squares, variants, X, Y } from '../support/jobs.js';
import { ownService } from '../support/service.js';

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
