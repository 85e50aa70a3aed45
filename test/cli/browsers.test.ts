import { expect, test } from 'vitest';
import { writeCertificate } from '../support/certificate.js';
import { chromiumVariables } from '../support/chromium.mjs';
import { Command } from '../support/command.js';
import { sayHello } from '../support/guest-socket.js';
import { squares, variants } from '../support/jobs.js';
import { Project } from '../support/project.js';

const JOB = { 'job.json': JSON.stringify(squares({ engines: [variants(2)] })) };
const NO_ADAPTER = { WGTUNE_SOFTWARE_ADAPTER: 'none', VK_DRIVER_FILES: 'none' };

test('--browser needs no service and no adapter, and is the same device each time', async () => {
  const project = await Project.with(JOB, { ...(await chromiumVariables()), ...NO_ADAPTER, BROWSER: '' });
  for (const reused of [0, 2]) {
    const { code, stdout, stderr } = await project.run('tune', './job.json', '--browser', '--json');
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ progress: { done: 2, failed: 0, reused } });
  }
});

test('--browser says so where BROWSER cannot be run', async () => {
  const project = await Project.with(JOB, { BROWSER: 'no-such-browser' });
  const { code, stderr } = await project.run('tune', './job.json', '--browser', '--temporary');
  expect([code, stderr]).toEqual([2, expect.stringContaining('no-such-browser: it was not found')]);
});

test("--all-devices and --device start this machine's workers where no service runs", async () => {
  const project = await Project.with(JOB);
  const all = await project.run('tune', './job.json', '--all-devices');
  expect([all.code, all.stdout], all.stderr).toEqual([0, expect.stringMatching(/\+0\.0 %.*Best single config: /s)]);
  const missing = await project.run('tune', './job.json', '--device', 'abacus');
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining('No device matches "abacus"')]);
});

test('invite finds the service on its store, which speaks HTTPS where it has a certificate', async () => {
  const project = await Project.with({});
  const [cert, key, otherKey] = ['cert.pem', 'key.pem', 'other.pem'].map((name) => project.path(name));
  for (const file of [otherKey, key]) writeCertificate(cert, file);
  const serve = (WGTUNE_TLS_CERT, WGTUNE_TLS_KEY) =>
    new Command(['serve'], {
      WGTUNE_DATA_DIR: project.path('store'),
      WGTUNE_WORKERS: '0',
      WGTUNE_TLS_CERT,
      WGTUNE_TLS_KEY,
    });
  await serve(cert, '').says(/needs both/);
  await serve(key, key).says(/WGTUNE_TLS_CERT is .* must hold a certificate/);
  await serve(cert, otherKey).says(/is not the key of/);

  const service = serve(cert, key);
  try {
    const [, url] = await service.says(/listening on (https:[^\s,]+),/);
    const { stdout, stderr } = await project.run('invite', 'phone', '--expires', '30m');
    const [link, ...picture] = stdout.split('\n');
    expect(link.startsWith(`${url}/join/#`)).toBe(true);
    expect(picture.join('')).toContain('█▀▀▀▀▀█');
    expect(stderr).toContain('works only on this machine');
    expect((await sayHello(url, link, {}, { ca: await project.read('cert.pem') })).isAccepted).toBe(true);
  } finally {
    await service.stop();
  }
});
