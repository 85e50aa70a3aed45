import { describe, expect, onTestFinished, test } from 'vitest';
import { Command, eventually } from '../support/command.js';
import { follow, outline } from '../support/events.js';
import { slowJob, squares, variants } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';
import { ownService, sharedService } from '../support/service.js';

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

  test('another API process goes on with a stream while the job runs', async () => {
    const other = new Command(['serve'], { ...service.storeEnv, WGTUNE_WORKERS: '0' });
    onTestFinished(async () => void (await other.stop()));
    const [, otherUrl] = await other.says(/listening on (http:[^\s,]+),/);
    const { id } = await service.post(slowJob(500));
    const here = await follow(service.url, id);
    await eventually(() => expect(here.soFar().length).toBeGreaterThan(3));
    const there = await follow(otherUrl, id, 3);
    await service.cancel(id);
    const events = await here.ended;
    expect(outline(events).at(-1)).toBe('cancelled');
    expect(await there.ended).toEqual(events.slice(3));
  });
});

test('a stream ends when its job is removed or the API stops, and resumes after a restart', async () => {
  const service = await ownService({ WGTUNE_WORKERS: '0' });
  const [removed, kept] = [await service.post(squares()), await service.post(squares())];
  const streams = [await follow(service.url, removed.id), await follow(service.url, kept.id)];
  await eventually(() => expect(streams.map(({ soFar }) => soFar().length)).toEqual([1, 1]));
  await service.http.delete(`/v1/jobs/${removed.id}`).expect(204);
  await streams[0].ended;
  expect(await service.command.stop()).toBe(0);
  expect(outline(await streams[1].ended)).toEqual(['queued']);
  await service.start();
  const resumed = await follow(service.url, kept.id, 1);
  await service.cancel(kept.id);
  expect(outline(await resumed.ended)).toEqual(['cancelled']);
});
