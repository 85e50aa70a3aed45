import { expect, test } from 'vitest';
import {
  allowsStorage,
  featureToStore,
  isFilterable,
  type StorageAccess,
  texelOf,
} from '../../src/data/texture-formats.js';
import { settleTextureArrays } from '../../src/plan/buffers/texture-arrays.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { TextureFormat } from '../../src/spec/job/texture-spec.js';

const FORMATS: TextureFormat[] = TextureFormat.anyOf.map((choice: { const: TextureFormat }) => choice.const);
const listed = (names: string): Set<string> => new Set(names.trim().split(/\s+/));

function byFeature(access: StorageAccess): Record<string, Set<string>> {
  const groups: Record<string, Set<string>> = {};
  for (const format of FORMATS.filter((each) => allowsStorage(each, access))) {
    const feature = featureToStore(format, access) ?? 'core';
    groups[feature] = (groups[feature] ?? new Set()).add(format);
  }
  return groups;
}

// These lists follow Dawn's table of format capabilities.
const NORM_16 = 'r16unorm r16snorm rg16unorm rg16snorm rgba16unorm rgba16snorm';
const ONE_WAY = {
  core: listed(`rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float
    r32uint r32sint r32float rg32uint rg32sint rg32float rgba32uint rgba32sint rgba32float`),
  'texture-formats-tier1': listed(`r8unorm r8snorm r8uint r8sint rg8unorm rg8snorm rg8uint rg8sint
    r16uint r16sint r16float rg16uint rg16sint rg16float ${NORM_16} rgb10a2unorm rgb10a2uint rg11b10ufloat`),
};
const DEPTH = 'depth16unorm depth24plus depth32float';

test("each storage access has WebGPU's formats, under its features", () => {
  expect(byFeature('read-only')).toEqual(ONE_WAY);
  expect(byFeature('write-only')).toEqual({ ...ONE_WAY, 'bgra8unorm-storage': listed('bgra8unorm') });
  expect(byFeature('read-write')).toEqual({
    core: listed('r32uint r32sint r32float'),
    'texture-formats-tier2': listed(`r8unorm r8uint r8sint rgba8unorm rgba8uint rgba8sint r16uint r16sint r16float
      rgba16uint rgba16sint rgba16float rgba32uint rgba32sint rgba32float`),
  });
});

test('16-bit fractions and depths are never filtered, and 32-bit floats only with the feature', () => {
  const unfilterable = (hasFeature: boolean): Set<string> =>
    new Set(FORMATS.filter((format) => texelOf(format).sampled === 'f32' && !isFilterable(format, hasFeature)));
  expect(unfilterable(true)).toEqual(listed(`${NORM_16} ${DEPTH}`));
  expect(unfilterable(false)).toEqual(listed(`${NORM_16} ${DEPTH} r32float rg32float rgba32float`));
});

test('one name is a volume in one part, and an array of layers in another', () => {
  const parts = ['3d', '2d_array'].map((kind) => ({
    name: kind,
    buffers: { image: { texture: { format: 'r32float', size: [4, 4, 3] } } },
    engines: [{ name: 'only', source: `@group(0) @binding(0) var image: texture_${kind}<f32>;` }],
  }));
  const job = { name: 'test', parts } as JobSpec;
  settleTextureArrays(job);
  expect(job.parts?.map(({ buffers }) => buffers?.image?.texture?.dimension)).toEqual(['3d', '2d']);
});
