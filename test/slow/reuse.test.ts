import { expect, test } from 'vitest';
import { hangingJob, SOFTWARE_ONLY, squares, variants } from '../support/jobs.js';
import { ownService } from '../support/service.js';

test('another timer on the device reuses nothing', async () => {
  const service = await ownService();
  const spec = squares({ engines: [variants(3)] });
  await service.run(spec);
  await service.command.stop();
  await service.start({ WGTUNE_TIMER: 'wall-clock' });
  expect((await service.run(spec)).job.progress.reused).toBe(0);
  await service.command.stop();
  await service.start();
  expect((await service.run(spec)).job.progress.reused).toBe(3);
});

test('a timeout is tried again', async ({ skip }) => {
  const service = await ownService();
  skip(!service.device.software, SOFTWARE_ONLY);
  const spec = { ...hangingJob([1, 60_000]), timing: { strategy: 'fixed-average', iterations: 1, timeoutSeconds: 3 } };
  await service.run(spec);
  const { trials } = await service.run(spec);
  expect(trials.map(({ status, reusedFrom }) => [status, !!reusedFrom])).toEqual([
    ['ok', true],
    ['timeout', false],
  ]);
});
