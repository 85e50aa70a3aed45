import { describe, expect, test } from 'vitest';
import { follow, outline } from '../support/events.js';
import { squares, variants } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';

describe('with a worker', () => {
  const service = sharedService();

  test('streams every trial and its rewrites, and resumes from any event', async () => {
    const { id } = await service.post(squares({ engines: [variants(4)], timing: { strategy: 'auto' } }));
    const events = await (await follow(service.url, id)).ended;
    expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
    expect(outline(events).join(' ')).toMatch(/^queued running (trial ){4}(trial-update )+succeeded$/);
    const trials = events.filter(({ type }) => type !== 'status');
    const latest = new Map(trials.map(({ data }) => [JSON.stringify(data.config), data]));
    expect([...latest.values()]).toEqual(await service.trials(id));

    const resumed = await (await follow(service.url, id, 6)).ended;
    expect(resumed.map((event) => event.id)).toEqual(events.slice(6).map((event) => event.id));
    const from = (lastId: unknown) => service.http.get(`/v1/jobs/${id}/events`).set('last-event-id', String(lastId));
    await from(events.length).expect(204);
    for (const bad of [events.length + 1, -1, 'x']) problemOf(await from(bad), 400);
    problemOf(await service.http.get('/v1/jobs/none/events'), 404);
  });
});
