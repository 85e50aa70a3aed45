import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.mjs';
import { slowJob } from '../support/jobs.js';
import { ownService } from '../support/service.js';

test("a guest's job goes on behind another API process, after the first is killed", async () => {
  const first = await ownService({ WGTUNE_WORKERS: '0' });
  const second = await ownService({ WGTUNE_WORKERS: '0', WGTUNE_DATABASE_URL: first.databaseUrl as string });
  const browser = await launchChromium({ webgpu: true });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const { url } = (await second.http.post('/v1/invitations').send({ name: 'phone', autoStart: true })).body;
  const { id } = await second.post(slowJob(20, { device: 'phone' }));

  await page.goto(url.replace(second.url, first.url));
  const earlier = await second.reach(id, 2);
  await first.command.stop('SIGKILL');
  expect((await second.job(id)).status).toBe('queued');
  await page.goto(url);

  const { job, trials } = await second.finish(id);
  expect(job).toMatchObject({ status: 'succeeded', progress: { done: 20, failed: 0 } });
  expect(trials.slice(0, earlier.length).map(({ config }) => config)).toEqual(earlier.map(({ config }) => config));
});
