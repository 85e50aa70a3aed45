import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { npyData } from '../../src/data/npy-data.js';
import { readNpyHeader } from '../../src/data/npy-header.js';
import { type ElementType, SCALARS } from '../../src/data/scalars.js';
import { range } from '../../src/util/collections.js';
import { Random } from '../../src/util/random.js';
import { DTYPES, npyFile, npyHeader } from '../support/npy.js';
import { SEEDED } from './jobs.js';

const folder = mkdtempSync(join(tmpdir(), 'wgtune-npy-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(bytes: Buffer, type: ElementType, block?: number): Promise<number[]> {
  writeFileSync(join(folder, 'array'), bytes);
  const file = openSync(join(folder, 'array'), 'r');
  try {
    const chunks: Uint8Array[] = [];
    for await (const chunk of npyData(file, readNpyHeader(file, bytes.length), type, block)) chunks.push(chunk);
    const { view, bytes: each } = SCALARS[type];
    if (block) expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThanOrEqual(block * each);
    const { buffer, length } = Uint8Array.from(Buffer.concat(chunks));
    return Array.from(new view(buffer, 0, length / each));
  } finally {
    closeSync(file);
  }
}

const arrays = fc
  .record({
    dtype: fc.constantFrom(...DTYPES, 'c8', 'c16'),
    order: fc.constantFrom('<', '>'),
    shape: fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 4 }),
    isFortran: fc.boolean(),
    version: fc.constantFrom(1, 2, 3),
    seed: fc.nat(),
  })
  .map(({ dtype, order, shape, seed, ...options }) => {
    const random = new Random(seed);
    const count = shape.reduce((product, side) => product * side, dtype.startsWith('c') ? 2 : 1);
    const least = /^[bu]/.test(dtype) ? 0 : -100;
    const values = range(count).map(() => least + random.below(dtype === 'b1' ? 2 : 200));
    return { values, bytes: npyFile(order + dtype, shape, values, options) };
  });

test('any dtype, order and version gives its numbers in C order, in blocks of any size', () =>
  fc.assert(
    fc.asyncProperty(
      arrays,
      fc.constantFrom('f32', 'f16', 'i32', 'i16'),
      fc.integer({ min: 1, max: 300 }),
      async ({ values, bytes }, type, block) => {
        expect(await read(bytes, type, block)).toEqual(values);
      },
    ),
    { ...SEEDED, numRuns: 500 },
  ));

test('a file that is cut anywhere is refused as truncated', () =>
  fc.assert(
    fc.asyncProperty(arrays, fc.nat(), async ({ bytes }, cut) => {
      await expect(read(bytes.subarray(0, cut % bytes.length), 'f32')).rejects.toThrow(/truncated/);
    }),
    SEEDED,
  ));

test.each([[[3000, 50]], [[2, 75_000]]])('a Fortran array of shape %j spans many reads', async (shape) => {
  const values = range(150_000);
  expect(await read(npyFile('<f8', shape, values, { isFortran: true }), 'u32', 70_000)).toEqual(values);
});

test('a unorm texture takes integers as codes, and floats as fractions', async () => {
  expect(await read(npyFile('<i8', [2], [1, 255]), 'unorm8')).toEqual([1, 255]);
  expect(await read(npyFile('<f4', [2], [1, 0.2]), 'unorm8')).toEqual([255, 51]);
});

test('NaN and infinities carry over', async () => {
  const values = [Number.NaN, Number.NEGATIVE_INFINITY, 65_504];
  expect(await read(npyFile('<f8', [3], values), 'f16')).toEqual(values);
});

const headed = (descr: string) => npyHeader(`{'descr': ${descr}, 'fortran_order': False, 'shape': (1,), }`);

test.each<[RegExp, Buffer, ElementType?]>([
  [/element 1 is 2147483648, which does not fit i32/, npyFile('<i8', [2], [0, 2 ** 31]), 'i32'],
  [/element 0 is -1,/, npyFile('<i4', [1], [-1]), 'u32'],
  [/element 0 is 0.5,/, npyFile('<f4', [1], [0.5]), 'u32'],
  [/does not fit f32/, npyFile('<f8', [1], [1e39])],
  [/does not fit f16/, npyFile('<f4', [1], [65_520]), 'f16'],
  [/pickled/, headed("'|O'")],
  [/structured/, headed("[('a', '<f4')]")],
  [/dtype "<U3"/, headed("'<U3'")],
  [/header lacks/, npyHeader('{}')],
  [/version is 4/, npyHeader('{}', 4)],
  [/empty/, npyFile('<f4', [0, 3], [])],
  [/4 bytes after/, npyFile('<f4', [1], [1, 2])],
  [/npz/, Buffer.from('PK\x03\x04 and so on')],
  [/raw bytes/, Buffer.alloc(64)],
])('refuses with %s', (message, bytes, type = 'f32') => expect(read(bytes, type)).rejects.toThrow(message));
