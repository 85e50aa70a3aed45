import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { apply } from '../../src/apply/index.js';
import { readPatch } from '../../src/apply/read-patch.js';
import { mergePatchesCommand } from '../../src/cli/merge-patches.js';
import { checkPatch, mergePatches, patchFrom } from '../../src/patch/index.js';
import { OTHER_GPU, tunedKernel } from './patches.js';
import { SHADERS } from './shaders.mjs';

const patchOf = (...args) => patchFrom([tunedKernel(...args)]);
const speedups = ({ kernels }) => kernels.map(({ variants }) => variants.map(({ speedup }) => speedup));
const software = (vendor) => ({ vendor, architecture: vendor, name: vendor, software: true });

test('for one kernel, kind of GPU and grid, the later variant wins', () => {
  const patches = [
    { speedup: 1 },
    { speedup: 2, gpu: software('mesa') },
    { speedup: 3, workgroups: [8] },
    { speedup: 4, constants: { SCALE: 2, BIAS: true } },
    { speedup: 5, gpu: { ...OTHER_GPU, name: 'Acme 2' }, source: SHADERS.plain.original.replaceAll('\n', '\r\n') },
    { speedup: 6, gpu: software('google') },
    { speedup: 7, constants: { 7: 1, SCALE: 2 } },
    { speedup: 8, gpu: { ...OTHER_GPU, architecture: 'second' } },
  ].map((changes) => patchOf(changes));
  const before = structuredClone(patches);
  expect(speedups(mergePatches(patches))).toEqual([[5, 6, 3, 8], [7]]);
  expect(patches).toEqual(before);
  expect(mergePatches([]).kernels).toEqual([]);
});

test('a variant has a checksum only where all that it needs is known', () => {
  const checksum = (tuned) => patchOf({}, tuned).kernels[0].variants[0].checksum;
  expect(checksum({})).toBeTypeOf('number');
  expect(checksum({ requires: { limits: {}, features: [], unknown: ['maxComputeWorkgroupSizeX'] } })).toBeUndefined();
  expect(checksum({ source: SHADERS.plain.tuned.replace('@binding(0)', '@binding(1)') })).toBeUndefined();
});

test.each([
  ['an external texture', 'var t: texture_external;', '_ = textureDimensions(t);'],
  [
    'a sampled integer texture',
    'var t: texture_2d<u32>; @group(0) @binding(1) var s: sampler;',
    '_ = textureGather(0, t, s, vec2());',
  ],
  ['syntax that cannot be read', 'var<uniform> u: u32;', 'new syntax;'],
])('a kernel with %s gets no layout', (_, declaration, body) => {
  const source = `@group(0) @binding(0) ${declaration} @compute @workgroup_size(1) fn main() { ${body} }`;
  expect(patchOf({ source }).kernels[0]).not.toHaveProperty('layout');
});

test('a wrong or newer patch is refused, and the device is left as it was', () => {
  const device = { createComputePipeline() {} };
  const patch = patchOf();
  for (const read of [(value) => apply(device, value), checkPatch]) {
    for (const wrong of [undefined, null, JSON.stringify(patch), [], { default: patch }]) {
      expect(() => read(wrong)).toThrow('This is not a wgtune patch');
    }
    expect(() => read({ ...patch, version: 2 })).toThrow(/version 2, but .* version 1. Update wgtune/);
    const damaged = structuredClone(patch);
    damaged.kernels[0].variants[0].workgroups[2] = 'one';
    expect(() => read(damaged)).toThrow('/kernels/0/variants/0/workgroups/2');
  }
  expect(Object.keys(device)).toEqual(['createComputePipeline']);
  expect(() => apply(patch, device)).toThrow('must be a GPUDevice');
});

test('whatever is damaged, apply names the place, and refuses nothing that the schema allows', () => {
  const patch = patchOf({}, {}, 'textures');
  const paths = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
      : [];
  const damage = fc.tuple(fc.constantFrom(...paths(patch.kernels, ['kernels'])), fc.jsonValue({ maxDepth: 1 }));
  const property = fc.property(damage, ([path, value]) => {
    const damaged = structuredClone(patch);
    path.slice(0, -1).reduce((parent, key) => parent[key], damaged)[path.at(-1)] = value;
    try {
      readPatch(damaged);
    } catch (error) {
      expect(error.message).toContain(`damaged: /${path.join('/')}`);
      expect(() => checkPatch(damaged)).toThrow('damaged');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the command merges files, and names one that is wrong', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [first, second, wrong] = ['first', 'second', 'wrong'].map((name) => join(folder, `${name}.json`));
  writeFileSync(first, `\uFEFF${JSON.stringify(patchOf(), null, 2).replaceAll('\n', '\r\n')}`);
  writeFileSync(second, JSON.stringify(patchOf({ speedup: 3, gpu: software('mesa') })));
  writeFileSync(wrong, '{"format": }');
  await mergePatchesCommand([first, second], { out: first });
  await expect(mergePatchesCommand([second, wrong], { out: first })).rejects.toThrow(/wrong.json: .*line 1, column 12/);
  await expect(mergePatchesCommand([folder], { out: first })).rejects.toThrow('it is a folder');
  expect(speedups(checkPatch(JSON.parse(readFileSync(first, 'utf8'))))).toEqual([[2, 3]]);
});
