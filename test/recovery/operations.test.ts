import { expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { engine, slowJob, squares, variants } from '../support/jobs.js';
import { CAN_SEE_PROCESSES, childrenOf } from '../support/processes.js';
import { problemOf, warningCodes } from '../support/replies.js';
import { ownService } from '../support/service.js';

test('metrics count trials, phases and the queue, and a waiting job says why', async () => {
  const service = await ownService({ WGTUNE_MAX_QUEUED_JOBS: '1' });
  const spec = squares({ engines: [variants(3), engine('idle', '_ = x[0]; _ = y[0];')] });
  const { job } = await service.run(spec);
  await service.run(spec);
  await service.http.delete(`/v1/jobs/${job.id}`);
  const waiting = await service.post(squares({ device: 'Absent GPU' }));
  expect((await service.job(waiting.id)).warnings).toEqual([
    { code: 'no-device', message: expect.stringContaining(service.device.name) },
  ]);
  expect(warningCodes(job)).not.toContain('no-device');

  const { text } = await service.http.get('/metrics').expect(200);
  const lines = [
    'trials_total{status="ok"} 3',
    'trials_total{status="wrong-result"} 1',
    'trials_total{status="timeout"} 0',
    'queue_depth 1',
    `jobs_started_total{device="${service.device.id}"} 2`,
  ];
  expect(text.split('\n')).toEqual(expect.arrayContaining(lines.map((line) => `wgtune_${line}`)));
  expect(text).toMatch(/^wgtune_phase_seconds_total\{phase="compile"\} 0?\.?\d*[1-9]/m);

  const refused = await service.send(spec);
  expect([problemOf(refused, 429).detail, refused.headers['retry-after']]).toEqual([
    expect.stringContaining('queue'),
    '30',
  ]);
});

test("a job past the service's limit fails, and keeps its trials", async () => {
  const service = await ownService({ WGTUNE_MAX_JOB_SECONDS: '3' });
  const { job, trials } = await service.run(slowJob(500));
  expect([job.status, job.error?.code, trials.length > 0]).toEqual(['failed', 'too-long', true]);
});

test.runIf(CAN_SEE_PROCESSES)('a job under which workers keep dying is failed, and the next one runs', async () => {
  const service = await ownService({ WGTUNE_WORKERS: '1' });
  const { id } = await service.post(slowJob(1, { timing: { strategy: 'halt', minSeconds: 50 } }));
  for (let deaths = 0; deaths < 5; deaths++) {
    await eventually(() => expect(service.command.stderr.split('Job started').length - 1).toBe(deaths + 1));
    for (const worker of childrenOf(service.command.pid)) process.kill(worker, 'SIGKILL');
  }
  expect((await service.finish(id)).job.error?.code).toBe('kills-workers');
  expect((await service.run(squares())).job.status).toBe('succeeded');
});
