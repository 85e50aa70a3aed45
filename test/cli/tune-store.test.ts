import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { openStore } from '../../src/store/store.js';
import { eventually } from '../support/command.js';
import { slowJob, squares } from '../support/jobs.js';
import { Project } from '../support/project.js';
import { valid } from '../support/replies.js';
import { ownService } from '../support/service.js';

test("beside a serve on its store, tune has that serve's worker run the job, once", async () => {
  const service = await ownService({ WGTUNE_LOG_LEVEL: 'info' });
  const project = await Project.with({ 'job.json': JSON.stringify(squares()) }, service.storeEnv);
  const { code, stdout } = await project.run('tune', './job.json', '--json');
  const job = valid(Job, JSON.parse(stdout));
  expect([code, job.status, job.device.id]).toEqual([0, 'succeeded', service.device.id]);
  expect(await service.job(job.id)).toEqual(job);
  await service.command.says(/Job ended/);
  expect(service.log.match(/Job (started|ended)/g)).toEqual(['Job started', 'Job ended']);
});

test.each([
  [{ device: 'abacus' }, {}],
  [{}, { WGTUNE_WORKERS: '0' }],
])('tune says so where no device can take a job with %j under %j', async (fields, env) => {
  const project = await Project.with({ 'job.json': JSON.stringify(squares(fields)) }, env);
  const command = project.start('tune', './job.json');
  await eventually(() => expect(command.stderr).toContain('waiting for a device'), 20_000);
  expect(await command.stop()).toBe(1);
});

test.skipIf(process.platform === 'win32')('a tune that lost the device while suspended ends its job', async () => {
  const files = {
    'long.json': JSON.stringify(slowJob(6)),
    'other.json': JSON.stringify(slowJob(6, { name: 'other' })),
  };
  const project = await Project.with(files, { WGTUNE_LEASE_SECONDS: '1' });
  const suspended = project.start('tune', './long.json');
  await suspended.says(/ [1-5]\/6/);
  process.kill(suspended.pid, 'SIGSTOP');
  const other = project.start('tune', './other.json');
  await other.says(/ [1-5]\/6/);
  process.kill(suspended.pid, 'SIGCONT');
  expect(await Promise.all([suspended.ended, other.ended]), suspended.stderr + other.stderr).toEqual([0, 0]);
});

test('tune clears what the settings no longer keep', async () => {
  const project = await Project.with({ 'job.json': JSON.stringify(squares()) }, { WGTUNE_KEEP_BLOBS_DAYS: '1e-9' });
  const store = await openStore(project.path('store'), 'api');
  onTestFinished(() => store.close());
  const { id } = await store.blobs.put([Uint8Array.of(1)]);
  const blobs = (): string[] => readdirSync(store.blobFolder);
  expect(blobs()).toContain(id);
  expect((await project.run('tune', './job.json')).code).toBe(0);
  expect(blobs()).not.toContain(id);
});
