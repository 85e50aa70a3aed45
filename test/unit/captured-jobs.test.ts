import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KernelNames } from '../../src/capture/jobs/names.js';
import { Shader } from '../../src/capture/jobs/shader.js';
import { unpackValue } from '../../src/capture/jobs/values.js';
import { workgroupsFor } from '../../src/capture/jobs/workgroups.js';
import { searchSeconds } from '../../src/optimize/budget.js';
import { packValue } from '../../src/plan/buffers/pack-value.js';
import { DEFAULT_LIMITS } from '../../src/spec/job/target-spec.js';
import { layoutOf } from '../../src/wgsl/reflect/layout.js';
import { parse } from '../../src/wgsl/syntax/parse.js';

const ID = '@builtin(global_invocation_id) id: vec3u';

function workgroups(parameters: string, body: string, grid = [3, 1, 1], header = '') {
  const source = `@group(0) @binding(0) var<storage, read_write> y: array<u32>; ${header}
    override SIZE = 8u; @compute @workgroup_size(SIZE) fn main(${parameters}) { ${body} }`;
  return workgroupsFor(new Shader({ source, entryPoint: 'main', constants: { SIZE: 64 } }), grid, DEFAULT_LIMITS);
}

test('without a guard, only sizes that run the same invocations are tried', () => {
  expect(workgroups(ID, 'y[id.x] = 1;').engine.parameters).toEqual({ WG_X: [32, 64] });
  expect(workgroups(ID, 'if (id.x < 150) { y[id.x] = 1; }')).toMatchObject({
    problem: { THREADS_X: 192 },
    engine: { parameters: { WG_X: [32, 64, 128, 256] }, default: { WG_X: 64 } },
    counts: ['ceil(THREADS_X / WG_X)'],
  });
});

test('a built-in that is only copied, or multiplied by an id that is 0, does not fix the shape', () => {
  const copied = [`${ID}, @builtin(local_invocation_index) l: u32`, 'lane = l; let unused = lane; y[id.x] = 1;'];
  expect(workgroups(...copied, [3, 1, 1], 'var<private> lane: u32;').reliance).toBeUndefined();
  const flattened = [`${ID}, @builtin(num_workgroups) count: vec3u`, 'y[id.x + id.y * (64 * count.x)] = 1;'];
  expect(workgroups(...flattened).reliance).toBeUndefined();
  expect(workgroups(...flattened, [3, 2, 1]).reliance).toBe('uses num_workgroups');
  expect(workgroups(ID, 'storageBarrier(); y[id.x] = 1;').reliance).toBe('calls storageBarrier');
});

test("a job's names keep clear of the source's", () => {
  expect(Object.keys(workgroups(ID, 'y[id.x] = WG_X;', [3, 1, 1], 'const WG_X = 2;').engine.parameters)).toEqual([
    'WG_X_',
  ]);
});

test('a value that is unpacked packs to the same bytes', () => {
  const module = parse(
    'struct S { a: vec3f, b: i32, c: mat2x2f, d: u32, e: f16, f: f16, g: vec2f } var<uniform> s: S;',
  );
  const layout = layoutOf(module, module.declarations.get('s'));
  const word = fc.oneof(fc.integer({ min: 0, max: 2 ** 32 - 1 }), fc.constantFrom(0x80000000, 0x7f800000, 1));
  const property = fc.property(fc.array(word, { minLength: 12, maxLength: 12 }), (words) => {
    const bytes = new Uint8Array(Uint32Array.from(words).buffer);
    const value = unpackValue(bytes, layout);
    fc.pre(value !== undefined);
    const { source } = packValue(JSON.parse(JSON.stringify(value)), layout, '', Number);
    expect(source.base64).toBe(Buffer.from(bytes).toString('base64'));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('names are safe as files, and differ in any letter case', () => {
  const names = new KernelNames();
  const labels = ['Blur', 'blur', 'blur-2', '../../etc', 'NUL', '', '\u001b[2J'];
  expect(labels.map((label) => names.next({ label, entryPoint: 'main' }))).toEqual([
    'Blur',
    'blur-2',
    'blur-2-2',
    'etc',
    'NUL-kernel',
    'main',
    '2J',
  ]);
});

test('optimize divides the time that is left by the shares of the kernels that are left', () => {
  expect([searchSeconds([0.6, 0.2], 80), searchSeconds([0.2], 40), searchSeconds([0.2], 0.5)]).toEqual([
    expect.closeTo(45),
    30,
    undefined,
  ]);
});
