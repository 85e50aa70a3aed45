import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Device } from '../../src/spec/results/device.js';
import { Job } from '../../src/spec/results/job.js';
import { Command, eventually } from '../support/command.js';
import { engine, kernel, SQUARE, slowJob, slowWhere, squares, UNSTATED, variants } from '../support/jobs.js';
import { expectResumed, KILLS, TRIALS } from '../support/kills.js';
import { CAN_SEE_PROCESSES, cpuSeconds, expectGone, familyOf, runnersOf } from '../support/processes.js';
import { problemOf, statusBy, tally } from '../support/replies.js';
import { ownService, sharedService } from '../support/service.js';

describe.runIf(CAN_SEE_PROCESSES)('one service', () => {
  const service = sharedService({ WGTUNE_RUNNERS: '1', WGTUNE_WORKERS: '1' });

  test.each(Object.entries(KILLS))('a job goes on after kill -9 of the %s', async (_, kill) => {
    const { id } = await service.post(slowJob(TRIALS));
    const before = await service.reach(id, 1);
    await kill(service);
    await expectResumed(service, id, before);
    await eventually(() => expect(runnersOf(service.command.pid)).toHaveLength(1 + Number(!service.device.software)));
  });

  test('keeps its baseline when the next config to run after a kill -9 is a wrong one', async () => {
    // Engines take turns: the blocker has the device during the kill, and the first engine goes first again after it.
    const engines = [
      engine('drifts', `${SQUARE} y[i] += f32(K > 1);`, { parameters: { K: [1, 2, 3] } }),
      engine('blocker', SQUARE, { parameters: { K: [0] } }),
    ];
    const timing = { strategy: 'halt', minSeconds: 1 } as const;
    const { id } = await service.post(squares({ buffers: UNSTATED, timing, engines }));
    await service.reach(id, 1);
    await KILLS.worker(service);
    const { trials } = await service.finish(id);
    expect(statusBy('K', trials)).toEqual({ 0: 'ok', 1: 'ok', 2: 'wrong-result', 3: 'wrong-result' });
  });

  test('holds finals among trials from before and after a kill -9, and stores none twice', async () => {
    const engines = [variants(16, { ...kernel(`${slowWhere('K == 1', 20_000)} ${SQUARE}`), default: { K: 1 } })];
    const { id } = await service.post(squares({ engines, timing: { coolDownPercent: 100 } }));
    await service.reach(id, 1);
    await KILLS.worker(service);
    const { job, trials } = await service.finish(id);
    expect(tally(trials)).toEqual({ 'variants ok': 16 });
    expect(Object.keys(statusBy('K', trials))).toHaveLength(16);
    expect(job.best?.timeMs).toBe(Math.min(...trials.map(({ timeMs }) => timeMs as number)));
    const usual = trials.find(({ config }) => config.K === 1);
    expect(job.best?.speedup).toBeCloseTo(usual.timeMs / job.best.timeMs, 9);
  });

  test('idles near 0 % CPU after a job', async () => {
    await service.run(squares());
    await sleep(1000);
    const family = familyOf(service.command.pid);
    expect(family.length).toBeGreaterThanOrEqual(3);
    const before = cpuSeconds(family);
    await sleep(3000);
    expect((cpuSeconds(family) - before) / 3).toBeLessThan(0.05);
  });

  test('on SIGTERM answers who waits, drops a stalled upload, exits with 0, and later goes on', async () => {
    const { id } = await service.post(slowJob(TRIALS));
    const agent = new Agent({ keepAlive: true });
    onTestFinished(() => agent.destroy());
    const waiting = once(request(`${service.url}/v1/jobs/${id}?wait=600`, { agent }).end(), 'response');
    const headers = { 'content-type': 'application/octet-stream' };
    const upload = request(`${service.url}/v1/blobs`, { method: 'POST', headers, agent }).on('error', () => {});
    upload.write('and no more');
    const before = await service.reach(id, 1);
    const family = familyOf(service.command.pid);
    expect(await service.command.stop(), service.command.stderr.slice(-500)).toBe(0);
    await expectGone(family, 1000);
    expect(await json((await waiting)[0] as IncomingMessage)).toMatchObject({ id });
    await service.start();
    await expectResumed(service, id, before);
  });
});

test('results, blobs and keys are there after kill -9, with no worker; a worker started apart runs the queue', async () => {
  const service = await ownService();
  const spec = squares({ engines: [engine('plain'), engine('idle', '')], keepOutputs: true });
  const post = async () => (await service.send(spec).set('Idempotency-Key', 'kept').expect(202)).body.id;
  const id = await post();
  await service.finish(id);
  const paths = ['', '/trials', '/failures', '/spec', '/kernel', '/outputs/y'];
  const read = () =>
    Promise.all(paths.map(async (path) => (await service.http.get(`/v1/jobs/${id}${path}`).expect(200)).body));
  const before = await read();
  await service.command.stop('SIGKILL');

  await service.start({ WGTUNE_WORKERS: '0' });
  expect(await read()).toEqual(before);
  expect(await post()).toBe(id);
  problemOf(await service.http.get('/readyz'), 503);
  expect(await service.list('/v1/devices', Device)).toContainEqual({ ...service.device, online: false });

  const queued = await service.post(squares());
  await service.command.stop('SIGKILL');
  await service.start({ WGTUNE_WORKERS: '0' });
  expect(await service.list('/v1/jobs?status=queued', Job)).toEqual([queued]);
  const worker = new Command(['worker'], service.storeEnv);
  onTestFinished(async () => void (await worker.stop()));
  expect((await service.finish(queued.id)).job.status).toBe('succeeded');
  expect(await worker.stop()).toBe(0);
});

test('after a kill, a job goes on in the case where it was', async () => {
  const own = await ownService();
  const { id } = await own.post(slowJob(4, { cases: [{ N: 64 }, { N: 100 }, { N: 640 }] }));
  await expect.poll(async () => (await own.job(id)).progress.done, { timeout: 60_000 }).toBeGreaterThan(4);
  await own.command.stop('SIGKILL');
  const { job, trials } = await (await own.start()).finish(id);
  expect(new Set(trials.map((trial) => `${trial.case} ${trial.config.K}`)).size).toBe(12);
  expect([trials.length, job.cases?.every(({ common }) => common)]).toEqual([12, true]);
});
