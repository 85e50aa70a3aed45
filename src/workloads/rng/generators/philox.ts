import type { Cipher } from './counter.js';
import { halves, WORD } from './generator.js';

// Philox4x32-10, by Salmon, Moraes, Dror and Shaw (2011).
const ROUNDS = 10;
const MULTIPLIER_0 = 0xd2511f53;
const MULTIPLIER_2 = 0xcd9e8d57;
const KEY_STEP_0 = 0x9e3779b9;
const KEY_STEP_1 = 0xbb67ae85;

/** A double holds the product to within 2^11, so taking off the exact low word leaves the high one to be rounded. */
function highWord(a: number, b: number, low: number): number {
  return Math.round(((a >>> 0) * b - (low >>> 0)) / WORD);
}

export const PHILOX: Cipher = {
  outputWords: 1,
  blockWords: 4,
  key: (seed) => Uint32Array.from(halves(seed)),
  keyed:
    ([key0 = 0, key1 = 0]) =>
    (words) => {
      let c0 = words[0] as number;
      let c1 = words[1] as number;
      let c2 = words[2] as number;
      let c3 = words[3] as number;
      for (let round = 0; round < ROUNDS; round++) {
        const low0 = Math.imul(c0, MULTIPLIER_0);
        const low2 = Math.imul(c2, MULTIPLIER_2);
        const high0 = highWord(c0, MULTIPLIER_0, low0);
        c0 = highWord(c2, MULTIPLIER_2, low2) ^ c1 ^ (key0 + Math.imul(round, KEY_STEP_0));
        c2 = high0 ^ c3 ^ (key1 + Math.imul(round, KEY_STEP_1));
        c1 = low2;
        c3 = low0;
      }
      words[0] = c0;
      words[1] = c1;
      words[2] = c2;
      words[3] = c3;
    },
};
