import { expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { jobFile, kernel, SOFTWARE_ONLY, squares, variants } from '../support/jobs.js';
import { statusBy, tally } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

test('hang times out in one trial, while the service answers, and the next job runs', async ({ skip }) => {
  skip(!service.device.software, SOFTWARE_ONLY);
  const { id } = await service.post(jobFile('hang'));
  const next = await service.post(squares());
  const statuses: (number | string)[] = [];
  await eventually(async () => {
    statuses.push(
      await service.http
        .get('/readyz')
        .timeout(3000)
        .then(({ status }) => status, String),
    );
    expect((await service.job(id)).finishedAt).toBeDefined();
  });
  expect(new Set(statuses)).toEqual(new Set([200]));
  const { job, trials } = await service.finish(id);
  expect(job.status).toBe('succeeded');
  expect(statusBy('SIDE', trials)).toEqual({ 1: 'ok', 2: 'ok', 60000: 'timeout' });
  expect((await service.finish(next.id)).job.status).toBe('succeeded');
});

test('a shader that the compiler cannot finish fails its own trial only', async ({ skip }) => {
  skip(!service.device.software, SOFTWARE_ONLY);
  // Every call is inlined, so each level doubles the code.
  const levels = Array.from({ length: 22 }, (_, n) => `fn f${n + 1}(v: f32) -> f32 { return f${n}(f${n}(v)); }`);
  const header = `fn f0(v: f32) -> f32 { return sin(v); } ${levels.join(' ')}`;
  const endless = { name: 'endless', ...kernel('y[i] = f22(x[i]);', { header }) };
  const timing = { ...squares().timing, timeoutSeconds: 3 };
  const { trials } = await service.run(squares({ engines: [endless, variants(3)], timing }));
  expect(tally(trials)).toEqual({ 'endless timeout': 1, 'variants ok': 3 });
});
