import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Float16Array } from '@petamoriken/float16';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { bufferBytes, dataBytes, writeContents } from '../../src/data/contents.js';
import { halfBits, halfValues } from '../../src/data/half.js';
import { SCALARS, scalarFromBits } from '../../src/data/scalars.js';
import { readBlobFile } from '../../src/hosts/node/dawn/blob-files.js';
import { Random } from '../../src/util/random.js';
import { planOf, refusal } from './jobs.js';

const BLOB = 'a'.repeat(64);

function filled(type, length, fill, { name = 'x', blobs } = {}) {
  const job = { problem: { N: 3, i: 99 }, buffers: { [name]: { type, length, fill } } };
  const { contents } = planOf(job, { blobs }).dataset[name];
  const memory = new ArrayBuffer(bufferBytes(contents));
  // A runner gets the contents as plain data.
  if (contents.source.kind === 'blob')
    readBlobFile(blobs.get(contents.source.id).path, new Uint8Array(memory, 0, dataBytes(contents)));
  else writeContents(JSON.parse(JSON.stringify(contents)), memory);
  return [...new SCALARS[type].view(memory, 0, contents.length)];
}

test.each([
  ['f32', undefined, [0, 0, 0]],
  ['i32', { constant: '-N' }, [-3, -3, -3]],
  ['f32', { constant: 'NaN' }, [Number.NaN, Number.NaN, Number.NaN]],
  ['u32', { expression: 'i * N + 1' }, [1, 4, 7]],
  ['u32', { expression: 'i > 0' }, [0, 1, 1]],
  ['f16', { expression: '2048 + i' }, [2048, 2048, 2050]],
  ['f32', { values: [0.1, 'NaN', '-Infinity'] }, [Math.fround(0.1), Number.NaN, -Infinity]],
  ['u32', { values: [0, 1, 2 ** 32 - 1] }, [0, 1, 2 ** 32 - 1]],
  ['u32', { base64: 'AQAAAAAB\nAAAAAAEA\n' }, [1, 256, 65_536]],
  ['f16', { base64: 'ADwAQADC' }, [1, 2, -3]],
  ['f16', { base64: 'ADwAQADCAAA=' }, [1, 2, -3]],
])('%s filled with %j', (type, fill, expected) => {
  expect(filled(type, 'N', fill)).toEqual(expected);
});

// Stored jobs name their data by seed. If these change, their results no longer describe the same inputs.
test.each([
  ['u32', { min: 0, max: 2 ** 32 - 1, seed: 1 }, [3130960790, 715250058, 1605729415, 4093206691]],
  ['i32', { min: -50, max: 50, seed: 2 ** 32 + 1 }, [22, 41, -48, 45]],
  [
    'f32',
    { min: -1, max: 1, seed: 1 },
    [0.45796722173690796, -0.6669357419013977, -0.2522739768028259, 0.9060478806495667],
  ],
  ['f16', { seed: 0 }, [0.82470703125, 0.307861328125, 0.4814453125, 0.29931640625]],
  ['u32', {}, [100, 10, 97, 100]],
])('random %s with %j never changes', (type, random, expected) => {
  expect(filled(type, 4, { random })).toEqual(expected);
});

test('random integers reach both ends, and nothing else', () => {
  expect(new Set(filled('i32', 200, { random: { min: -1, max: 1 } }))).toEqual(new Set([-1, 0, 1]));
});

test('two unseeded buffers differ, and two with one seed do not', () => {
  const pair = (random) => ['x', 'y'].map((name) => String(filled('f32', 4, { random }, { name })));
  expect([new Set(pair({})).size, new Set(pair({ seed: 1 })).size]).toEqual([2, 1]);
});

test('a blob is read from its file, and a cut file is an error', () => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-fill-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, BLOB);
  const read = () => filled('i32', 2, { blob: BLOB }, { blobs: new Map([[BLOB, { path, bytes: 8 }]]) });
  writeFileSync(path, Int32Array.of(7, -8));
  expect(read()).toEqual([7, -8]);
  writeFileSync(path, Int32Array.of(7));
  expect(read).toThrow('ends after 4 of its 8 bytes');
});

test.each([
  [{ constant: -1 }, '/constant', 'does not fit u32'],
  [{ constant: 2 ** 32 }, '/constant', 'does not fit u32'],
  [{ expression: 'i / 2' }, '/expression', 'at i = 1, 0.5 does not fit'],
  [{ values: [1, 'NaN', 3] }, '/values/1', 'does not fit u32'],
  [{ values: [1] }, '/values', 'length is 3'],
  [{ random: { min: 5, max: 4 } }, '/random/max', 'under min'],
  [{ random: { min: -1 } }, '/random/min', 'does not fit u32'],
  [{ base64: 'AAAA' }, '/base64', 'has 3 bytes'],
  [{ base64: 'AAAA!AAAAAAAAAAAA' }, '/base64', 'not base64'],
  [{ blob: BLOB }, '/blob', 'no blob'],
  [{ constant: 1, values: [1, 1, 1] }, '', 'exactly one'],
])('%j is refused at %j', (fill, place, message) => {
  const expected = { pointer: `/buffers/x/fill${place}`, message: expect.stringContaining(message) };
  expect(refusal(() => filled('u32', 3, fill))).toEqual(expected);
});

test.each([0, -1, 'N / 2', 'NaN'])('a length of %s is refused', (length) => {
  expect(refusal(() => filled('u32', length)).pointer).toBe('/buffers/x/length');
});

test.each([
  ['i32', 0xffffffff, -1],
  ['f32', 0x3fc00000, 1.5],
  ['f32', 0x7fc00000, 'NaN'],
  ['f16', 0xfc00, '-Infinity'],
])('%s bits %d are reported as %j', (type, bits, scalar) => {
  expect(scalarFromBits(type, bits)).toBe(scalar);
});

test('the quick f16 conversions agree with Float16Array', () => {
  const agrees = (value) => {
    const [half] = halfValues(Uint16Array.of(halfBits(value)));
    // Halfway between two subnormals, either neighbour will do.
    return Math.abs(value) < 2 ** -14 ? Math.abs(half - value) <= 2 ** -25 : half === Float16Array.of(value)[0];
  };
  const values = fc.oneof(
    fc.float({ noNaN: true }),
    fc.integer({ min: -70_000, max: 70_000 }),
    fc.float({ min: -1, max: 1, noNaN: true }),
  );
  fc.assert(fc.property(values, agrees), { seed: 1, numRuns: 5000 });
});

test('draws in bulk are those of one at a time', () => {
  const [bulk, single] = [new Random(7), new Random(7)];
  const draws = new Float64Array(1000);
  for (let block = 0; block < 3; block++) {
    bulk.fill(draws);
    expect([...draws]).toEqual(Array.from(draws, () => single.next()));
  }
});

test('base64 in either alphabet, padded or not, gives back its bytes', () => {
  const agrees = (words: Uint32Array, alphabet: 'base64' | 'base64url') => {
    const base64 = Buffer.from(words.buffer).toString(alphabet).replace(/.{7}/g, '$& ');
    expect(filled('u32', words.length, { base64: base64.replace(/= =/, '==') })).toEqual([...words]);
  };
  const alphabets = fc.constantFrom('base64' as const, 'base64url' as const);
  fc.assert(fc.property(fc.uint32Array({ minLength: 1 }), alphabets, agrees), { seed: 1 });
});
