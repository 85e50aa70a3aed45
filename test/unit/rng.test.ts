import { describe, expect, test } from 'vitest';
import { InvalidJob } from '../../src/spec/invalid.js';
import { range, sum } from '../../src/util/collections.js';
import { GENERATOR_NAMES, GENERATORS, type Variate } from '../../src/workloads/rng/catalogue.js';
import type { Output, RngFields } from '../../src/workloads/rng/fields.js';
import { fitTest } from '../../src/workloads/rng/fit.js';
import { expectedOf, rngOutput } from '../../src/workloads/rng/host-functions.js';
import { allowedShapes, type Part } from '../../src/workloads/rng/part.js';
import { aliasTable, MAX_TABLE_LAMBDA, poissonMasses, poissonWords } from '../../src/workloads/rng/poisson.js';
import { rng } from '../../src/workloads/rng/workload.js';
import type { Expansion } from '../../src/workloads/workload.js';

const MIB = 2 ** 20;

const partsOf = (fields: RngFields): Part[] => (rng.expand(fields, undefined as never) as Expansion).parts as Part[];
const namesOf = (fields: RngFields): string[] => partsOf(fields).map(({ name }) => name);

function output(changes: Partial<Output> = {}): Output {
  const variate = { generator: 'xorwow', type: 'u32', distribution: 'uniform', lambda: 0 } as const;
  return { ...variate, seed: 'default', bytes: 4096, offset: 0, threads: 256, blocks: 2, ...changes };
}

const prepare = (values: Output) => rngOutput.prepare(values, { words: Math.ceil(values.bytes / 4) } as never);

describe('the matrix', () => {
  test("has rocRAND's 3,168 benchmarks", () => {
    const benchmarks = partsOf({}).map(({ name, cases = [], engines: [engine] }) => {
      const grid = { ...engine?.parameters, minGridSize: 32_768 };
      return cases.length * allowedShapes(name as never, grid as never).length;
    });
    expect(sum(benchmarks)).toBe(3168);
  });

  test('leaves out what a generator lacks', () => {
    expect(namesOf({ types: ['u64'] })).toEqual(['threefry2x64_20', 'threefry4x64_20']);
    expect(namesOf({ offset: 1 })).toEqual(GENERATOR_NAMES.filter((name) => !name.startsWith('mt')));
    expect(namesOf({ threads: [128], generators: ['mtgp32', 'xorwow', 'xorwow'] })).toEqual(['xorwow']);
    expect(partsOf({ types: ['u8', 'u32'], distributions: ['poisson'], lambdas: [1, 2.5] })[0]?.cases).toEqual(
      [1, 2.5].map((LAMBDA) => ({ TYPE: 'u32', DISTRIBUTION: 'poisson', LAMBDA })),
    );
  });

  test("has rocRAND's shape as the default only where it is allowed", () => {
    const defaults = partsOf({ generators: ['mt19937', 'xorwow'], blocks: [256] }).map(
      (part) => part.engines[0]?.default,
    );
    expect(defaults).toEqual([{ threads: 256, blocks: 256 }, undefined]);
  });

  test.each<[RngFields, string]>([
    [{ generators: ['xorwow', 'mt19937'], offset: 5 }, '/workload/offset: mt19937 has no offset'],
    [{ types: ['u8'], distributions: ['normal'] }, '/workload/types: No generator'],
    [{ threads: [64], blocks: [64] }, '/workload/minGridSize: No shape'],
    [{ generators: ['mtgp32'], threads: [512] }, 'mtgp32 needs threads == 256'],
    [{ bytes: 12 }, '/workload/bytes: 12 bytes are not a whole number of f64'],
    [{ seed: '18446744073709551616' }, '/workload/seed'],
  ])('refuses %j', (fields, message) => {
    expect(() => partsOf(fields)).toThrow(InvalidJob);
    expect(() => partsOf(fields)).toThrow(message);
  });
});

describe('the check', () => {
  test.each(GENERATOR_NAMES)('of %s reads all of 1 MiB, and beyond it a sample that agrees', (generator) => {
    const whole = expectedOf(output({ generator, bytes: MIB }));
    const byWord = new Map([...whole.wordIndices].map((word, index) => [word, whole.wanted[index]]));
    expect([whole.wordIndices.length, byWord.size]).toEqual([MIB / 4, MIB / 4]);

    const { wordIndices, wanted } = expectedOf(output({ generator, bytes: MIB + 44 }));
    expect(new Set(wordIndices).size).toBe(wordIndices.length);
    expect(wordIndices.length).toBeGreaterThan(1000);
    expect(wordIndices.length).toBeLessThan(20_000);
    expect([wordIndices.toSorted().at(0), wordIndices.toSorted().at(-1)]).toEqual([0, MIB / 4 + 10]);
    expect(wordIndices.filter((word, index) => word < MIB / 4 && byWord.get(word) !== wanted[index])).toHaveLength(0);
  });

  test('takes an offset as a turn of the streams', () => {
    const values = { threads: 3, blocks: 2, bytes: 24, offset: 6 * 2 ** 40 + 4 };
    const first = (stream: number, skip: number): number => GENERATORS.xorwow.open(undefined, stream, 2 ** 40 + skip)();
    expect([...expectedOf(output(values)).wanted]).toEqual([
      first(4, 0),
      first(5, 0),
      ...range(4).map((q) => first(q, 1)),
    ]);
  });

  test('finds one wrong bit, a NaN, and bytes past the last element', () => {
    const bytes = output({ type: 'u8', bytes: 7 });
    const words = new Uint32Array(Uint8Array.from(expectedOf(bytes).wanted).buffer);
    const flipped = (bit: number) => words.map((word, index) => (index === 1 ? word ^ (1 << bit) : word));
    expect(prepare(bytes).verify(words)).toBeUndefined();
    expect(prepare(bytes).verify(flipped(8))).toMatchObject({ index: 1, mismatches: 1 });
    expect(prepare(bytes).verify(flipped(24))).toMatchObject({ index: 1, got: 1, want: 0 });

    const normals = output({ type: 'f32', distribution: 'normal' });
    const floats = Float32Array.from(expectedOf(normals).wanted);
    const verify = (values: Float32Array) => prepare(normals).verify(new Uint32Array(values.buffer));
    expect(verify(floats)).toBeUndefined();
    expect(verify(floats.with(5, (floats[5] as number) + 1e-4))).toMatchObject({ mismatches: 1 });
    expect(verify(floats.with(5, Number.NaN))).toMatchObject({ mismatches: 1 });
  });

  test('refuses arguments that the workload would never give', () => {
    expect(() => prepare(output({ type: 'u64' }))).toThrow('xorwow has no uniform u64');
    expect(() => prepare(output({ generator: 'mtgp32', blocks: 513 }))).toThrow('mtgp32 needs');
    expect(() => rngOutput.prepare(output(), { words: 5 } as never)).toThrow('take 1024 words');
  });

  test("passes lfsr113's lopsided first values from a small seed", () => {
    const values = output({ generator: 'lfsr113', type: 'u8', seed: '0x1', bytes: 512 });
    const { wanted } = expectedOf(values);
    expect(fitTest(values)(wanted)).toBeDefined();
    expect(prepare(values).verify(new Uint32Array(Uint8Array.from(wanted).buffer))).toBeUndefined();
  });

  test('fails a seed that leaves an MRG with a state of zeros, though the host agrees', () => {
    const values = output({ generator: 'mrg32k3a', seed: '0xaaaaaaaa55555555' });
    expect(prepare(values).verify(Uint32Array.from(expectedOf(values).wanted))?.message).toContain('do not fit');
  });
});

test.each<[Partial<Variate>, (value: number) => number]>([
  [{ type: 'u8' }, (value) => value | 8],
  [{ type: 'f16' }, (value) => value * 0.97],
  [{ type: 'f32', distribution: 'normal' }, (value) => value * 1.1],
  [{ type: 'f64', distribution: 'log-normal' }, (value) => value + 0.03],
  [{ distribution: 'poisson', lambda: 0.3 }, (value) => Math.min(value, 1)],
  [{ distribution: 'poisson', lambda: 4001 }, (value) => value + 3],
])('the test of fit passes %j, and fails it slightly bent', (variate, bend) => {
  const values = output({ ...variate, bytes: MIB });
  const sample = expectedOf(values).wanted.map((value) => (values.lambda ? Math.round(value) : value));
  expect(fitTest(values)(sample)).toBeUndefined();
  expect(fitTest(values)(sample.map(bend))).toBeDefined();
});

test("an alias table has rocRAND's range, and gives each value its mass", () => {
  const ranges = [10, MAX_TABLE_LAMBDA].map(poissonMasses).map(({ first, masses }) => [first, masses.length]);
  expect(ranges.flat()).toEqual([0, 40, 3583, 849]);
  expect(poissonWords(MAX_TABLE_LAMBDA)[0]).toBe(849);
  const columns = aliasTable(10);
  const massOf = (k: number): number =>
    sum(columns.map(({ keep, own, alias }) => (own === k ? keep : alias === k ? 1 - keep : 0))) / columns.length;
  expect(massOf(0)).toBeCloseTo(Math.exp(-10), 12);
  expect(massOf(5)).toBeCloseTo((Math.exp(-10) * 10 ** 5) / 120, 12);
});
