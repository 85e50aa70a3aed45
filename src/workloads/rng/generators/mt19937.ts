import { LRUCache } from 'lru-cache';
import { at, cached, range } from '../../../util/collections.js';
import { type Generator, halves, joined, type Seed, type Stream } from './generator.js';
import { extend, jumped, jumpPolynomial, TERMS } from './mt19937-jump.js';

const JUMP_LEVELS = 16;
export const MAX_STREAMS = 2 ** JUMP_LEVELS;
/** So many threads share a stream. */
export const LANES = 8;

/** rocRAND deals a state out as one single term for each lane, and eleven runs of seven terms for each lane. */
export const SINGLES = [0, 113, 170, 283, 340, 397, 510, 567];
export const RUNS = [1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568];
const RUN_TERMS = 7;

/** Holds all the streams that a buffer which is checked whole can draw on. */
const states = new LRUCache<string, Int32Array>({ max: MAX_STREAMS / 2 });

function seeded(seed: Seed): Int32Array {
  const [low, high] = halves(seed);
  const terms = new Int32Array(TERMS).fill(low ^ high);
  for (let index = 1; index < TERMS; index++) {
    const previous = terms[index - 1] as number;
    terms[index] = Math.imul(1812433253, previous ^ (previous >>> 30)) + index;
  }
  return terms;
}

/** Jumping by the top bit last lets launch shapes share jumps: their sampled streams have the same low bits. */
function stateOf(seed: Seed, stream: number): Int32Array {
  if (stream === 0) return seeded(seed);
  const level = 31 - Math.clz32(stream);
  return cached(states, `${seed} ${stream}`, () => jumped(stateOf(seed, stream - 2 ** level), jumpPolynomial(level)));
}

function open(seed: Seed, stream: number, skippedOutputs: number): Stream {
  const terms = new Int32Array(2 * TERMS);
  terms.set(stateOf(seed, stream), TERMS);
  const refill = (): void => extend(terms.copyWithin(0, TERMS), TERMS, TERMS);
  for (let made = 0; made <= skippedOutputs; made += TERMS) refill();
  let used = skippedOutputs % TERMS;
  return () => {
    if (used === TERMS) {
      refill();
      used = 0;
    }
    let word = terms[TERMS + used++] as number;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  };
}

/** Which term of the state a lane gives out as its `turn`th. */
function termOf(lane: number, turn: number): number {
  if (turn === 0) return at(SINGLES, lane);
  return at(RUNS, Math.floor((turn - 1) / RUN_TERMS)) + RUN_TERMS * lane + ((turn - 1) % RUN_TERMS);
}

export const MT19937: Generator = {
  outputWords: 1,
  seedWords: TERMS * (1 + JUMP_LEVELS),
  seeds: (seed) => joined([seeded(seed), ...range(JUMP_LEVELS).map(jumpPolynomial)]),
  open,
  order({ seed, threads, blocks, inWords }) {
    const grid = threads * blocks;
    const rows = Math.floor(TERMS / LANES / inWords);
    const slotsOf = (row: number) =>
      range(LANES).map((lane) => ({
        group: row * grid + lane,
        inputs: range(inWords).map((word) => termOf(lane, row * inWords + word)),
      }));
    return {
      streams: grid / LANES,
      lanes: LANES,
      batchWords: TERMS,
      batchGroups: rows * grid,
      slots: range(rows).flatMap(slotsOf),
      canSeek: false,
      open: (stream, batch) => open(seed, stream, batch * TERMS),
    };
  },
};
