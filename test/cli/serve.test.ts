import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Command } from '../support/command.js';
import { CAN_SEE_PROCESSES, runnersOf } from '../support/processes.js';
import { Project } from '../support/project.js';
import { Service } from '../support/service.js';

test('serve does not listen beyond loopback unless told to', async () => {
  const project = await Project.with({}, { WGTUNE_WORKERS: '0', HOST: '0.0.0.0' });
  expect(await project.run('serve')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('WGTUNE_OPEN_TO_NETWORK'),
  });
});

test.each(['soon', '0.5', '3601'])('serve does not start with a lease of %s seconds', async (seconds) => {
  const project = await Project.with({}, { WGTUNE_WORKERS: '0', WGTUNE_LEASE_SECONDS: seconds });
  const cause = `WGTUNE_LEASE_SECONDS is "${seconds}". Set it to a whole number from 1 to 3600`;
  expect(await project.run('serve')).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test.runIf(CAN_SEE_PROCESSES)('runners inherit no secrets', async ({ onTestFinished }) => {
  const service = new Service();
  onTestFinished(() => service.remove());
  const env = {
    WGTUNE_API_KEYS: 'hidden-1',
    CLOUD_LOGIN: 'hidden-2',
    NVIDIA_API_KEY: 'hidden-3',
    WGTUNE_DATA_DIR: service.dataDir,
  };
  service.command = new Command(['serve'], env);
  await service.command.says(/Ready on/);
  const [runner] = runnersOf(service.command.pid);
  const environment = readFileSync(`/proc/${runner}/environ`, 'utf8');
  expect([environment.includes('PATH='), environment.includes('hidden')]).toEqual([true, false]);
});
