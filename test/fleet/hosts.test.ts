import { expect, test } from 'vitest';
import { Device } from '../../src/spec/results/device.js';
import { Failure } from '../../src/spec/results/trial.js';
import { eventually } from '../support/command.js';
import { readyWorkers, remoteWorker } from '../support/fleet.js';
import { engine, SQUARE, slowJob, squares, UNSTATED } from '../support/jobs.js';
import { familyOf } from '../support/processes.js';
import { statusBy, warningCodes } from '../support/replies.js';
import { ownService } from '../support/service.js';

const API_ONLY = { WGTUNE_WORKERS: '0' };
const bytesOf = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);

test('a blob reaches a worker that shares no disk, its output comes back, and its log names the request', async () => {
  const service = await ownService(API_ONLY);
  const { body } = await service.http
    .post('/v1/blobs')
    .type('application/octet-stream')
    .send(bytesOf(2, 3, 4));
  const buffers = { ...UNSTATED, x: { ...UNSTATED.x, fill: { blob: body.id } } };
  const posted = await service.post(squares({ problem: { N: 3 }, buffers, keepOutputs: true }));
  expect(warningCodes(posted)).toContain('no-device');
  const worker = remoteWorker(service, 'far');
  await service.finish(posted.id);
  expect((await service.http.get(`/v1/jobs/${posted.id}/outputs/y`).expect(200)).body).toEqual(bytesOf(4, 9, 16));
  const { jobId, reqId } = JSON.parse((await worker.says(/^.*Job started.*$/m))[0]);
  expect(jobId).toBe(posted.id);
  expect(service.command.stderr).toMatch(new RegExp(`${reqId}.*POST.*/v1/jobs`));
});

test('a job runs on the very device that it names, and a second worker for one device waits', async () => {
  const service = await ownService(API_ONLY);
  const [first] = await readyWorkers(service, ['one', 'two']);
  const rival = remoteWorker(service, 'one');
  await rival.says(/Another worker holds this device/);
  const devices = await service.list('/v1/devices', Device);
  expect(devices).toHaveLength(2);
  for (const { id } of [...devices, ...devices])
    expect((await service.run(squares({ device: id }))).job.device?.id).toBe(id);
  expect(rival.stderr).not.toContain('Job started');
  await first.stop();
  await rival.says(/Ready on/);
});

test("a dead host's job says that it waits, and BullMQ gives it to the next host with its trials", async () => {
  const service = await ownService(API_ONLY);
  const shortLease = { WGTUNE_LEASE_SECONDS: '6' };
  const doomed = remoteWorker(service, 'one', shortLease);
  await doomed.says(/Ready on/);
  const { id } = await service.post(slowJob(7));
  const before = await service.reach(id, 1);
  for (const pid of familyOf(doomed.pid)) process.kill(pid, 'SIGKILL');
  await eventually(async () => expect(warningCodes(await service.job(id))).toContain('no-device'));
  const heir = remoteWorker(service, 'two', shortLease);
  const { job, trials } = await service.finish(id);
  expect([job.status, trials.length, trials.slice(0, before.length)]).toEqual(['succeeded', 7, before]);
  expect(heir.stderr).toContain(id);
  expect(warningCodes(job)).toContain('device-changed');
});

test.each(['auto', 'fixed-average'])(
  'a long job under %s timing spreads over idle devices, and ends on one',
  async (strategy) => {
    const service = await ownService(API_ONLY);
    await readyWorkers(service, ['one', 'two', 'three']);
    const count = 600;
    const engines = [
      engine('drifts', `${SQUARE} y[i] += f32(K % 5 == 0);`, { parameters: { K: { from: 1, to: count } } }),
    ];
    const { job, trials } = await service.run(squares({ buffers: UNSTATED, engines, timing: { strategy } }));
    const statuses = Array.from({ length: count }, (_, index) => [index + 1, (index + 1) % 5 ? 'ok' : 'wrong-result']);
    expect([trials.length, statusBy('K', trials)]).toEqual([count, Object.fromEntries(statuses)]);
    const others = (await service.list('/v1/devices', Device))
      .map(({ id }) => id)
      .filter((id) => id !== job.device?.id);
    const borrowers = new Set(trials.flatMap(({ measuredOn }) => measuredOn ?? []));
    expect(borrowers.size).toBeGreaterThan(0);
    expect(others).toEqual(expect.arrayContaining([...borrowers]));
    const decisive = trials.filter(({ finalist, config }) => finalist || config.K === job.best?.config.K);
    expect(decisive.map(({ measuredOn }) => measuredOn)).toEqual(decisive.map(() => undefined));
    for (const { device, measuredOn } of await service.list('/v1/failures', Failure))
      expect(device).toBe(measuredOn ?? job.device?.id);
  },
);
