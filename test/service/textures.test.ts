import { describe, expect, test } from 'vitest';
import type { BufferSpec } from '../../src/spec/job/buffer-spec.js';
import type { EngineSpec } from '../../src/spec/job/engine-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import type { TextureFormat } from '../../src/spec/job/texture-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { squares } from '../support/jobs.js';
import { trialOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const size = ['W', 'H'];
const RAMP = { expression: '(x + 8 * y + 40 * c) / 255' };
const COPY = 'textureStore(dst, p.xy, textureLoad(src, p.xy, 0));';
const RGBA8 = { src: 'texture_2d<f32>', dst: 'texture_storage_2d<rgba8unorm, write>' };

/** Runs `body` once for each `p` of the grid. */
function engine(name: string, variables: object, body: string, workgroups: (string | number)[] = size): EngineSpec {
  const source = [
    ...Object.entries(variables).map(([id, type], at) => `@group(0) @binding(${at}) var ${id}: ${type};`),
    `@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) p: vec3u) { ${body} }`,
  ];
  return { name, source, dispatches: [{ workgroups }] };
}

function job(buffers: Record<string, BufferSpec>, engines: EngineSpec[], changes: Partial<JobSpec> = {}): JobSpec {
  return squares({ problem: { W: 7, H: 5 }, buffers, engines, ...changes });
}

function pair(format: TextureFormat, fill: BufferSpec['fill'], output: BufferSpec = { expect: fill }) {
  return { src: { texture: { format, size }, fill }, dst: { texture: { format, size }, ...output } };
}

function lacks(feature: string): boolean {
  return !service.device.features.includes(feature);
}

describe('formats', () => {
  test.each<[TextureFormat, string, string, string?]>([
    ['rgba8unorm', 'f32', RAMP.expression],
    ['rgba8snorm', 'f32', '(x - 3 * y - c) / 20'],
    ['rgba8uint', 'u32', 'i + 100'],
    ['rgba8sint', 'i32', '-i / 2 + i % 2 / 2'],
    ['rgba16uint', 'u32', '400 * i'],
    ['rgba16sint', 'i32', '-200 * i'],
    ['rgba16float', 'f32', 'i / 3'],
    ['r32float', 'f32', 'i / 3'],
    ['rg32uint', 'u32', '4000000000 + i'],
    ['rgba32sint', 'i32', '-i'],
    ['r8unorm', 'f32', 'i / 40', 'texture-formats-tier1'],
    ['rg16unorm', 'f32', 'i / 80', 'texture-formats-tier1'],
  ])('%s passes a copy, and locates one wrong texel', async (format, type, expression, feature) => {
    const variables = { src: `texture_2d<${type}>`, dst: `texture_storage_2d<${format}, write>` };
    const engines = [
      engine('right', variables, COPY),
      engine('wrong', variables, `if (p.x != 6 || p.y != 3) { ${COPY} }`),
    ];
    const { trials } = await service.run(job(pair(format, { expression }), engines));
    if (feature && lacks(feature)) {
      expect(trialOf(trials, 'right')).toMatchObject({ status: 'unsupported', error: { feature } });
      return;
    }
    expect(trialOf(trials, 'right').status).toBe('ok');
    expect(trialOf(trials, 'wrong').error).toMatchObject({ buffer: 'dst', texel: [6, 3], channel: 'r', got: 0 });
  });

  test("a unorm channel may be one step off, or as many as the buffer's atol allows", async () => {
    const offBy = (steps: number) =>
      engine(
        `${steps}`,
        RGBA8,
        `textureStore(dst, p.xy, textureLoad(src, p.xy, 0) + vec4f(0, ${steps}.0 / 255, 0, 0));`,
      );
    const engines = [offBy(1), offBy(2), offBy(3)];
    const statuses = async (spec: JobSpec) => {
      const { trials } = await service.run(spec);
      return engines.map(({ name }) => trialOf(trials, name).error?.channel ?? trialOf(trials, name).status);
    };
    expect(await statuses(job(pair('rgba8unorm', RAMP), engines))).toEqual(['ok', 'g', 'g']);
    const loose = pair('rgba8unorm', RAMP, { expect: RAMP, atol: 2 / 255 });
    expect(await statuses(job(loose, engines, { verify: { atol: 0 } }))).toEqual(['ok', 'ok', 'g']);
  });
});

test.each([
  ['1d', ['W'], 'p.x', [6]],
  ['2d_array', ['W', 'H', 3], 'p.xy, p.z', [6, 4, 2]],
  ['3d', ['W', 'H', 3], 'p', [6, 4, 2]],
])('a %s texture is read, written and checked', async (kind, sides, at, last) => {
  const texture = { format: 'r32uint', size: sides } as const;
  const buffers = {
    src: { texture, fill: { expression: 'i' } },
    dst: { texture, expect: { expression: '1 + x + W * (y + H * z)' } },
  };
  const variables = { src: `texture_${kind}<u32>`, dst: `texture_storage_${kind}<r32uint, write>` };
  const body = `textureStore(dst, ${at}, textureLoad(src, ${at}, 0) + 1);`;
  const skipLast = `if (any(p != vec3u(${[...last, 0, 0].slice(0, 3)}))) { ${body} }`;
  const engines = [engine('right', variables, body, sides), engine('wrong', variables, skipLast, sides)];
  const { trials } = await service.run(job(buffers, engines));
  expect(trialOf(trials, 'right').status).toBe('ok');
  expect(trialOf(trials, 'wrong').error).toMatchObject({ texel: last, mismatches: 1 });
});

test('a read_write texture is put back before every run, and runs share no span', async () => {
  const buffers = {
    t: { texture: { format: 'r32float', size }, fill: { expression: 'i' }, expect: { expression: 'i + 1' } },
  } as const;
  const body = '_ = K; textureStore(t, p.xy, textureLoad(t, p.xy) + 1);';
  const add = {
    ...engine('add', { t: 'texture_storage_2d<r32float, read_write>' }, body),
    parameters: { K: [1, 2, 3] },
  };
  const { trials } = await service.run(job(buffers, [add], { timing: undefined }));
  expect(trials.map(({ status, runsPerSample }) => [status, runsPerSample])).toEqual(Array(3).fill(['ok', undefined]));
});

test('one dispatch writes a scratch texture, and the next samples it', async () => {
  const source = `
    alias Image = texture_2d<f32>;
    @group(0) @binding(0) var stored: texture_storage_2d<rgba16float, write>;
    @group(0) @binding(1) var image: Image;
    @group(1) @binding(0) var how: sampler;
    @group(0) @binding(2) var<storage, read_write> y: array<f32>;
    @compute @workgroup_size(1) fn draw(@builtin(global_invocation_id) p: vec3u) {
      textureStore(stored, p.xy, vec4f(f32(p.x)));
    }
    @compute @workgroup_size(1) fn look(@builtin(global_invocation_id) p: vec3u) {
      y[p.x] = textureSampleLevel(image, how, vec2f(f32(p.x + 1) / 4, 0.5), 0).r;
    }`;
  const sampling = (how: string): EngineSpec => ({
    name: how,
    source,
    dispatches: [
      { entryPoint: 'draw', workgroups: [4], bind: { stored: 'image' } },
      { entryPoint: 'look', workgroups: [4], bind: { how } },
    ],
  });
  const buffers: Record<string, BufferSpec> = {
    image: { texture: { format: 'rgba16float', size: [4, 1] }, scratch: true },
    wrapping: { sampler: { magFilter: 'linear', minFilter: 'linear', addressModeU: 'repeat' } },
    clamping: { sampler: { magFilter: 'linear', minFilter: 'linear' } },
    nearest: { sampler: {} },
    y: { type: 'f32', length: 4, expect: { values: [0.5, 1.5, 2.5, 1.5] }, atol: 0.02 },
  };
  const { job: done, trials } = await service.run(job(buffers, ['nearest', 'wrapping', 'clamping'].map(sampling)));
  expect(trialOf(trials, 'wrapping').status).toBe('ok');
  expect(trialOf(trials, 'clamping').error).toMatchObject({ index: 3, got: 3 });
  expect(trialOf(trials, 'nearest').error).toMatchObject({ mismatches: 4 });
  const kernel = await service.get(`/v1/jobs/${done.id}/kernel`, Kernel);
  expect(kernel.buffers.image).toEqual({
    bytes: 32,
    texture: { format: 'rgba16float', dimension: '2d', size: [4, 1, 1] },
  });
  expect(kernel.buffers.wrapping?.sampler).toEqual(buffers.wrapping?.sampler);
  expect(kernel.bindings[0]).toMatchObject([{ type: 'storage-texture', access: 'write-only', viewDimension: '2d' }]);
});

test.each(['nearest', 'linear'] as const)('an r32float texture is sampled with a %s filter', async (magFilter) => {
  const variables = { src: 'texture_2d<f32>', how: 'sampler', dst: 'texture_storage_2d<r32float, write>' };
  const body = 'textureStore(dst, p.xy, textureSampleLevel(src, how, (vec2f(p.xy) + 0.5) / vec2f(W, H), 0));';
  const fill = { expression: 'x + y' };
  const buffers = { ...pair('r32float', fill, { expect: fill, atol: 0.02 }), how: { sampler: { magFilter } } };
  const [trial] = (await service.run(job(buffers, [engine('sample', variables, body)]))).trials;
  const feature = 'float32-filterable';
  expect(trial).toMatchObject(magFilter === 'linear' && lacks(feature) ? { error: { feature } } : { status: 'ok' });
});

test.each(['reference', 'baseline'])('a %s supplies a texture, whose rows download without padding', async (kind) => {
  const right = engine('right', RGBA8, COPY);
  const flipped = engine('flipped', RGBA8, 'textureStore(dst, p.xy, textureLoad(src, p.xy, 0).bgra);');
  const verify = kind === 'reference' ? { reference: { source: right.source, dispatches: right.dispatches } } : {};
  const buffers = pair('rgba8unorm', { expression: 'i / 255' }, { output: true });
  const changes = { verify, keepOutputs: true, search: { strategy: 'exhaustive' } };
  const { job: done, trials } = await service.run(job(buffers, [right, flipped], changes));
  expect(done.verification).toBe(kind);
  expect(trialOf(trials, 'flipped').error).toMatchObject({ texel: [0, 0], got: 2 / 255, want: 0, mismatches: 70 });
  const { body } = await service.http.get(`/v1/jobs/${done.id}/outputs/dst`).expect(200);
  expect([...body]).toEqual(Array.from({ length: 140 }, (_, index) => index));
});

test('a texture that starts out right makes a vacuous check', async () => {
  const buffers = pair('rgba8unorm', RAMP, { fill: RAMP, expect: RAMP });
  expect(warningCodes((await service.run(job(buffers, [engine('copy', RGBA8, COPY)]))).job)).toContain('vacuous-check');
});

test("a texture's shape is part of the reuse key", async () => {
  const reused = async (sides: number[]) => {
    const buffers = { dst: { texture: { format: 'rgba8unorm', size: sides }, output: true } } as const;
    const fill = engine('fill', { dst: RGBA8.dst }, 'textureStore(dst, p.xy, vec4f(1));', [2]);
    return (await service.run(job(buffers, [fill]))).job.progress.reused;
  };
  expect([await reused([2, 3]), await reused([3, 2]), await reused([2, 3])]).toEqual([0, 0, 1]);
});

test('what the device cannot do is unsupported, by name', async () => {
  const errorOf = async (spec: JobSpec) => (await service.run(spec)).trials[0]?.error;
  const copy = engine('copy', RGBA8, COPY, [1]);
  const wide = { problem: { W: 2 ** 20, H: 1 } };
  expect(await errorOf(job(pair('rgba8unorm', { constant: 1 }), [copy], wide))).toMatchObject({
    limit: 'maxTextureDimension2D',
    requested: 2 ** 20,
  });
  const scratch = pair('rgba8unorm', RAMP, { scratch: true });
  expect(await errorOf(job(scratch, [copy], { maxScratchBytes: 100 }))).toMatchObject({ requested: 140 });
  const inPlace = engine(
    'in-place',
    { dst: 'texture_storage_2d<rgba8unorm, read_write>' },
    '_ = textureLoad(dst, p.xy);',
  );
  const feature = 'texture-formats-tier2';
  expect((await errorOf(job(scratch, [inPlace])))?.feature).toBe(lacks(feature) ? feature : undefined);
});

test.each<[string, BufferSpec, string, RegExp]>([
  ['a buffer', { type: 'f32', length: 4 }, '', /is a texture, but this is a buffer/],
  ['another format', { texture: { format: 'r32float', size } }, '/texture/format', /is rgba8unorm, but/],
  ['another dimension', { texture: { format: 'rgba8unorm', size: [4] } }, '/texture/dimension', /is 2d, but/],
  ['an empty side', { texture: { format: 'rgba8unorm', size: [4, 0] } }, '/texture/size/1', /size is 0/],
  [
    'a code for a fraction',
    { texture: { format: 'rgba8unorm', size }, fill: { constant: 255 } },
    '/fill/constant',
    /0 to 1/,
  ],
  ['a tolerance for integers', { type: 'u32', length: 1, output: true, atol: 1 }, '/atol', /must be equal/],
  ['a sampler with data', { sampler: {}, fill: RAMP }, '/fill', /no data/],
])('refuses %s', async (_, dst, pointer, message) => {
  const { body } = await service
    .send(job({ ...pair('rgba8unorm', RAMP), dst }, [engine('copy', RGBA8, COPY)]))
    .expect(400);
  expect(body.errors[0]).toEqual({ pointer: `/buffers/dst${pointer}`, message: expect.stringMatching(message) });
});
