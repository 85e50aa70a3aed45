import { expect, test } from 'vitest';
import { range } from '../../src/util/collections.js';
import { engine, squares, Y } from '../support/jobs.js';
import { npyFile } from '../support/npy.js';
import { trialOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

async function upload(bytes: Buffer): Promise<{ npy: string }> {
  return { npy: (await service.http.post('/v1/blobs').type('application/octet-stream').send(bytes)).body.id };
}

test('.npy files fill and check buffers, and the stored job has raw blobs', async () => {
  const x = { fill: await upload(npyFile('>f8', [20, 5], range(100), { isFortran: true })) };
  const y = {
    type: 'f32',
    expect: await upload(
      npyFile(
        '<i8',
        [100],
        range(100).map((i) => i * i),
      ),
    ),
  } as const;
  const engines = [engine('right'), engine('wrong', 'y[i] = x[i];')];
  const { job, trials } = await service.run(squares({ buffers: { x, y }, engines }));
  expect(trialOf(trials, 'right').status).toBe('ok');
  expect(trialOf(trials, 'wrong').error).toMatchObject({ index: 2, got: 2, want: 4 });
  const { body } = await service.http.get(`/v1/jobs/${job.id}/spec`);
  expect(body.buffers.x).toEqual({ type: 'f32', length: 100, fill: { blob: expect.any(String) } });
  expect((await service.run(body)).job.progress.reused).toBe(2);
});

test('a uint8 image fills a unorm texture', async () => {
  const source = `
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var<storage, read_write> y: vec4f;
    @compute @workgroup_size(1) fn main() { y = 255 * textureLoad(image, vec2(2, 1), 0); }`;
  const buffers = {
    image: {
      texture: { format: 'rgba8unorm', size: [3, 2] },
      fill: await upload(npyFile('|u1', [2, 3, 4], range(24))),
    },
    y: { type: 'f32', length: 4, expect: { expression: '20 + i' } },
  } as const;
  const { trials } = await service.run(
    squares({ buffers, engines: [{ name: 'load', source, dispatches: [{ workgroups: [1] }] }] }),
  );
  expect(trialOf(trials, 'load').status).toBe('ok');
});

test.each([
  [{ length: 3 }, /gives 2 numbers, but the buffer's length is 3/],
  [{ type: 'u32' }, /element 1 is 0.5/],
] as const)('a file that does not fit %j is refused at its place', async (fields, message) => {
  const x = { ...fields, fill: await upload(npyFile('<f8', [2], [1, 0.5])) };
  const { body } = await service.send(squares({ buffers: { x, y: Y } })).expect(400);
  expect(body.errors).toEqual([{ pointer: '/buffers/x/fill/npy', message: expect.stringMatching(message) }]);
});
