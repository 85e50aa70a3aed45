import { at, range } from '../../../util/collections.js';
import { type Generator, halves, joined, type Seed, type Stream } from './generator.js';
import table from './mtgp32-11213.json' with { type: 'json' };

// Saito and Matsumoto's MTGP32, of exponent 11213. MTGP-LICENSE.txt covers the parameter sets.
export const MTGP_SETS = 512;
const TERMS = 351;
const MASK = 0xfff80000;
const TABLE_ENTRIES = 16;
const RING = 512;

interface ParameterSet {
  position: number;
  leftShift: number;
  rightShift: number;
  recursion: Uint32Array;
  tempering: Uint32Array;
}

/** Entry i is the xor of the basis words that the bits of i pick. */
function spanOf(basis: number[]): Uint32Array {
  return Uint32Array.from(range(TABLE_ENTRIES), (entry) =>
    basis.reduce((total, word, bit) => ((entry >> bit) & 1 ? total ^ word : total), 0),
  );
}

function parameterSet(block: number): ParameterSet {
  const [position = 0, leftShift = 0, rightShift = 0, ...bases] = at(table.sets, block);
  return { position, leftShift, rightShift, recursion: spanOf(bases.slice(0, 4)), tempering: spanOf(bases.slice(4)) };
}

function start(seed: Seed, block: number, { recursion }: ParameterSet): Uint32Array {
  const hidden = at(recursion, 4) ^ (at(recursion, 8) << 16);
  const folded = (hidden + (hidden >>> 16)) >>> 0;
  const filler = Math.imul((folded + (folded >>> 8)) & 0xff, 0x01010101);
  const [low, high] = halves(seed);
  const terms = new Uint32Array(TERMS);
  terms[0] = (low ^ high) + block + 1;
  for (let index = 1; index < TERMS; index++) {
    const previous = terms[index - 1] as number;
    terms[index] = (index === 1 ? hidden : filler) ^ (Math.imul(1812433253, previous ^ (previous >>> 30)) + index);
  }
  return terms;
}

function open(seed: Seed, block: number, skippedOutputs: number): Stream {
  const set = parameterSet(block);
  const { position, leftShift, rightShift, recursion, tempering } = set;
  const ring = new Int32Array(RING);
  ring.set(start(seed, block, set));
  let oldest = 0;
  const term = (ahead: number): number => ring[(oldest + ahead) & (RING - 1)] as number;
  const step = (): number => {
    const pair = (term(0) & MASK) ^ term(1);
    const mixed = pair ^ (pair << leftShift) ^ (term(position) >>> rightShift);
    const next = mixed ^ (recursion[mixed & 15] as number);
    ring[(oldest + TERMS) & (RING - 1)] = next;
    oldest = (oldest + 1) & (RING - 1);
    return next;
  };
  for (let skipped = 0; skipped < skippedOutputs; skipped++) step();
  return () => {
    const folded = term(position - 1) ^ (term(position - 1) >>> 16);
    return (step() ^ (tempering[(folded ^ (folded >>> 8)) & 15] as number)) >>> 0;
  };
}

/** Laid out as `Block` in mtgp32.wgsl. */
function blockSeeds(seed: Seed, block: number): ArrayLike<number>[] {
  const set = parameterSet(block);
  return [[set.position, set.leftShift, set.rightShift], set.recursion, set.tempering, start(seed, block, set)];
}

export const MTGP32: Generator = {
  outputWords: 1,
  seedWords: MTGP_SETS * (3 + 2 * TABLE_ENTRIES + TERMS),
  seeds: (seed) => joined(range(MTGP_SETS).flatMap((block) => blockSeeds(seed, block))),
  open,
  order: ({ seed, threads, blocks, inWords }) => ({
    streams: blocks,
    lanes: threads,
    batchWords: threads * inWords,
    batchGroups: threads * blocks,
    slots: range(threads).map((lane) => ({ group: lane, inputs: range(inWords).map((word) => word * threads + lane) })),
    canSeek: false,
    open: (block, batch) => open(seed, block, batch * threads * inWords),
  }),
};
