import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { compareDevices } from '../../src/cli/devices/compare-devices.js';
import { createClient } from '../../src/client/index.js';
import { pick } from '../../src/client/picker.js';
import { launchChromium } from '../support/chromium.mjs';
import { eventually } from '../support/command.js';
import { engine, SQUARE, slowJob, slowWhere, squares, variants, X, Y } from '../support/jobs.js';
import { Project } from '../support/project.js';
import { runWithReconnects } from '../support/reconnects.mjs';
import { sharedService } from '../support/service.js';

const OK = { status: 'ok' };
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

test("what a guest finds wrong is not withdrawn from other devices' results", async () => {
  await join('stranger');
  const { job } = await service.run(squares({ name: 'doubted' }));
  const buffers = { x: X, y: { ...Y, expect: { expression: '7' } } };
  const { trials } = await service.run(squares({ name: 'doubted', device: 'stranger', buffers }));
  expect(trials).toMatchObject([{ status: 'wrong-result' }]);
  expect((await service.http.get('/v1/best?name=doubted')).body.jobId).toBe(job.id);
});

test('a job says that it waits for its browser, and then that the invitation has ended', async () => {
  const guest = await join('laptop');
  const { id } = await service.post(slowJob(200, { device: 'laptop' }));
  await service.reach(id, 1);
  const waits = async (code, pattern) => {
    expect((await service.job(id)).warnings).toContainEqual({
      code,
      message: expect.stringMatching(pattern),
    });
  };
  await guest.page.goto('about:blank');
  await eventually(() => waits('no-device', /its link is opened again/));
  await service.http.delete(`/v1/invitations/${guest.id}`).expect(204);
  await waits('device-gone', /invitation has ended/);
  await service.cancel(id);
});

test('a command whose browser loses its invitation says so, and ends', async () => {
  const guest = await join('tablet');
  const files = { 'job.json': JSON.stringify(slowJob(200, { name: 'stranded' })) };
  const ending = (await Project.with(files, {})).run('tune', './job.json', '--url', service.url, '--device', 'tablet');
  const latest = async () => (await service.http.get('/v1/jobs?name=stranded')).body.items[0];
  await eventually(async () => expect((await latest())?.progress.done).toBeGreaterThan(0));
  await service.http.delete(`/v1/invitations/${guest.id}`).expect(204);
  const { code, stderr } = await ending;
  expect([code, stderr]).toEqual([1, expect.stringContaining('whose invitation has ended')]);
  expect((await latest()).status).toBe('cancelled');
});

test('a best single config that won nowhere is audited, and is passed over for a hazard', async () => {
  await join('phone');
  const client = createClient({ baseUrl: service.url });
  const tuneOn = (device, FAST) => {
    const body = `${slowWhere('K != FAST')} var spare: array<u32, 2>; spare[i % K] = 1u; ${SQUARE}`;
    const engines = [engine('e', body, { parameters: { K: [1, 2, 3] }, derived: { FAST } })];
    const timing = { strategy: 'fixed-average', iterations: 5, statistic: 'min' };
    return client.tune(squares({ name: 'second', device, engines, timing, verify: {} }));
  };
  const jobs = [await tuneOn(undefined, 1), await tuneOn('phone', 2)];
  // K = 3 overruns its array. Real times are too noisy to put it a close second on both devices.
  async function* trials(id) {
    const best = jobs.find((job) => job.id === id)?.best;
    for await (const trial of client.trials(id))
      yield best ? { ...trial, timeMs: best.timeMs * (trial.config.K === 3 ? 1.1 : 100) } : trial;
  }
  const alone = [];
  const measure = (spec) => {
    alone.push(spec.engines[0].default);
    return client.tune(spec);
  };
  const context = { client: { trials, spec: (id) => client.spec(id) }, measure, signal: new AbortController().signal };
  const [{ common }] = await compareDevices(jobs, context);
  expect(alone).toEqual([{ K: 3 }, { K: 3 }]);
  expect(common).toMatchObject({ config: { K: 1 }, audited: true });
});

test('one command tunes on the devices of a running service, and writes their table', async () => {
  await join('tv');
  const files = { 'job.json': JSON.stringify(squares({ name: 'two', engines: [variants(2)] })) };
  const project = await Project.with(files, service.storeEnv);
  const flags = ['--device', service.device.id, '--device', 'tv', '--table', './table.json', '--json'];
  const { code, stdout, stderr } = await project.run('tune', './job.json', ...flags);
  expect(code, stderr).toBe(0);
  const { jobs, comparisons } = JSON.parse(stdout);
  expect(comparisons).toMatchObject([
    { devices: [service.device.name, expect.stringMatching(/^tv /)], common: { cells: [OK, OK] } },
  ]);
  const { winners } = JSON.parse(await project.read('table.json'));
  expect(winners.map(({ jobId }) => jobId).sort()).toEqual(jobs.map(({ id }) => id).sort());
});

test('a winner that a search passed by is measured in every part and case, and displaces no winner', async () => {
  await join('watch');
  const client = createClient({ baseUrl: service.url });
  const tuneOn = (device, K) => {
    const engines = [variants(9, { default: { K } })];
    const parts = [
      { name: 'plain', engines },
      { name: 'sizes', engines, cases: [{ N: 50 }, { N: 70 }] },
    ];
    return client.tune(squares({ name: 'gaps', device, engines: undefined, parts, search: { maxTrials: 1 } }));
  };
  const jobs = [await tuneOn(undefined, 3), await tuneOn('watch', 7)];
  const context = { client, measure: (spec) => client.tune(spec), signal: new AbortController().signal };
  const rows = [3, 7].map((K) => ({ config: { K }, cells: [OK, OK] }));
  expect(await compareDevices(jobs, context)).toMatchObject([
    { part: 'plain', rows },
    { part: 'sizes', case: 0, rows },
    { part: 'sizes', case: 1, rows },
  ]);
  expect((await client.best({ name: 'gaps', part: 'plain', device: 'watch' })).jobId).toBe(jobs[1].id);
});
