import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pick } from '../../src/client/picker.js';
import { launchChromium } from '../support/chromium.mjs';
import { eventually } from '../support/command.js';
import { engine, SQUARE, slowJob, squares, variants } from '../support/jobs.js';
import { Project } from '../support/project.js';
import { runWithReconnects } from '../support/reconnects.mjs';
import { sharedService } from '../support/service.js';

const service = sharedService();
let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium({ webgpu: true });
});
afterAll(() => browser.close());

async function join(name) {
  const { body } = await service.http.post('/v1/invitations').send({ name, autoStart: true });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(body.url);
  await eventually(async () => {
    const { items } = (await service.http.get('/v1/devices')).body;
    expect(items.some(({ online, invitation }) => online && invitation?.id === body.id)).toBe(true);
  });
  return { ...body, page };
}

test('reloads and dropped connections lose and double no trial', async () => {
  const outcome = await runWithReconnects({ serviceUrl: service.url, browser, blows: 6, configs: 24 });
  expect(outcome).toMatchObject({ faults: [], devices: 1 });
});

test("a guest's results are its own, and are reused and looked up like any other's", async () => {
  await join('kiosk');
  const spec = squares({ name: 'own', engines: [variants(2)] });
  const { job: onDawn } = await service.run(spec);
  const { job: first } = await service.run({ ...spec, device: 'kiosk' });
  const { job: again } = await service.run({ ...spec, device: 'KIOSK' });
  expect(onDawn.device?.id).toBe(service.device.id);
  expect([first, again].map(({ progress }) => progress.reused)).toEqual([0, 2]);
  expect((await service.http.get('/v1/best?name=own&device=kiosk')).body.device).toBe(first.device?.name);

  await service.run({ ...spec, reuse: false });
  const table = (await service.http.get('/v1/winners?name=own')).body;
  const { name } = table.devices.find((device) => device.browser).browser;
  expect([pick(table)?.device, pick(table, { browser: name })?.device]).toEqual([
    service.device.name,
    first.device?.name,
  ]);
});

test('a job says that it waits for its browser, and then that the invitation has ended', async () => {
  const guest = await join('laptop');
  const { id } = await service.post(slowJob(200, { device: 'laptop' }));
  await service.reach(id, 1);
  const waits = async (pattern) => {
    expect((await service.job(id)).warnings).toContainEqual({
      code: 'no-device',
      message: expect.stringMatching(pattern),
    });
  };
  await guest.page.goto('about:blank');
  await eventually(() => waits(/its link is opened again/));
  await service.http.delete(`/v1/invitations/${guest.id}`).expect(204);
  await waits(/invitation has ended/);
  await service.cancel(id);
});

test('one command compares devices, and measures a winner that a search passed by', async () => {
  await join('tv');
  const isDawn = `limits.maxComputeInvocationsPerWorkgroup == ${service.device.limits.maxComputeInvocationsPerWorkgroup}`;
  const parameters = { K: [1, 2] };
  const engines = [engine('e', `_ = K; ${SQUARE}`, { parameters, restrictions: [`(K == 1) == (${isDawn})`] })];
  const project = await Project.with(
    { 'job.json': JSON.stringify(squares({ name: 'two', engines })) },
    service.storeEnv,
  );
  const flags = ['--device', service.device.id, '--device', 'tv', '--table', './table.json', '--json'];
  const { code, stdout, stderr } = await project.run('tune', './job.json', ...flags);
  expect(code, stderr).toBe(0);
  const { jobs, comparisons } = JSON.parse(stdout);
  expect(jobs.map(({ best }) => best.config.K)).toEqual([1, 2]);
  expect(comparisons[0].rows, stderr).toMatchObject(
    [1, 2].map(() => ({ cells: [{ status: 'ok' }, { status: 'ok' }] })),
  );
  const { winners } = JSON.parse(await project.read('table.json'));
  expect(winners.map(({ jobId }) => jobId).sort()).toEqual(jobs.map(({ id }) => id).sort());
});
