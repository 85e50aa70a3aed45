import { expect, test } from 'vitest';
import { sharedService } from '../support/service.js';
import { AUDITED, ID, jobOf, shipped } from '../support/steps.js';

const service = sharedService();

const writable = (name: string, binding: number, type = 'array<f32>') =>
  `@group(0) @binding(${binding}) var<storage, read_write> ${name}: ${type};`;
const main = (body: string, size = 64) => `@compute @workgroup_size(${size}) fn main(${ID}) { ${body} }`;
const once = { workgroups: [1] };
const SECOND = { buffer: 'pool', offset: 256, size: 256 };
const y = { type: 'f32', length: 64, output: true };

test('a range of structs is compared member by member, beside a range of another type', async () => {
  const engine = (factor: number) => ({
    name: `times ${factor}`,
    source: `struct P { v: vec3f, k: u32, w: f32 } ${writable('points', 0, 'array<P>')} ${writable('count', 1, 'atomic<u32>')}
      ${main(`points[id.x].v *= ${factor}; atomicAdd(&count, 1u);`, 8)}`,
    dispatches: [{ ...once, bind: { points: SECOND, count: { buffer: 'pool', size: 4 } } }],
  });
  const pool = { type: 'u32', length: 256, fill: { random: {} }, output: true };
  const { source, dispatches } = engine(2);
  const changes = { engines: [2.000_001, 3].map(engine), verify: { audit: false, reference: { source, dispatches } } };
  const { trials } = await service.run(jobOf({ pool }, {}, changes));
  expect(Object.fromEntries(trials.map(({ engine, status, error }) => [engine, error?.member ?? status]))).toEqual({
    'times 2.000001': 'ok',
    'times 3': 'points.v',
  });
});

test('an unordered range keeps to itself, and a check is weak only by what can be written', async () => {
  const job = (count: number) =>
    jobOf(
      {
        pool: {
          type: 'u32',
          length: 256,
          unordered: true,
          expect: { expression: `i >= 64 && i < ${64 + count} ? i : 0` },
        },
      },
      {
        source: writable('y', 0, 'array<u32>') + main(`y[63 - id.x] = 64 + id.x;`, count),
        dispatches: [{ ...once, bind: { y: SECOND } }],
      },
    );
  expect((await shipped(service, job(64))).warnings).toEqual([]);
  const { job: sparse } = await shipped(service, job(8));
  expect(sparse.warnings.find(({ code }) => code === 'weak-check').message).toMatch(/Only 8 of the 64 writable/);
});

test('the audit finds a race in a later shader', async () => {
  const racing = `${writable('y', 0)} var<workgroup> s: array<f32, 64>;\n${main('s[id.x] = f32(id.x); y[id.x] = s[id.x / 2];')}`;
  const engine = {
    source: writable('y', 0) + main('y[id.x] = 1;'),
    dispatches: [once, { ...once, source: racing, sourceName: 'r.wgsl' }],
  };
  const { job, trials } = await service.run(jobOf({ y }, engine, AUDITED));
  // On some devices the race goes wrong before the audit.
  expect(job.best?.audit.warnings[0].message ?? trials[0].status).toMatch(/Line 2 of r.wgsl races|wrong-result/);
});

test('an indirect dispatch takes counts that a copy gave it, and that a clear takes away', async () => {
  const counts = { type: 'u32', length: 3 };
  const buffers = {
    y: { ...y, expect: { constant: 1 } },
    counts: { ...counts, scratch: true },
    ones: { ...counts, fill: { constant: 1 } },
  };
  const dispatches = [
    { copy: { from: 'ones', to: 'counts' } },
    { indirect: { buffer: 'counts' } },
    { clear: 'counts' },
  ];
  const { warnings } = await shipped(
    service,
    jobOf(buffers, { source: writable('y', 0) + main('y[id.x] = 1;'), dispatches }, AUDITED),
  );
  expect(warnings).toEqual([]);
});

test.each([
  ['2d', { size: [5, 4, 3], dimension: '2d' }, { baseArrayLayer: 2 }, 'id.xy', 'z == 2', [2, 2]],
  ['3d', { size: [4, 4, 4] }, {}, 'id', 'true', [2, 2, 2]],
])(
  'a %s view writes one level, and the audit leaves the others alone',
  async (kind, shape, view, at, where, workgroups) => {
    const image = {
      texture: { format: 'r32uint', mipLevels: 3, ...shape },
      expect: { expression: `mipLevel == 1 && ${where} ? 1 + x + 2 * y : 0` },
    };
    const source = `@group(0) @binding(0) var level: texture_storage_${kind}<r32uint, write>;
    ${main(`textureStore(level, ${at}, vec4u(1 + id.x + 2 * id.y));`, 1)}`;
    const dispatches = [{ workgroups, bind: { level: { texture: 'image', baseMipLevel: 1, ...view } } }];
    expect((await shipped(service, jobOf({ image }, { source, dispatches }, AUDITED))).warnings).toEqual([]);
  },
);

test('whole buffers that clash, and too many shaders, fail only their trials', async () => {
  const source = `override K = 1u; ${writable('y', 0)} ${writable('x', 1)} ${main('y[id.x] = x[id.x] + f32(K);')}`;
  const engines = [
    { name: 'clash', source, dispatches: [{ ...once, bind: { x: 'y' } }] },
    { name: 'many', source, dispatches: [{ ...once, repeat: 600, overrides: { K: 'r' } }] },
  ];
  const { trials } = await service.run(jobOf({ x: { type: 'f32', length: 64 }, y }, {}, { engines }));
  expect(Object.fromEntries(trials.map(({ engine, error }) => [engine, error.message]))).toEqual({
    clash: expect.stringMatching(/"y" and "x" are both bound to "y"/),
    many: expect.stringMatching(/over 512 shaders/),
  });
});
