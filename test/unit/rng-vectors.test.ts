import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { range } from '../../src/util/collections.js';
import { GENERATOR_NAMES, GENERATORS, type GeneratorName, groupingOf } from '../../src/workloads/rng/catalogue.js';
import { drawOf } from '../../src/workloads/rng/distributions.js';
import { readBytes } from '../../src/workloads/rng/elements.js';
import { MRG31K3P, MRG32K3A } from '../../src/workloads/rng/generators/mrg.js';
import { PHILOX } from '../../src/workloads/rng/generators/philox.js';
import { recurrenceGenerator } from '../../src/workloads/rng/generators/recurrence.js';
import { LFSR113, XORWOW } from '../../src/workloads/rng/generators/shift-registers.js';
import * as threefry from '../../src/workloads/rng/generators/threefry.js';
import { allRuns, walk } from '../../src/workloads/rng/sample.js';

const VECTORS = JSON.parse(readFileSync(new URL('rng-vectors.json', import.meta.url), 'utf8')).generators;
const RECURRENCES = { lfsr113: LFSR113, xorwow: XORWOW, mrg31k3p: MRG31K3P, mrg32k3a: MRG32K3A };
const CIPHERS = {
  philox4x32_10: PHILOX,
  threefry2x32_20: threefry.THREEFRY_2X32,
  threefry2x64_20: threefry.THREEFRY_2X64,
  threefry4x32_20: threefry.THREEFRY_4X32,
  threefry4x64_20: threefry.THREEFRY_4X64,
};
/** How far rocRAND's normal values lie from the formulas in f64. */
const TOLERANCES = { f16: 4e-3, f32: 2e-5, f64: 1e-8 };

function wordsOf(outputs: (number | string)[]): number[] {
  const split = (text: string): number[] => [...new Uint32Array(BigUint64Array.of(BigInt(text)).buffer)];
  return outputs.flatMap((output) => (typeof output === 'string' ? split(output) : output));
}

/** The first elements of a buffer. */
function bufferOf(variate, { seed, threads, blocks }, length: number): number[] {
  const { inWords, outWords } = groupingOf(variate);
  const order = GENERATORS[variate.generator].order({ seed: BigInt(seed), offset: 0, threads, blocks, inWords });
  const each = (4 * outWords) / readBytes(variate.type);
  const groups = Math.ceil(length / each);
  const draw = drawOf(variate);
  const elements: number[] = [];
  for (const run of allRuns(order, groups)) {
    walk(order, run, groups, (group, words) => {
      for (const index of range(each)) elements[group * each + index] = draw(words, index);
    });
  }
  return elements.slice(0, length);
}

const CHECKS: Record<string, (generator: GeneratorName, vector) => void> = {
  state(generator, { state, raw, output }) {
    const words = Uint32Array.from(Object.values(state).flat() as number[]);
    expect(range(8).map(() => RECURRENCES[generator].step(words))).toEqual(raw ?? output);
  },
  toU32(generator, { raw, output }) {
    expect(raw.map(RECURRENCES[generator].raw.toWord)).toEqual(output);
  },
  block(generator, { counter, key, output, outputRandom123 }) {
    const block = Uint32Array.from(wordsOf(counter));
    CIPHERS[generator].keyed(Uint32Array.from(wordsOf(key)))(block);
    expect([...block]).toEqual(wordsOf(outputRandom123 ?? output));
  },
  stream(name, { seed, seedWords, subsequence, offset, output, outputRandom123 }) {
    const isOwnStart = seedWords && seedWords[0] !== 2;
    const start = () => Uint32Array.from(seedWords);
    const generator = isOwnStart ? recurrenceGenerator({ ...LFSR113, start }) : GENERATORS[name];
    const next = generator.open(seed && BigInt(seed), subsequence, offset);
    const want = wordsOf(outputRandom123 ?? output);
    expect(want.map(() => generator.raw?.toWord(next()) ?? next())).toEqual(want);
  },
  layout(generator, vector) {
    const buffer = bufferOf({ generator, type: 'u32', distribution: 'uniform' }, vector, vector.index.at(-1) + 1);
    expect(vector.index.map((index: number) => buffer[index])).toEqual(vector.output);
  },
  distribution(generator, vector) {
    const { mean, stddev, lambda, output } = vector;
    const [name, floatType] = vector.distribution.replace('lognormal', 'log-normal').split('_');
    const [type, distribution] = floatType ? [floatType, name] : lambda ? ['u32', name] : [name, 'uniform'];
    const got = bufferOf({ generator, type, distribution, lambda }, vector, output.length);
    if (stddev === undefined) return expect(lambda ? got.map(Math.round) : got).toEqual(output);
    for (const [index, value] of got.entries()) {
      const scaled = distribution === 'normal' ? mean + stddev * value : Math.exp(mean) * value ** stddev;
      expect(Math.abs(scaled - output[index])).toBeLessThan(TOLERANCES[type] * Math.max(1, Math.abs(scaled)));
    }
  },
};

describe.each(GENERATOR_NAMES)('%s', (generator) => {
  // The layouts of 4-word Threefry were taken with rocRAND's own round order.
  const vectors = VECTORS[generator].filter(({ kind }) => kind !== 'layout' || !generator.startsWith('threefry4'));
  test.each([...new Set<string>(vectors.map(({ kind }) => kind))])('gives the known answers: %s', (kind) => {
    for (const vector of vectors.filter((each) => each.kind === kind)) CHECKS[kind]?.(generator, vector);
    expect(Object.keys(CHECKS)).toContain(kind);
  });
});
