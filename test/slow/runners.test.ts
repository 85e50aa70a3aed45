import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { engine, hangingJob, SOFTWARE_ONLY, SQUARE, slowJob, squares, UNSTATED } from '../support/jobs.js';
import { expectResumed, KILLS, TRIALS } from '../support/kills.js';
import {
  CAN_SEE_PROCESSES,
  childrenOf,
  expectGone,
  familyOf,
  runnersOf,
  spinningRunner,
} from '../support/processes.js';
import { statusBy } from '../support/replies.js';
import { ownService, sharedService } from '../support/service.js';

/** The last two configs are wrong, which shows that outputs are still checked after a restart. */
const UNDER_BASELINE = slowJob(0, {
  buffers: UNSTATED,
  engines: [
    engine('drifts', `${SQUARE} y[i] += f32(K > ${TRIALS - 2});`, { parameters: { K: { from: 1, to: TRIALS } } }),
  ],
});

describe.runIf(CAN_SEE_PROCESSES)('with two runners, which each need a copy of the baseline', () => {
  const service = sharedService({ WGTUNE_RUNNERS: '2', WGTUNE_WORKERS: '1' });

  test('does not charge a trial for the time that its worker is frozen', async () => {
    const timing = { strategy: 'halt', minSeconds: 0.4, timeoutSeconds: 4 } as const;
    const { id } = await service.post(slowJob(TRIALS, { timing }));
    const before = await service.reach(id, 1);
    const frozen = childrenOf(service.command.pid).flatMap(familyOf);
    for (const pid of frozen) process.kill(pid, 'SIGSTOP');
    await sleep(5000);
    for (const pid of frozen) process.kill(pid, 'SIGCONT');
    await expectResumed(service, id, before);
  });

  test.each(Object.entries(KILLS))('a job goes on after kill -9 of the %s', async (_, kill) => {
    const { id } = await service.post(UNDER_BASELINE);
    const before = await service.reach(id, 1);
    await kill(service);
    await expectResumed(service, id, before, 2);
    await eventually(() => expect(runnersOf(service.command.pid)).toHaveLength(2 + Number(!service.device.software)));
  });
});

describe.runIf(CAN_SEE_PROCESSES).each([1, 2])('with %i runner(s)', (runners) => {
  const service = sharedService({ WGTUNE_RUNNERS: String(runners), WGTUNE_WORKERS: '1' });

  test('a cancel stops a kernel that hangs, and the next job runs', async ({ skip }) => {
    skip(!service.device.software, SOFTWARE_ONLY);
    const { id } = await service.post(hangingJob());
    const runner = await spinningRunner(service.command.pid);
    expect((await service.cancel(id)).status).toBe('cancelled');
    await expectGone([runner], 5000);
    expect((await service.run(squares())).job.status).toBe('succeeded');
    expect(await service.trials(id)).toEqual([]);
    expect(service.log).toMatch(/"level":30,.*"cause":"wgtune ended the runner, because its work was stopped\."/);
  });

  test('a config that keeps losing its runner is device-lost, and those beside it run again', async ({ skip }) => {
    skip(!service.device.software, SOFTWARE_ONLY);
    const { id } = await service.post(hangingJob([60_000, 1, 2, 3]));
    for (let kills = 0; kills < 2; kills++) process.kill(await spinningRunner(service.command.pid), 'SIGKILL');
    const { trials } = await service.finish(id);
    expect(statusBy('SIDE', trials)).toEqual({ 1: 'ok', 2: 'ok', 3: 'ok', 60000: 'device-lost' });
    expect(service.log).toMatch(/"level":40,.*"cause":"The process that held the device ended \(SIGKILL\)/);
  });
});

test.runIf(CAN_SEE_PROCESSES)(
  'a service leaves no process behind after kill -9 of the worker or the API, or SIGTERM, in a hang',
  async ({ skip }) => {
    const service = await ownService({ WGTUNE_WORKERS: '1' });
    skip(!service.device.software, SOFTWARE_ONLY);
    const { id } = await service.post(hangingJob());
    for (const kill of [KILLS.worker, KILLS.API]) {
      await spinningRunner(service.command.pid);
      await kill(service);
    }
    await spinningRunner(service.command.pid);
    const family = familyOf(service.command.pid);
    expect(await service.command.stop()).toBe(0);
    await expectGone(family, 1000);
    await service.start({ WGTUNE_WORKERS: '0' });
    expect((await service.job(id)).status).toBe('queued');
  },
);
