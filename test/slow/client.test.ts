import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { all } from '../support/client.js';
import { slowJob } from '../support/jobs.js';
import { ownService } from '../support/service.js';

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
