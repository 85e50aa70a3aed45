import { expect, test } from 'vitest';
import { button, column, jobStatus, panel, rowCount, sharedBrowser, shows } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { readyWorkers } from '../support/fleet.js';
import { slowJob } from '../support/jobs.js';
import { ownService } from '../support/service.js';

const visit = sharedBrowser();

test("the dashboard tells a fleet's devices apart, and follows and cancels a job on another host", async () => {
  const service = await ownService({ WGTUNE_WORKERS: '0' });
  const [, second] = await readyWorkers(service, ['first', 'second']);
  const page = await visit(service, '/');
  const devices = panel(page, 'Devices');
  const statusesAre = (wanted: string[]) =>
    eventually(async () => expect((await column(devices, 'Status')).sort()).toEqual(wanted));
  await statusesAre(['online', 'online']);
  expect(new Set(await column(devices, 'Device')).size).toBe(2);
  await second.stop();
  const { id } = await service.post(slowJob(1000, { name: 'far' }));
  await statusesAre(['busy', 'offline']);

  await panel(page, 'Queue').getByRole('link', { name: 'far' }).click();
  const atFirst = await rowCount(page);
  await eventually(async () => expect(await rowCount(page)).toBeGreaterThan(atFirst));
  await button(page, 'Cancel job').click();
  await shows(jobStatus(page), 'cancelled');
  const { trials } = await service.finish(id);
  await eventually(async () => expect(await rowCount(page)).toBe(trials.length));
  await shows(panel(page, 'The best kernel so far'), '@compute');
});
