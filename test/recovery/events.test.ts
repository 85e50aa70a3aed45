import { expect, onTestFinished, test } from 'vitest';
import { Command, eventually } from '../support/command.js';
import { follow, outline } from '../support/events.js';
import { slowJob, squares } from '../support/jobs.js';
import { ownService } from '../support/service.js';

test('another API process goes on with a stream while the job runs', async () => {
  const service = await ownService();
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
