import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dataBytes, writeContents } from '../../src/data/contents.js';
import { drawRuleFor } from '../../src/runtime/buffers/draw.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

/** Over 4 MiB in any type, below which the host fills a buffer. Odd, so that the last word of f16 is half used. */
const LENGTH = 2 ** 21 + 3;

const SAMPLED = fc
  .sample(fc.tuple(fc.integer({ min: -60_000, max: 0 }), fc.nat(60_000), fc.nat(19)), { seed: 1, numRuns: 3 })
  .flatMap(([min, max, bits]) => ['f32', 'f16'].map((type) => [type, min / 2 ** bits, max / 2 ** bits, true]));

test.each([
  ['f32', 0, 1, true],
  ['f32', -1, 1, true],
  ['f32', -1_048_575, 1_048_575, true],
  ['f32', -2.5, -2.5, true],
  ['f32', 0, 0, true],
  ['f16', -1, 1, true],
  ['f16', -(2 ** -19), 2 ** -13, true],
  ['i32', -1_048_575, 1_048_575, true],
  ['u32', 3, 100, true],
  ...SAMPLED,
  ['f32', -0.1, 0.1, false],
  ['u32', 0, 2 ** 32 - 1, false],
])('a large %s buffer from %d to %d holds the bits that the host draws', async (type, min, max, isDrawnOnDevice) => {
  const random = { min, max, seed: 2 ** 40 + 7 };
  const contents = { type, length: LENGTH, source: { kind: 'random', ...random } };
  expect(drawRuleFor(contents) !== undefined).toBe(isDrawnOnDevice);
  const { job } = await service.run({
    name: 'random-fill',
    buffers: { x: { type, length: LENGTH, fill: { random }, output: true } },
    engines: [
      {
        name: 'idle',
        source: `@group(0) @binding(0) var<storage, read_write> x: array<u32>;
          @compute @workgroup_size(1) fn main() { x[0] = x[0]; }`,
        dispatches: [{ workgroups: [1] }],
      },
    ],
    timing: { strategy: 'fixed-average', iterations: 1 },
    keepOutputs: true,
  });
  const drawn = new ArrayBuffer(dataBytes(contents));
  writeContents(contents, drawn);
  const { body } = await service.http.get(`/v1/jobs/${job.id}/outputs/x`);
  expect(body.equals(Buffer.from(drawn))).toBe(true);
});
