import { expect, test } from 'vitest';
import { eventually } from '../support/command.js';
import { follow, outline } from '../support/events.js';
import { squares, variants, Y } from '../support/jobs.js';
import { ownService } from '../support/service.js';

const A_MOMENT = '0.000001';

test('a cleared job still gives its winners, and the same search runs in full again', async () => {
  const service = await ownService();
  const upload = async (values: Float32Array): Promise<string> =>
    (await service.http.post('/v1/blobs').type('application/octet-stream').send(Buffer.from(values.buffer))).body.id;
  const used = await upload(Float32Array.from({ length: 100 }, (_, index) => 1 + (index % 9)));
  const unused = await upload(new Float32Array(100));
  const jobOn = (blob: string) =>
    squares({
      engines: [variants(40)],
      buffers: { x: { type: 'f32', length: 'N', fill: { blob } }, y: Y },
      keepOutputs: true,
    });
  const { job } = await service.run(jobOn(used));
  const paths = [
    ...['kernel', 'spec', 'outputs/y'].map((leaf) => `/v1/jobs/${job.id}/${leaf}`),
    ...['', '&device=all'].map((device) => `/v1/best?name=squares${device}`),
  ];
  const replies = () => Promise.all(paths.map(async (path) => (await service.http.get(path).expect(200)).body));
  const before = await replies();

  await service.command.stop();
  await service.start({ WGTUNE_WORKERS: '0', WGTUNE_KEEP_TRIALS_DAYS: A_MOMENT, WGTUNE_KEEP_BLOBS_DAYS: A_MOMENT });
  await eventually(async () => expect((await service.job(job.id)).trialsClearedAt).toBeDefined());
  await service.command.says(/cleared unused blobs/);
  await service.send(jobOn(unused)).expect(400);
  expect(await service.job(job.id)).toEqual({ ...job, trialsClearedAt: expect.any(String) });
  expect(await replies()).toEqual(before);
  const left = await service.trials(job.id);
  expect(left.length).toBeLessThan(40);
  const events = await (await follow(service.url, job.id)).ended;
  expect(outline(events)).toEqual(['queued', 'running', ...left.map(() => 'trial'), 'succeeded']);

  await service.command.stop();
  await service.start();
  expect((await service.run(jobOn(used))).job.progress).toMatchObject({ done: 40, reused: left.length });
});
