import type { HostCheck, HostFill, HostMismatch, SampledCheck } from '../../data/host-functions.js';
import { ELEMENT_BYTES, exists, GENERATORS, groupingOf } from './catalogue.js';
import { drawOf } from './distributions.js';
import { READERS, readBytes, toleranceOf } from './elements.js';
import type { Output, PoissonArguments, SeedArguments } from './fields.js';
import { fitTest } from './fit.js';
import { DEFAULT_SEED, type Order, type Seed } from './generators/generator.js';
import { poissonWords } from './poisson.js';
import { allRuns, sampledRuns, walk } from './sample.js';
import { SHAPE_RULES } from './shapes.js';

const WHOLE_CHECK_BYTES = 2 ** 20;
const HOST_TIMING_MS = 40;
const TIMED_GROUPS = 2 ** 14;

const seedOf = (text: string): Seed => (text === DEFAULT_SEED ? undefined : BigInt(text));

function copyInto(target: ArrayBuffer, words: Uint32Array): void {
  if (target.byteLength < words.byteLength) throw new Error(`The buffer needs ${words.length} words.`);
  new Uint32Array(target, 0, words.length).set(words);
}

export const rngSeeds: HostFill<SeedArguments> = {
  fill: ({ generator, seed }, target) => copyInto(target, GENERATORS[generator].seeds(seedOf(seed))),
};

export const rngPoisson: HostFill<PoissonArguments> = {
  fill: ({ lambda }, target) => copyInto(target, poissonWords(lambda)),
};

function orderOf(output: Output): Order {
  const { generator, type, distribution, bytes, offset } = output;
  const { filter, hasOffset } = SHAPE_RULES[generator];
  if (!exists(output)) throw new Error(`${generator} has no ${distribution} ${type}.`);
  if (bytes % ELEMENT_BYTES[type] !== 0) throw new Error(`${bytes} bytes are not a whole number of ${type}.`);
  if (offset > 0 && !hasOffset) throw new Error(`${generator} has no offset.`);
  if (filter && !filter.allows(output)) throw new Error(`${generator} needs ${filter.restriction}.`);
  return GENERATORS[generator].order({ ...output, seed: seedOf(output.seed), inWords: groupingOf(output).inWords });
}

/** Some words of the buffer, and the elements in them. Those past the buffer's last element are NaN. */
export function expectedOf(output: Output): { wordIndices: Uint32Array; wanted: Float64Array } {
  const order = orderOf(output);
  const draw = drawOf(output);
  const { outWords } = groupingOf(output);
  const size = readBytes(output.type);
  const groups = Math.ceil(output.bytes / (4 * outWords));
  const wordIndices: number[] = [];
  const wanted: number[] = [];
  const visit = (group: number, words: Uint32Array): void => {
    const first = 4 * outWords * group;
    const bytes = Math.min(4 * outWords, output.bytes - first);
    for (let byte = 0; byte < bytes; byte += 4) wordIndices.push((first + byte) / 4);
    for (let byte = 0; byte < bytes || byte % 4 !== 0; byte += size) {
      wanted.push(byte < bytes ? draw(words, byte / size) : Number.NaN);
    }
  };
  const runs = (output.bytes <= WHOLE_CHECK_BYTES ? allRuns : sampledRuns)(order, groups);
  for (const run of runs) walk(order, run, groups, visit);
  return { wordIndices: Uint32Array.from(wordIndices), wanted: Float64Array.from(wanted) };
}

function checkOf(output: Output): SampledCheck {
  const { wordIndices, wanted } = expectedOf(output);
  const size = readBytes(output.type);
  const read = READERS[output.type];
  const tolerance = toleranceOf(output);
  const misfitOf = GENERATORS[output.generator].isWeak?.(seedOf(output.seed)) ? undefined : fitTest(output);

  function verify(words: Uint32Array): HostMismatch | undefined {
    const view = new DataView(words.buffer, words.byteOffset, words.byteLength);
    const sample = new Float64Array(wanted.length);
    let sampled = 0;
    let [mismatches, maxError] = [0, 0];
    let first: { byte: number; got: number; want: number } | undefined;
    for (let element = 0; element < wanted.length; element++) {
      const got = read(view, element * size);
      const isPadding = Number.isNaN(wanted[element]);
      const want = isPadding ? 0 : (wanted[element] as number);
      if (!isPadding) sample[sampled++] = got;
      if (Math.abs(got - want) <= (isPadding ? 0 : tolerance(want))) continue;
      mismatches++;
      maxError = Math.max(maxError, Math.abs(got - want));
      const byte = 4 * (wordIndices[Math.floor((element * size) / 4)] as number) + ((element * size) % 4);
      if (!first || byte < first.byte) first = { byte, got, want };
    }
    if (first) {
      const { byte, got, want } = first;
      const place = `The ${output.type} at byte ${byte} is ${got}, where the host has ${want}.`;
      const message = `${place} ${mismatches} of ${sampled} checked values differ.`;
      return { index: Math.floor(byte / 4), got, want, mismatches, maxError, message };
    }
    const misfit = misfitOf?.(sample.subarray(0, sampled));
    if (!misfit) return undefined;
    const message =
      `The values are the host's, but do not fit the distribution: a share of ${misfit.found.toFixed(4)} is at most ` +
      `${misfit.value}, where ${misfit.below.toFixed(4)} should be. Try another seed.`;
    const { found: got, below: want } = misfit;
    return { index: 0, got, want, mismatches: sampled, maxError: Math.abs(got - want), message };
  }

  return { wordIndices, verify };
}

export const rngOutput: HostCheck<Output> = {
  prepare(output, { words }) {
    const needed = Math.ceil(output.bytes / 4);
    if (words !== needed) throw new Error(`${output.bytes} bytes take ${needed} words, and the buffer has ${words}.`);
    return checkOf(output);
  },
  /** One stream on one core, over and over. */
  bytesPerSecond(output) {
    const order = orderOf(output);
    const draw = drawOf(output);
    const groupBytes = 4 * groupingOf(output).outWords;
    const values = new Float64Array(groupBytes / readBytes(output.type));
    const run = { stream: 0, first: 0, batches: Math.ceil(TIMED_GROUPS / order.slots.length) };
    const visit = (_: number, words: Uint32Array): void => {
      for (let index = 0; index < values.length; index++) values[index] = draw(words, index);
    };
    let fastestMs = Number.POSITIVE_INFINITY;
    const endMs = performance.now() + HOST_TIMING_MS;
    do {
      const startMs = performance.now();
      walk(order, run, Number.POSITIVE_INFINITY, visit);
      fastestMs = Math.min(fastestMs, performance.now() - startMs);
    } while (performance.now() < endMs);
    return (1000 * run.batches * order.slots.length * groupBytes) / fastestMs;
  },
};
