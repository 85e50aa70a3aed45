import { describe, expect, test } from 'vitest';
import { packValue } from '../../src/plan/buffers/pack-value.js';
import { ReflectionError } from '../../src/wgsl/reflect/error.js';
import { layoutOf } from '../../src/wgsl/reflect/layout.js';
import { parseLeniently } from '../../src/wgsl/syntax/parse.js';
import { refusal } from './jobs.js';

function layout(type, declarations = '') {
  const module = parseLeniently(`${declarations} var<storage> v: ${type};`);
  return layoutOf(module, module.declarations.get('v'));
}

describe('layout', () => {
  test.each([
    ['f16', 2, 2],
    ['atomic<u32>', 4, 4],
    ['vec2<i32>', 8, 8],
    ['vec3f', 16, 12],
    ['vec4u', 16, 16],
    ['vec3h', 8, 6],
    ['mat2x2f', 8, 16],
    ['mat3x2<f32>', 8, 24],
    ['mat2x3f', 16, 32],
    ['mat3x3f', 16, 48],
    ['mat4x3h', 8, 32],
    ['array<f32, 8>', 4, 32],
    ['array<vec3<f32>, 8,>', 16, 128],
    ['array<array<f16, 3>, 2>', 2, 12],
  ])('%s has align %d and size %d', (type, align, size) => {
    expect(layout(type)).toMatchObject({ align, size });
  });

  // The WGSL specification's two examples of structure layout: implicit, then with @size and @align.
  test.each([
    ['', '', 24, [0, 16, 28, 32, 40, 64, 80, 152], 160],
    ['@size(16)', '@align(16)', 32, [0, 16, 28, 32, 48, 80, 96, 192], 208],
  ])('nested structs with %j and %j', (sized, aligned, stride, offsets, size) => {
    const source = `
      struct A { u: f32, v: f32, w: vec2<f32>, ${sized} x: f32 }
      struct B { a: vec2<f32>, b: vec3<f32>, c: f32, d: f32, ${aligned} e: A, f: vec3<f32>, g: array<A, 3>, h: i32, };`;
    const outer = layout('B', source);
    expect(outer).toMatchObject({ align: 16, size });
    expect(outer.members.map(({ offset }) => offset)).toEqual(offsets);
    expect(outer.members[6].layout).toMatchObject({ align: 8, stride, size: 3 * stride });
  });

  test('a const that is a float divides as one, even where it is whole', () => {
    const declarations = 'const A = 2.0; const B: f32 = 2;';
    expect(layout('array<f32, u32(1 / A * 4 + 1 / B * 6)>', declarations).count).toBe(5);
  });

  test.each([
    ['0x10u', 16],
    ['N * 2 + 1', 15],
    ['u32(N) / 2', 3],
    ['u32(N / 2.0 * 4)', 14],
    ['u32(1e1 / 4 * 2.)', 5],
    ['u32(7.5) / 2 * 4', 12],
    ['0x1e / 4 * 2', 14],
    ['max(N, 9) % 5', 4],
    ['1 << 2', 4],
    ['(N >> 1)', 3],
    ['N - -1', 8],
    ['((N + 3) & ~3)', 8],
    ['select(2, 4, true)', 4],
    ['select(2, 4, OFF)', 2],
    ['select(countOneBits(3u), 4, true)', 4],
    ['select(2, 4, !OFF && N == 7)', 4],
    ['select(2, 4, (N > 7))', 2],
  ])('an array of %s has %d elements, and the next member follows it', (count, expected) => {
    const source = `const N = 7; const OFF = false; alias T = f32; struct S { a: array<T, ${count}>, b: u32 }`;
    expect(layout('S', source).members.map(({ offset }) => offset)).toEqual([0, 4 * expected]);
  });

  test.each([
    ['bool', ''],
    ['Missing', ''],
    ['S', 'struct S { inner: S }'],
    ['A', 'alias A = A;'],
    ['array<f32, N>', 'const N = N + 1;'],
    ['array<f32, -1>', ''],
    ['array<f32, 0>', ''],
    ['S', 'struct S { a: f32, @align(5) b: f32 }'],
    ['S', 'struct S {}'],
    ['vec2<S>', 'struct S { a: f32 }'],
    ['array<f32, (missing & 3)>', ''],
    ['array<f32, select(1, 2, missing == 1)>', ''],
  ])('%s cannot be laid out after %j', (type, source) => {
    expect(() => layout(type, source)).toThrow(ReflectionError);
  });
});

describe('packing', () => {
  const STRUCTS = `
    struct P { n: u32, v: vec3u, last: i32 }
    struct Padded { a: u32, _gap: u32, pad0: u32, b: u32 }
    struct Tail { n: u32, items: array<vec2u> }`;
  const ONE = 0x3f800000;
  const pack = (type, value) => packValue(value, layout(type, STRUCTS), '', Number);

  test.each([
    ['f32', 1, [ONE]],
    ['f16', 1, [0x3c00]],
    ['vec3h', [1, 2, 1], [0x40003c00, 0x3c00]],
    ['P', { last: -1, v: [2, 3, 4], n: 1 }, [1, 0, 0, 0, 2, 3, 4, 0xffffffff]],
    ['Padded', { a: 1, b: 2 }, [1, 0, 0, 2]],
    [
      'Tail',
      {
        n: 9,
        items: [
          [1, 2],
          [3, 4],
        ],
      },
      [9, 0, 1, 2, 3, 4],
    ],
    [
      'mat2x3f',
      [
        [1, 0, 0],
        [0, 1, 1],
      ],
      [ONE, 0, 0, 0, 0, ONE, ONE, 0],
    ],
    ['mat2x3f', [1, 0, 0, 0, 1, 1], [ONE, 0, 0, 0, 0, ONE, ONE, 0]],
  ])('%s from %j', (type, value, words) => {
    const { length, source } = pack(type, value);
    const bytes = Uint8Array.from(Buffer.from(source.base64, 'base64'));
    expect([length, [...new Uint32Array(bytes.buffer)]]).toEqual([words.length, words]);
  });

  test.each([
    ['u32', -1, '', 'does not fit'],
    ['u32', null, '', 'Give a number'],
    ['vec2u', [1], '', '2 elements'],
    ['array<u32>', [], '', 'one or more'],
    ['P', [1], '', 'Give an object with n, v, last'],
    ['P', { n: 1, v: [1, 2, 3] }, '/last', 'missing'],
    ['P', { n: 1, v: [1, 2.5, 3], last: 1 }, '/v/1', 'does not fit'],
    ['P', { lsat: 1 }, '/lsat', 'Did you mean "last"?'],
  ])('%s from %j is refused at %j', (type, value, pointer, message) => {
    expect(refusal(() => pack(type, value))).toEqual({ pointer, message: expect.stringContaining(message) });
  });
});
