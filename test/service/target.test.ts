import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { findAdapters } from '../../src/hosts/node/adapters.js';
import { DEFAULT_LIMITS } from '../../src/spec/job/target-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { range } from '../../src/util/collections.js';
import { packagePath } from '../../src/util/package.js';
import { engine, jobFile, kernel, SQUARE, squares, UNSTATED } from '../support/jobs.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const STORAGE = 'maxComputeWorkgroupStorageSize';
const codesOf = (job) => job.warnings.map(({ code }) => code);

const Y = '@group(0) @binding(0) var<storage, read_write> y: array<f32>;';
const part = (name: string, header: string, body: string, { size = '1', buffers = {} } = {}) => {
  const source = `${header}\n${Y}\n@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) l: u32) { ${body} }`;
  return { name, buffers, engines: [{ name, source, dispatches: [{ workgroups: [1] }] }] };
};
const texture = (format: string, width = 4) => ({ texture: { format, size: [width, 1] } });
const SAMPLED = `@group(0) @binding(1) var t: texture_2d<f32>; @group(0) @binding(2) var s: sampler;`;
const LINEAR = { sampler: { magFilter: 'linear' } };
const SAMPLE = 'textureSampleLevel(t, s, vec2f(), 0).x';

/** Each with the limits and the features that it requires. */
const KERNELS = [
  [
    part('plain', 'var<workgroup> a: array<u32, 4096>; var<workgroup> unused: u32;', 'y[0] = f32(a[l]);', {
      size: '256',
    }),
    {},
    [],
  ],
  [
    part(
      'memory',
      `override COUNT = 4u * 125; struct S { a: vec3f, b: bool, @align(32) m: mat2x3f }
       var<workgroup> a: array<S, COUNT / 2>; var<workgroup> b: atomic<u32>; var<workgroup> c: array<vec3f, 33>;
       fn both(l: u32) -> f32 { return c[l].x + f32(atomicLoad(&b)); }`,
      'y[0] = a[l].a.x + both(l);',
    ),
    { [STORAGE]: 250 * 64 + 16 + 33 * 16 },
    [],
  ],
  [
    part('wide', 'const SIDE = vec2(257, 1);', 'y[0] = 1;', { size: 'SIDE.x' }),
    { maxComputeWorkgroupSizeX: 257, maxComputeInvocationsPerWorkgroup: 257 },
    [],
  ],
  [part('deep', '', 'y[0] = 1;', { size: '1, 1, 65' }), { maxComputeWorkgroupSizeZ: 65 }, []],
  [
    part(
      'buffers',
      range(8)
        .map((index) => `@group(0) @binding(${index + 1}) var<storage> x${index}: f32;`)
        .join('\n'),
      `y[0] = ${range(8)
        .map((index) => `x${index}`)
        .join(' + ')};`,
      { buffers: Object.fromEntries(range(8).map((index) => [`x${index}`, { type: 'f32', length: 1 }])) },
    ),
    { maxStorageBuffersPerShaderStage: 9 },
    [],
  ],
  [part('halves', 'enable f16;', 'y[0] = f32(f16(l));'), {}, ['shader-f16']],
  [
    part('filtered', SAMPLED, `y[0] = ${SAMPLE};`, { buffers: { t: texture('r32float', 8193), s: LINEAR } }),
    { maxTextureDimension2D: 8193 },
    ['float32-filterable'],
  ],
  [
    part(
      'loaded',
      `${SAMPLED} @group(0) @binding(3) var u: texture_2d<f32>;`,
      `y[0] = ${SAMPLE} + textureLoad(u, vec2u(), 0).x;`,
      {
        buffers: { t: texture('r8unorm'), u: texture('r32float'), s: LINEAR },
      },
    ),
    {},
    [],
  ],
  [
    part(
      'stored',
      '@group(0) @binding(1) var t: texture_storage_2d<r8unorm, write>;',
      'y[0] = 1; textureStore(t, vec2u(), vec4f());',
      {
        buffers: { t: texture('r8unorm') },
      },
    ),
    {},
    ['texture-formats-tier1'],
  ],
] as const;

test('a device with just what `requires` lists runs the winner, and one with any less does not', async () => {
  const { device } = service;
  const offered = KERNELS.filter(
    ([, limits, features]) =>
      Object.entries(limits).every(([name, amount]) => amount <= device.limits[name]) &&
      features.every((feature) => device.features.includes(feature)),
  );
  expect(offered.length).toBeGreaterThan(3);
  const buffers = { y: { type: 'f32', length: 1 } };
  const { job } = await service.run(squares({ buffers, engines: undefined, parts: offered.map(([each]) => each) }));
  const runs = [];
  for (const [index, [{ name }, limits, features]] of offered.entries()) {
    const shipped = await service.get(`/v1/jobs/${job.id}/kernel?part=${name}`, Kernel);
    expect([job.parts[index].best.requires, shipped.requires], name).toEqual(Array(2).fill({ limits, features }));
    const enough = { kernel: shipped, limits, features };
    runs.push(
      { ...enough, name, fails: false },
      ...Object.entries(limits).map(([limit, amount]) => ({
        ...enough,
        limits: { ...limits, [limit]: amount - 1 },
        name,
        fails: true,
      })),
      ...features.map(() => ({ ...enough, features: [], name, fails: true })),
    );
  }
  const file = join(service.dataDir, 'runs.json');
  writeFileSync(file, JSON.stringify(runs));
  const env = { ...process.env, ...(await findAdapters(() => {})).env };
  const main = packagePath('test/support/plain-device-main.mjs');
  const { stdout } = await promisify(execFile)(process.execPath, [main, device.name, file], { env });
  const { limits, errors } = JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
  expect(runs.map(({ name }, index) => [name, errors[index]])).toEqual(
    runs.map(({ name, fails }) => [name, fails ? expect.any(String) : null]),
  );
  expect(limits).toEqual(DEFAULT_LIMITS);
});

test('a target turns down what needs more before compiling it, whatever other jobs have found', async () => {
  const spec = { ...jobFile('beyond-default-limits'), timing: squares().timing };
  const statuses = async (target) => {
    const { job, trials } = await service.run({ ...spec, target });
    const [small, large] = trials.toSorted((left, right) => left.config.TILE - right.config.TILE);
    expect(small.status).toBe('ok');
    return { job, large };
  };
  const error = { limit: STORAGE, value: 16_384, requested: 32_768, message: expect.stringContaining('target') };
  const first = await statuses('default');
  expect(first).toMatchObject({ job: { compiles: 1 }, large: { status: 'unsupported', error } });
  expect(first.job.best.requires).toEqual({ limits: {}, features: [] });
  expect((await statuses(undefined)).large.status).toBe('ok');
  expect((await statuses('default')).large).toMatchObject({ status: 'unsupported', error });
  const roomy = await statuses({ limits: { [STORAGE]: 32_768 } });
  expect(roomy.large).toMatchObject({ status: 'ok', reusedFrom: expect.any(String) });
  expect(codesOf(roomy.job)).not.toContain('beyond-default-limits');
});

test('the reference is exempt from the target, and a feature is named', async () => {
  const large = kernel(`_ = t[0]; ${SQUARE}`, { header: 'var<workgroup> t: array<u32, 4100>;' });
  const engines = [engine('plain'), { name: 'halves', ...kernel(SQUARE, { header: 'enable f16;' }) }];
  const { job, trials } = await service.run(
    squares({ target: 'default', buffers: UNSTATED, verify: { reference: large }, engines }),
  );
  expect(job).toMatchObject({ status: 'succeeded', verification: 'reference' });
  expect(trials.find(({ engine }) => engine === 'halves')).toMatchObject({
    status: 'unsupported',
    error: { feature: 'shader-f16' },
  });
});

test('the config for all cases requires the most that any case does', async () => {
  const sized = {
    name: 'sized',
    ...kernel(`_ = t[0]; ${SQUARE}`, { header: 'var<workgroup> t: array<u32, 50 * N>;' }),
  };
  const { job } = await service.run(squares({ cases: [{ N: 10 }, { N: 100 }, { N: 90 }], engines: [sized] }));
  const bests = [...job.cases.map(({ best }) => best), job.best];
  expect(bests.map(({ requires }) => requires.limits[STORAGE])).toEqual([undefined, 20_000, 18_000, 20_000]);
  expect(job.warnings).toContainEqual({
    code: 'beyond-default-limits',
    message: expect.stringContaining(`${STORAGE} 20000`),
  });
});
