import { describe, expect, test } from 'vitest';
import { sharedService } from '../support/service.js';
import { AUDITED, expectRefusal, ID, jobOf, shipped } from '../support/steps.js';

const service = sharedService();

describe('mip levels', () => {
  const source = (corner = '2 * id.xy') => `
    @group(0) @binding(0) var src: texture_2d<f32>;
    @group(0) @binding(1) var dst: texture_storage_2d<r32float, write>;
    @compute @workgroup_size(1) fn main(${ID}) { textureStore(dst, id.xy, textureLoad(src, ${corner}, 0)); }`;
  const image = {
    texture: { format: 'r32float', size: [12, 5], mipLevels: 4 },
    fill: { expression: 'mipLevel == 0 ? 1 + x + 100 * y : -1' },
    expect: { expression: '1 + (x + 100 * y) * pow(2, mipLevel)' },
  };
  const chain = (src = {}, dst = {}, code = source()) => ({
    source: code,
    dispatches: [
      {
        repeat: 3,
        workgroups: ['max(1, floor(6 / pow(2, r)))', 'max(1, floor(2.5 / pow(2, r)))'],
        bind: {
          src: { texture: 'image', baseMipLevel: 'r', mipLevelCount: 1, ...src },
          dst: { texture: 'image', baseMipLevel: 'r + 1', ...dst },
        },
      },
    ],
  });

  test('one is read while the next is written, and all are checked, kept and shipped', async () => {
    const { job, kernel } = await shipped(service, jobOf({ image }, chain(), { ...AUDITED, keepOutputs: true }));
    expect(kernel.warnings).toEqual([]);
    expect(kernel.buffers.image).toEqual({
      bytes: 4 * (60 + 12 + 3 + 1),
      texture: { format: 'r32float', dimension: '2d', size: [12, 5, 1], mipLevels: 4 },
    });
    expect(kernel.bindings[2][1]).toMatchObject({
      baseMipLevel: 3,
      mipLevelCount: 1,
      baseArrayLayer: 0,
      arrayLayerCount: 1,
    });
    const kept = await fetch(`${service.url}/v1/jobs/${job.id}/outputs/image`);
    expect([...new Float32Array(await kept.arrayBuffer())].slice(-6)).toEqual([209, 211, 1, 5, 9, 1]);
  });

  test('a mismatch names its level', async () => {
    const { trials } = await service.run(
      jobOf({ image }, chain({}, {}, source('2 * id.xy + vec2u(u32(textureDimensions(src).x == 6), 0)'))),
    );
    expect(trials[0].error).toMatchObject({ texel: [0, 0], mipLevel: 2, index: 72, got: 3, want: 1, mismatches: 4 });
  });

  test("the audit bounds a load by its level's size", async () => {
    const engine = {
      source: `@group(0) @binding(0) var image: texture_2d<f32>;
        @group(0) @binding(1) var<storage, read_write> y: array<f32>;
        @compute @workgroup_size(8) fn main(${ID}) { y[id.x] = textureLoad(image, vec2u(id.x, 0), 1).r; }`,
      dispatches: [{ workgroups: [1] }],
    };
    const buffers = { image: { ...image, expect: undefined }, y: { type: 'f32', length: 8, output: true } };
    const { kernel } = await shipped(service, jobOf(buffers, engine, AUDITED));
    expect(kernel.warnings[0].message).toMatch(/reads "image" at x = 6, where its size is 6/);
  });

  test.each([
    [{ mipLevelCount: undefined }, {}, 'dst', /views that overlap/],
    [{}, { baseMipLevel: 4 }, 'dst/baseMipLevel', /mip level 4, but "image" has 4/],
    [{}, { mipLevelCount: 2 }, 'dst/mipLevelCount', /takes 1 mip level/],
    [{ baseArrayLayer: 1 }, {}, 'src/baseArrayLayer', /layer 1, but "image" has 1/],
  ])('refuses the views %j and %j', (src, dst, place, message) => {
    expectRefusal(jobOf({ image }, chain(src, dst)), `dispatches/0/bind/${place}`, message);
  });

  test('refuses more than the size allows', () => {
    const texture = { ...image.texture, mipLevels: 5 };
    expectRefusal(jobOf({ image: { ...image, texture } }, chain()), '/buffers/image/texture/mipLevels', /at most 4/);
  });
});

/** A job whose one invocation reads `value` from the texture `t`, perhaps through the sampler `s`. */
function reading(type: string, value: string, t, wanted: number, { sampler = {}, bind = {} } = {}) {
  const source = `@group(0) @binding(0) var t: ${type};
    @group(0) @binding(1) var s: ${'compare' in sampler ? 'sampler_comparison' : 'sampler'};
    @group(0) @binding(2) var<storage, read_write> y: array<f32>;
    @compute @workgroup_size(1) fn main() { y[0] = ${value}; }`;
  const buffers = { t, s: { sampler }, y: { type: 'f32', length: 1, expect: { constant: wanted } } };
  return jobOf(buffers, { source, dispatches: [{ workgroups: [1], bind }] });
}

const layers = (count: number, width = 2) => ({
  texture: { format: 'r16float', size: [width, 2, count] },
  fill: { expression: 'z' },
});
const depths = (format: string, size = [4, 2]) => ({
  texture: { format, size, mipLevels: 2 },
  fill: { expression: '(1 + x + 4 * y + z + 10 * mipLevel) / 20' },
});
const texel = (format: string, values: number[]) => ({ texture: { format, size: [1, 1] }, fill: { values } });

test.each<[string, ...Parameters<typeof reading>]>([
  ['a cube', 'texture_cube<f32>', 'textureSampleLevel(t, s, vec3f(0, -1, 0), 0).r', layers(6), 3],
  ['an array of cubes', 'texture_cube_array<f32>', 'textureSampleLevel(t, s, vec3f(0, 0, 1), 1, 0).r', layers(12), 10],
  [
    'one layer',
    'texture_2d<f32>',
    'textureLoad(t, vec2u(), 0).r',
    layers(5),
    3,
    { bind: { t: { texture: 't', baseArrayLayer: 3 } } },
  ],
  ['depth16unorm', 'texture_depth_2d', 'textureLoad(t, vec2u(2, 1), 0)', depths('depth16unorm'), 0.35],
  ['depth24plus', 'texture_depth_2d_array', 'textureLoad(t, vec2u(1, 0), 2, 1)', depths('depth24plus', [4, 2, 3]), 0.7],
  ['depth32float as floats', 'texture_2d<f32>', 'textureLoad(t, vec2u(2, 1), 0).r', depths('depth32float'), 0.35],
  [
    'a comparison',
    'texture_depth_2d',
    'textureSampleCompareLevel(t, s, vec2f(0.25, 0.25), 0.075)',
    depths('depth32float'),
    0.5,
    { sampler: { compare: 'less', magFilter: 'linear', minFilter: 'linear' } },
  ],
  ['bgra8unorm-srgb', 'texture_2d<f32>', 'textureLoad(t, vec2u(), 0).r', texel('bgra8unorm-srgb', [0, 0, 1, 0]), 1],
  ['rgb10a2unorm', 'texture_2d<f32>', 'textureLoad(t, vec2u(), 0).g', texel('rgb10a2unorm', [341 << 10]), 1 / 3],
  ['rg11b10ufloat', 'texture_2d<f32>', 'textureLoad(t, vec2u(), 0).r', texel('rg11b10ufloat', [(16 << 6) + 32]), 3],
])('reads %s', async (_, ...given) => {
  const { trials } = await service.run(reading(...given));
  expect(trials.map(({ status, error }) => error?.message ?? status)).toEqual(['ok']);
});

test('refuses textures and samplers that do not fit their variables', () => {
  const cube = (t, type = 'texture_cube') => reading(`${type}<f32>`, 'f32(textureDimensions(t).x)', t, 2);
  expectRefusal(cube(layers(4)), 'dispatches/0/bind/t', /layer 5, but "t" has 4/);
  expectRefusal(cube(layers(6, 4)), 'dispatches/0/bind/t', /square, but "t" is 4 by 2/);
  expectRefusal(cube(layers(8), 'texture_cube_array'), 'dispatches/0/bind/t', /multiple of 6 layers/);
  const depth = (t) => reading('texture_depth_2d', 'textureLoad(t, vec2u(), 0)', t, 0);
  expectRefusal(depth(texel('r32float', [0])), '/buffers/t/texture/format', /is a depth texture/);
  expectRefusal(depth({ ...depths('depth32float'), output: true }), '/buffers/t/output', /cannot write a depth/);
});

test('a depth outside 0 to 1 fails the job', async () => {
  const { job } = await service.run(
    reading('texture_depth_2d', 'textureLoad(t, vec2u(), 0)', texel('depth32float', [2]), 1),
  );
  expect(job.error.message).toMatch(/Element 0 is 2, and a depth is from 0 to 1/);
});
