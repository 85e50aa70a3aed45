import { expect, test } from 'vitest';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Recommendation } from '../../src/spec/results/lookups.js';
import { Trial } from '../../src/spec/results/trial.js';
import { engine, SQUARE, squares, variants, X, Y } from '../support/jobs.js';
import { problemOf, statusBy, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const WORDS = '@group(0) @binding(0) var<storage, read_write> y: array<u32>;';
const wordsJob = (buffers, kernel, changes = {}) =>
  squares({ buffers, engines: [{ name: 'words', ...kernel }], ...changes });

test('a repeated dispatch gets its own grid and values each time, in order', async () => {
  const source = [
    WORDS,
    '@group(0) @binding(1) var<uniform> start: u32;',
    '@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { y[start + id.x] = y[start - 1] + 1; }',
  ];
  const buffers = {
    y: { type: 'u32', length: 7, expect: { values: [0, 1, 1, 2, 3, 3, 3] } },
    start: { value: 'starts[r]' },
  };
  const dispatches = [{ repeat: 'LEVELS', workgroups: ['starts[r + 1] - starts[r]'] }];
  const spec = wordsJob(
    buffers,
    { source, dispatches, parameters: { LEVELS: [0, 2, 3, 4] } },
    { tables: { starts: [1, 3, 4, 7] } },
  );
  const { job, trials } = await service.run(spec);
  expect(statusBy('LEVELS', trials)).toEqual({ 0: 'runtime-error', 2: 'wrong-result', 3: 'ok', 4: 'runtime-error' });
  const { dispatches: shipped, buffers: packed } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  expect(shipped.map(({ workgroups }) => workgroups)).toEqual([[2], [1], [3]]);
  expect(Object.values(packed).filter(({ base64 }) => base64)).toHaveLength(3);
});

test('what a set-up dispatch writes is put back before each run', async () => {
  const source = [
    WORDS,
    '@group(0) @binding(1) var<storage, read_write> state: u32;',
    '@compute @workgroup_size(1) fn seed() { state += 40; }',
    '@compute @workgroup_size(1) fn main() { state += 2; y[0] = state; }',
  ];
  const buffers = {
    y: { type: 'u32', length: 1, expect: { values: [42] } },
    state: { type: 'u32', length: 1, scratch: true },
  };
  const dispatches = [
    { entryPoint: 'seed', setup: true, workgroups: [1] },
    { entryPoint: 'main', workgroups: [1] },
  ];
  const spec = wordsJob(buffers, { source, dispatches }, { timing: {}, keepOutputs: true });
  const { job } = await service.run(spec);
  expect((await service.http.get(`/v1/jobs/${job.id}/outputs/y`)).body.readUInt32LE()).toBe(42);
  const writesOutput = wordsJob(buffers, { source, dispatches: dispatches.map((each) => ({ ...each, setup: true })) });
  expect(problemOf(await service.send(writesOutput), 400).errors?.[0]?.pointer).toBe('/engines/0/dispatches/1/setup');
});

test('an expect may depend on the config', async () => {
  const buffers = { x: X, y: { ...Y, expect: { expression: 'K * (1 + i % 9)' } } };
  const engines = [engine('scaled', 'y[i] = x[i] * min(K, 2);', { parameters: { K: [1, 2, 3] } })];
  const { job, trials } = await service.run(squares({ buffers, engines }));
  expect([job.verification, statusBy('K', trials)]).toEqual(['expected', { 1: 'ok', 2: 'ok', 3: 'wrong-result' }]);
});

test('parts are tuned apart, and one that fails leaves the others', async () => {
  const parts = [
    { name: 'square', engines: [variants(2)], cases: [{ N: 64 }, { N: 128 }], throughput: { bytes: '8 * N' } },
    { name: 'copy', engines: [engine('copy', 'y[i] = x[i];')], buffers: { y: { ...Y, expect: X.fill } } },
    { name: 'broken', engines: [engine('idle', `if (i > N) { ${SQUARE} }`)] },
  ];
  const { job } = await service.run(squares({ name: 'parted', engines: undefined, parts, keepOutputs: true }));
  expect(job).toMatchObject({ status: 'succeeded', progress: { done: 6, failed: 1 } });
  expect(job.parts).toMatchObject([
    { best: { engine: 'variants' } },
    { best: { engine: 'copy' } },
    { error: { code: 'no-ok-trial' } },
  ]);
  const { timeMs, gbPerSecond } = job.parts[0].cases[1].best;
  expect(gbPerSecond).toBeCloseTo(1024 / timeMs / 1e6);
  expect(warningCodes(job)).toContain('part-failed');
  const path = `/v1/jobs/${job.id}`;
  expect(await service.list(`${path}/trials?part=copy`, Trial)).toMatchObject([{ part: 'copy' }]);
  expect((await service.get(`${path}/kernel?part=copy`, Kernel)).source).toContain('y[i] = x[i];');
  expect((await service.http.get(`${path}/outputs/y?part=copy`)).body.readFloatLE(8)).toBe(3);
  expect(problemOf(await service.http.get(`${path}/kernel`), 400).detail).toContain('square, copy, broken');
  problemOf(await service.http.get(`${path}/kernel?part=cpy`), 404);
  expect(await service.get('/v1/best?name=parted&part=copy', Recommendation)).toMatchObject({ engine: 'copy' });
});

test.each([
  [
    { engines: undefined, parts: [{ name: 'p', engines: [variants(1, { restrictions: ['Q'] })] }] },
    '/parts/0/engines/0/restrictions/0',
  ],
  [{ parts: [{ name: 'p', engines: [variants(1)] }] }, '/engines'],
  [{ buffers: { x: { ...X, fill: { host: { function: 'nothing' } } }, y: Y } }, '/buffers/x/fill/host/function'],
  [{ workload: { name: 'gem' } }, '/workload/name'],
])('%j is refused', async (changes, pointer) => {
  expect(problemOf(await service.send(squares(changes)), 400).errors?.[0]?.pointer).toBe(pointer);
});
