import { range } from '../../../util/collections.js';
import type { Cipher } from './counter.js';
import { WORD, wordAt } from './generator.js';

// Threefry with 20 rounds, by Salmon, Moraes, Dror and Shaw (2011), in the round order of their Random123.
const ROUNDS = 20;
const ROUNDS_PER_INJECTION = 4;
const PARITY = { 1: [0x1bd11bda], 2: [0xa9fc1a22, 0x1bd11bda] };

export interface Threefry extends Cipher {
  /** One for each mix of eight rounds, after which they repeat. */
  rotations: number[];
}

/** The arithmetic of one width, on lanes that are numbered in that width. */
interface Arithmetic {
  add(words: Uint32Array, lane: number, addends: Uint32Array, from: number): void;
  rotateAndXor(words: Uint32Array, lane: number, bits: number, from: number): void;
}

const NARROW: Arithmetic = {
  add(words, lane, addends, from) {
    words[lane] = (words[lane] as number) + (addends[from] as number);
  },
  rotateAndXor(words, lane, bits, from) {
    const word = words[lane] as number;
    words[lane] = ((word << bits) | (word >>> (32 - bits))) ^ (words[from] as number);
  },
};

const WIDE: Arithmetic = {
  add(words, lane, addends, from) {
    const low = (words[2 * lane] as number) + (addends[2 * from] as number);
    words[2 * lane] = low;
    words[2 * lane + 1] = (words[2 * lane + 1] as number) + (addends[2 * from + 1] as number) + Number(low >= WORD);
  },
  rotateAndXor(words, lane, bits, from) {
    const swap = bits >> 5;
    const low = words[2 * lane + swap] as number;
    const high = words[2 * lane + 1 - swap] as number;
    // Two shifts, since one of 32 bits would shift by none.
    words[2 * lane] = ((low << bits) | ((high >>> 1) >>> ~bits)) ^ (words[2 * from] as number);
    words[2 * lane + 1] = ((high << bits) | ((low >>> 1) >>> ~bits)) ^ (words[2 * from + 1] as number);
  },
};

function threefry(lanes: 2 | 4, outputWords: 1 | 2, rotations: number[]): Threefry {
  const blockWords = lanes * outputWords;
  const { add, rotateAndXor } = outputWords === 1 ? NARROW : WIDE;
  const counts = new Uint32Array(outputWords);

  function keyed(key: Uint32Array): (words: Uint32Array) => void {
    const parity = PARITY[outputWords].map((constant, half) =>
      key.reduce((total, word, index) => (index % outputWords === half ? total ^ word : total), constant),
    );
    const schedule = Uint32Array.of(...key, ...parity);
    const inject = (words: Uint32Array, count: number): void => {
      for (let lane = 0; lane < lanes; lane++) add(words, lane, schedule, (lane + count) % (lanes + 1));
      counts[0] = count;
      add(words, lanes - 1, counts, 0);
    };
    return (words) => {
      inject(words, 0);
      for (let round = 0; round < ROUNDS; round++) {
        for (let lane = 0; lane < lanes; lane += 2) {
          const partner = (lane + 1 + 2 * round) % lanes;
          add(words, lane, words, partner);
          rotateAndXor(words, partner, rotations[((round * lanes + lane) / 2) % rotations.length] as number, lane);
        }
        if ((round + 1) % ROUNDS_PER_INJECTION === 0) inject(words, (round + 1) / ROUNDS_PER_INJECTION);
      }
    };
  }

  const keyBit = (word: number): number => (64 / lanes) * Math.floor(word / outputWords) + 32 * (word % outputWords);
  const key = (seed = 0n): Uint32Array => Uint32Array.from(range(blockWords), (word) => wordAt(seed, keyBit(word)));
  return { outputWords, blockWords, rotations, key, keyed };
}

export const THREEFRY_2X32 = threefry(2, 1, [13, 15, 26, 6, 17, 29, 16, 24]);
export const THREEFRY_2X64 = threefry(2, 2, [16, 42, 12, 31, 16, 32, 24, 21]);
export const THREEFRY_4X32 = threefry(4, 1, [10, 26, 11, 21, 13, 27, 23, 5, 6, 20, 17, 11, 25, 10, 18, 20]);
export const THREEFRY_4X64 = threefry(4, 2, [14, 16, 52, 57, 23, 40, 5, 37, 25, 33, 46, 12, 58, 22, 32, 32]);
