import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bufferBytes, writeContents } from '../../src/data/contents.js';
import { halfValues } from '../../src/data/half.js';
import { Magnitudes } from '../../src/runtime/comparison/magnitudes.js';
import { passes, ruleFor } from '../../src/runtime/comparison/rules.js';
import { pairElements } from '../../src/runtime/comparison/unordered/matching.js';
import { SortedTable } from '../../src/runtime/comparison/unordered/table.js';
import { ReuseKeys } from '../../src/tuner/trials/reuse.js';
import { range } from '../../src/util/collections.js';
import { Random } from '../../src/util/random.js';
import { jobFile } from '../support/jobs.js';
import { engineWith, planOf, refusal, SEEDED } from './jobs.js';

/** A job whose one buffer, `y`, is an array of structs with these members. */
function jobOf(members: string, y: object, changes = {}) {
  const source = `struct S { ${members} }
@group(0) @binding(0) var<storage, read_write> y: array<S>;
@compute @workgroup_size(1) fn main() { y[0] = y[1]; }`;
  return { buffers: { y }, engines: [engineWith({ source })], ...changes };
}

function bytesOf(contents): ArrayBuffer {
  const memory = new ArrayBuffer(bufferBytes(contents));
  writeContents(contents, memory);
  return memory;
}

const filled = (members: string, y: object) => bytesOf(planOf(jobOf(members, y)).dataset.y.contents);
const everyOther = (array, first: number) => [...array].filter((_, index) => index % 2 === first);

describe('fills of mixed structs', () => {
  test('draw whole numbers for integers, and the same floats as a plain array has', () => {
    const y = { type: 'f32', length: 6000, fill: { random: {} } };
    const [mixed, plain] = [filled('a: f32, b: u32', y), filled('a: f32, b: f32', y)];
    expect(everyOther(new Float32Array(mixed), 0)).toEqual(everyOther(new Float32Array(plain), 0));
    expect(new Set(everyOther(new Uint32Array(mixed), 1))).toEqual(new Set(range(101)));
    const signed = filled('a: i32, b: u32', { ...y, fill: { random: { min: -1.5, max: 1 } } });
    expect([0, 1].map((first) => new Set(everyOther(new Int32Array(signed), first)))).toEqual([
      new Set([-1, 0, 1]),
      new Set([0, 1]),
    ]);
  });

  test('keep numbers that were given as bits', () => {
    const words = filled('a: f32, b: u32', { type: 'u32', length: 4, fill: { values: [0x3fc00000, 7, 2, 0] } });
    expect([everyOther(new Float32Array(words), 0), new Uint32Array(words)[1]]).toEqual([[1.5, 2], 7]);
    const floats = filled('a: f32, b: u32', {
      type: 'f32',
      length: 4,
      fill: { values: [1, 3 * 2 ** -149, 1, 2 ** 32 - 1] },
    });
    expect(everyOther(new Uint32Array(floats), 1)).toEqual([3, 2 ** 32 - 1]);
  });

  test('give halves and words their own numbers in a buffer of halves', () => {
    const memory = filled('a: vec2<f16>, b: u32', { type: 'f16', length: 4, fill: { expression: 'i + 1' } });
    expect([...halfValues(new Uint16Array(memory, 0, 2)), new Uint32Array(memory)[1]]).toEqual([1, 2, 3]);
  });

  test('reach scratch memory', () => {
    const plan = planOf(jobOf('a: f32, b: i32', { type: 'f32', length: 4, scratch: true, fill: { constant: -2 } }));
    const memory = bytesOf(plan.engines[0].example.program.locals.y);
    expect([new Float32Array(memory)[2], new Int32Array(memory)[3]]).toEqual([-2, -2]);
  });

  test.each([
    ['a: f32, b: u32', { fill: { values: [0.5, 0.5] } }, '/buffers/y/fill/values/1'],
    ['a: u32, b: u32', { fill: { values: [0.5, 1] } }, '/buffers/y/fill/values/0'],
    ['a: i32, b: u32', { output: true, atol: 1 }, '/buffers/y/atol'],
    ['a: u32, b: u32', { unordered: true }, '/buffers/y/unordered'],
    ['a: u32, b: u32', { output: true, unordered: true, length: 2 ** 27 }, '/buffers/y/unordered'],
  ])('refuse, for %s, %j', (members, y, pointer) => {
    expect(refusal(() => planOf(jobOf(members, { type: 'u32', length: 2, ...y }))).pointer).toBe(pointer);
  });
});

test('type-mismatch is for the pairings that configs use', () => {
  const job = jobFile('checks/tunable-precision-bind');
  expect(planOf(job).warnings()).toEqual([]);
  const source = (job.engines[0].source as string[]).map((line) => line.replace('array<T>', 'array<f32>'));
  const warnings = planOf({ ...job, engines: [{ ...job.engines[0], source }] }).warnings();
  expect(warnings).toMatchObject([{ code: 'type-mismatch', message: expect.stringContaining('"a16"') }]);
});

test('a trial keeps the key that release 0.1.0 gave it, unless its data or its check is now another', () => {
  const keyOf = (members: string, y = {}) => {
    const plan = planOf(jobOf(members, { type: 'f32', length: 8, output: true, ...y }));
    const keys = new ReuseKeys(plan, { id: 'a', driver: 'b', timer: 'timestamp' } as never);
    return keys.ofTrial(plan.engines[0], plan.engines[0].example, undefined).slice(0, 12);
  };
  expect(keyOf('a: f32, b: f32')).toBe('78b48211c55f');
  expect(keyOf('a: f32, b: f32', { rtol: 0.5 })).toBe('9d409e210a75');
  expect(keyOf('a: f32, b: f32', { rtol: 1e-4 })).not.toBe('78b48211c55f');
  expect(keyOf('a: f32, b: f32', { unordered: true })).not.toBe('78b48211c55f');
  expect(keyOf('a: f32, b: u32')).not.toBe('5d116fdff31f');
});

describe('the floor of the default tolerance', () => {
  const limitsOf = (values: number[]) => {
    const magnitudes = new Magnitudes();
    for (const value of values) magnitudes.add(Math.fround(value));
    return magnitudes.limits('f32', true);
  };
  const signed = (count: number, size: number, random = new Random(1)) =>
    range(count).map(() => size * (random.next() + random.next() + random.next() - 1.5));

  test('is near a ten-thousandth of the median, for sums of any size', () => {
    const size = fc.constantFrom(1e-3, 1, 300, 1e6, 1e12);
    fc.assert(
      fc.property(fc.nat(), fc.integer({ min: 64, max: 2000 }), size, (seed, count, size) => {
        const share = limitsOf(signed(count, size, new Random(seed))).floor / (0.35 * size);
        expect(share).toBeGreaterThan(2e-5);
        expect(share).toBeLessThan(2e-4);
      }),
      SEEDED,
    );
  });

  test.each([
    ['values of one sign', range(4096).map((index) => 1000.5 * index)],
    ['whole numbers', range(4096).map((index) => 1000 * (index - 2048))],
  ])('is absent for %s', (_, values) => {
    expect(limitsOf(values).floor).toBe(0);
  });

  test('stays under small values, where one in a hundred is small', () => {
    expect(limitsOf([...signed(9900, 1e6), ...signed(100, 1)]).floor).toBeLessThan(0.01);
  });
});

describe('unordered elements', () => {
  const rules = [ruleFor('i32', {}), ...range(2).map(() => ruleFor('f32', { atol: 1, rtol: 0 }))];
  const tableOf = (rows: number[][]) => {
    const columns = rules.map((rule, first) => ({ rule, values: Float64Array.from(rows.flat()), first, step: 3 }));
    return new SortedTable(rows.length, columns);
  };
  const canPair = ([row, ...rest]: number[][], want: number[][]): boolean =>
    !row ||
    want.some(
      (other, index) =>
        rules.every((rule, column) => passes(rule, row[column], other[column])) &&
        canPair(rest, want.toSpliced(index, 1)),
    );

  test('are all paired just where trying every order finds a pairing', () => {
    const small = fc.integer({ min: -2, max: 2 });
    const nudge = fc.constantFrom(0, 0, 1, -1, 1, -1, 1, -1, 2);
    const element = fc.tuple(fc.constantFrom(-1, 3, 3, 3), small, small, nudge, nudge);
    const outcomes = new Set();
    fc.assert(
      fc.property(fc.array(element, { maxLength: 7 }), (elements) => {
        const want = elements.map(([id, x, y]) => [id, x, y]);
        const got = elements.map(([id, x, y, dx, dy]) => [id, x + dx, y + dy]).reverse();
        const left = pairElements(tableOf(got), tableOf(want));
        outcomes.add(left.got.length === 0);
        expect([left.got.length === 0, left.gaveUp]).toEqual([canPair(got, want), false]);
      }),
      { ...SEEDED, numRuns: 1000 },
    );
    expect(outcomes.size).toBe(2);
  });
});
