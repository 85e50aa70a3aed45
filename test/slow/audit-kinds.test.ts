import { describe, expect, test } from 'vitest';
import { alone, auditWarnings, type Shape } from '../support/audited.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const TILE = { header: 'var<workgroup> t: array<u32, 16>;' };
const BINS = { header: 'var<workgroup> h: array<atomic<u32>, 16>;' };
const IMAGE = { texture: { format: 'r32uint', size: [4, 4] } } as const;
const SAMPLED = {
  header: '@group(0) @binding(2) var image: texture_2d<u32>;',
  buffers: { image: { ...IMAGE, fill: { constant: 0 } } },
};
const STORED = {
  header: '@group(0) @binding(2) var image: texture_storage_2d<r32uint, write>;',
  buffers: { image: { ...IMAGE, output: true } },
};
const HIGH_BITS = {
  header: '@group(0) @binding(2) var<storage> h: array<u32>;',
  buffers: { h: { type: 'u32', length: 16, fill: { expression: '65536 * (i + 1)' } } },
} as const;
const GUARDED = { header: 'fn put(p: ptr<storage, u32, read_write>, isIn: bool, v: u32) { if (isIn) { *p = v; } }' };
const COUNTER = {
  header: '@group(0) @binding(2) var<storage, read_write> n: array<atomic<u32>>;',
  buffers: { n: { type: 'u32', length: 2, scratch: true, fill: { constant: 0 } } },
} as const;

async function warningsOf(body: string, shape?: Shape): Promise<string[]> {
  const { job, trials } = await service.run(alone(body, shape));
  expect(job.status, trials[0]?.error?.message).toBe('succeeded');
  return auditWarnings(job);
}

describe('is warned of', () => {
  test.each<[string, string, RegExp, Shape?]>([
    ['a negative index', 'y[i] = 1u + x[i32(i) - 1];', /reads "x" at index -1, but its length is 16/],
    [
      'the read that counts, not the one before it',
      'let a = x[i + 99u];\ny[i] = 1u + select(a, x[i + 1u], i < 99u);',
      /Line 6 reads "x" at index 16/,
    ],
    ['a read that a maximum hides', 'y[i] = max(x[i], x[i + 1u]);', /reads "x"/],
    ['a read that matters only where it is clamped', 'y[i] = 1u + u32(x[i] != x[i + 1u]);', /reads "x"/],
    ['a read whose high bits matter', 'y[i] = 1u + (h[i + 1u] >> 16u);', /reads "h"/, HIGH_BITS],
    [
      'a read through a pointer that is passed',
      'y[i] = 1u + load(&x[i + 1u]);',
      /Line 5 points into "x" at index 16/,
      { header: 'fn load(p: ptr<storage, u32>) -> u32 { return *p; }' },
    ],
    ['a uniform load', 't[l] = l + 1u; y[i] = workgroupUniformLoad(&t[x[5]]);', /points into "t" at index 16/, TILE],
    [
      'a write through a pointer that is passed',
      'y[i] = 1u; put(&y[i + 16u]);',
      /writes "y" at index 16/,
      { header: 'fn put(p: ptr<storage, u32, read_write>) { *p = 1u; }' },
    ],
    ['a write that a wrong guard lets through', 'put(&y[i + 1u], i < 16u, i + 1u);', /points into "y"/, GUARDED],
    ['a pointer that hides its variable', 'let y = &y[i + 1u]; *y = 1u;', /writes "y" at index 16/],
    [
      'a shader with its own dot, max and min',
      'let min = 1u; y[i + min] = max(dot) + textureLoad(image, vec2u(), i / 16u).x;',
      /writes "y" at index 16/,
      { ...SAMPLED, header: `${SAMPLED.header} const dot = 1u; fn max(a: u32) -> u32 { return a; }` },
    ],
    [
      'a write past workgroup memory',
      't[l + 1u] = 1u; y[i] = 1u;',
      /writes "t" at index 16, but its length is 16/,
      TILE,
    ],
    [
      'a write past a local array',
      'var a: array<u32, 4>; for (var k = 0u; k <= 4u; k++) { a[k] = i; } y[i] = a[0] + 1u;',
      /writes "a" at index 4/,
    ],
    ['a write through a pointer', 'let p = &y[i + 1u]; *p = 1u;', /writes "y" at index 16/],
    ['a write in a helper', 'put(i + 1u);', /Line 3 writes "y"/, { header: 'fn put(at: u32) { y[at] = 1u; }' }],
    [
      'a write through a parameter',
      'var a: array<u32, 4>; put(&a, l); y[i] = 1u;',
      /writes "p" at index 4/,
      { header: 'fn put(p: ptr<function, array<u32, 4>>, k: u32) { (*p)[k] = 1u; }' },
    ],
    ['an atomic past the end', 'atomicAdd(&n[i % 3u], 1u); y[i] = 1u;', /writes "n" at index 2/, COUNTER],
    ['an append past the end', 'y[atomicAdd(&n[0], 1u) + 1u] = 1u;', /writes "y" at index 16/, COUNTER],
    [
      'a store past a texture',
      'textureStore(image, vec2u(i % 4u, i / 4u), vec4u(1u)); textureStore(image, vec2u(4u, l), vec4u(1u)); y[i] = 1u;',
      /writes "image" at x = 4, where its size is 4/,
      STORED,
    ],
    [
      'a load past a texture',
      'y[i] = 1u + textureLoad(image, vec2i(0, i32(i)), 0).x;',
      /reads "image" at y = 4/,
      SAMPLED,
    ],
  ])('out-of-bounds: %s', async (_, body, message, shape) => {
    const warnings = await warningsOf(body, shape);
    expect(warnings).toEqual([expect.stringMatching(/^out-of-bounds/)]);
    expect(warnings[0]).toMatch(message);
  });

  // Neighbours run in step on most devices, so each of these gives the same result in every plain run.
  test.each<[string, string, Shape?]>([
    ['no barrier before a read', 't[l] = x[i]; y[i] = t[l ^ 1u];', TILE],
    ['no barrier before the next write', 't[l] = x[i]; workgroupBarrier(); y[i] = t[l ^ 1u]; t[l] = 0u;', TILE],
    ['two writers of different values', 't[l / 2u] = x[i]; workgroupBarrier(); y[i] = t[l / 2u];', TILE],
    ['a plain sum in workgroup memory', 't[l / 2u] += x[i]; workgroupBarrier(); y[i] = t[l / 2u];', TILE],
    [
      'a member of a vector',
      'v[l].y = f32(x[i]); y[i] = u32(v[l ^ 1u].y);',
      { header: 'var<workgroup> v: array<vec2f, 16>;' },
    ],
    ['no barrier between atomic sums and their load', 'atomicAdd(&h[l ^ 1u], x[i]); y[i] = atomicLoad(&h[l]);', BINS],
    ['no barrier after a flag that two set', 'if (l == 1u || l == 3u) { t[0] = 1u; } y[i] = t[0];', TILE],
    ['no barrier after a tile that is loaded twice', 't[l % 8u] = x[l % 8u]; y[i] = t[(l + 1u) % 8u];', TILE],
    [
      'no barrier between clearing atomics and adding to them',
      'atomicStore(&h[l], 0u); atomicAdd(&h[l / 4u], 1u); workgroupBarrier(); y[i] = atomicLoad(&h[i]);',
      BINS,
    ],
    [
      'two writers of one texel',
      'textureStore(image, vec2u(i % 4u, i / 4u), vec4u(1u)); textureStore(image, vec2u(), vec4u(i)); y[i] = 1u;',
      STORED,
    ],
    [
      'a texture in place',
      'let at = vec2u(i % 4u, i / 4u); textureStore(image, at, textureLoad(image, at ^ vec2u(1u)) + i); y[i] = 1u;',
      {
        header: STORED.header.replace('write', 'read_write'),
        buffers: { image: { ...IMAGE, fill: { constant: 0 }, output: true } },
      },
    ],
    ['a storage buffer in place', 'y[i] = x[i]; y[i] += y[i ^ 1u];'],
  ])('unstable: %s', async (_, body, shape) => {
    expect(await warningsOf(body, shape)).toEqual([
      expect.stringMatching(/^unstable: .*Line 5 races with another invocation/),
    ]);
  });

  test.each<[string, string, RegExp, Shape]>([
    [
      'scratch',
      'y[i] = 1u + atomicAdd(&n[0], 0u);',
      /only where "n" start/,
      { ...COUNTER, buffers: { n: { type: 'u32', length: 2, scratch: true } } },
    ],
    [
      'a maximum above any small leftover',
      'atomicMax(&n[0], 7000u + i); y[i] = 1u;',
      /only where "n" start/,
      { ...COUNTER, buffers: { n: { type: 'u32', length: 1, output: true } } },
    ],
    [
      'a minimum below any positive leftover',
      'atomicMin(&n[0], -1 - i32(i)); y[i] = 1u;',
      /only where "n" start/,
      { header: COUNTER.header.replace('u32', 'i32'), buffers: { n: { type: 'i32', length: 1, output: true } } },
    ],
    [
      'a texture',
      'if (i < 15u) { textureStore(image, vec2u(i % 4u, i / 4u), vec4u(1u)); } y[i] = 1u;',
      /only where "image" start/,
      STORED,
    ],
  ])('needs-zeroed: %s', async (_, body, message, shape) => {
    expect(await warningsOf(body, shape)).toEqual([expect.stringMatching(message)]);
  });
});

test.each<[string, string, Shape?]>([
  ['a read past the end that is thrown away', 'y[i] = select(1u, x[i + 1u], i < 15u);'],
  ['a read past the end times zero', 'y[i] = 1u + u32(f32(x[i + 1u]) * f32(i < 15u));'],
  [
    'a read past the end whose power is multiplied by zero',
    'f[i] = exp(f32(x[i + 1u])) * f32(i < 15u); y[i] = 1u;',
    {
      header: '@group(0) @binding(2) var<storage, read_write> f: array<f32>;',
      buffers: { f: { type: 'f32', length: 16, output: true } },
    },
  ],
  ['a pointer past the end that a helper leaves unused', 'put(&y[i + 1u], i < 15u, i + 1u);', GUARDED],
  ['a pointer whose variable is hidden later', 'let p = &y[i]; { let y = 2u; *p = y; }'],
  ['texels that each have one writer', 'textureStore(image, vec2u(i % 4u, i / 4u), vec4u(i)); y[i] = 1u;', STORED],
  ['an address past the end that is not used', 'let p = &y[i + 1u]; if (i < 15u) { *p = 2u; }'],
  [
    'a barrier between a write and a read',
    't[l] = x[i]; workgroupBarrier(); y[i] = t[15u - l];',
    { ...TILE, workgroups: 6 },
  ],
  [
    'a barrier in a loop whose count is read from a buffer',
    'for (var k = 0u; k < x[x[0]]; k++) { t[l] = k + l; workgroupBarrier(); y[i] += t[15u - l]; workgroupBarrier(); }',
    TILE,
  ],
  [
    'a uniform load as the barrier',
    't[l] = x[i]; let first = workgroupUniformLoad(&t[0]); y[i] = first + t[15u - l];',
    TILE,
  ],
  [
    'atomic sums between barriers',
    'atomicStore(&h[l], 1u); workgroupBarrier(); atomicAdd(&h[l / 3u], x[i]); workgroupBarrier(); y[i] = atomicLoad(&h[l]);',
    { ...BINS, workgroups: 2 },
  ],
  ['a load after its own atomic', 'atomicOr(&h[0], 1u << l); y[i] = (atomicLoad(&h[0]) >> l) & 1u;', BINS],
  ['writes of one value', 't[0] = 7u; y[0] = t[0];', { ...TILE, workgroups: 3 }],
  [
    'a race on a value that is thrown away',
    't[l] = x[i]; let other = t[l ^ 1u]; y[i] = select(other, t[l], x[i] > 0u);',
    TILE,
  ],
  [
    'atomics, and a flag that is tested and set',
    'atomicAdd(&n[0], 1u); if (atomicLoad(&n[1]) == 0u) { atomicStore(&n[1], 1u); } y[i] = 1u;',
    { ...COUNTER, workgroups: 3 },
  ],
  ['a flag that each sets where it finds it unset', 'if (x[i] > 10u && y[0] == 0u) { y[0] = 1u; }', { workgroups: 3 }],
  [
    'slots that an atomic hands out',
    'let at = atomicAdd(&n[0], 1u); y[at] = i; y[at] = y[at] - i + at + 1u;',
    { ...COUNTER, workgroups: 3 },
  ],
  [
    'structs and matrices in workgroup memory',
    's[l] = S(mat2x2f(f32(l), 0, 0, 1), true); workgroupBarrier(); let o = s[15u - l]; y[i] = u32(o.m[l % 2u].x) + u32(o.b);',
    { header: 'struct S { m: mat2x2f, b: bool } var<workgroup> s: array<S, 16>;' },
  ],
  [
    'a table of constants',
    'y[i] = u32(W[x[i] % 3u]) + array(1u, 2u)[x[i] / 99u];',
    { header: 'const W = array(1.5, 2.5, 3.5);' },
  ],
])('is not warned of: %s', async (_, body, shape) => {
  expect(await warningsOf(body, shape)).toEqual([]);
});

test('a copy that is too large to watch makes the audit a sample', async () => {
  const isSampled = async (length) => {
    const header = `var<workgroup> t: array<u32, ${length}>;`;
    const { job } = await service.run(alone('t[l] = 1u; workgroupBarrier(); let all = t; y[i] = all[l];', { header }));
    return job.best?.audit?.sampled;
  };
  expect([await isSampled(16), await isSampled(65)]).toEqual([false, true]);
});
