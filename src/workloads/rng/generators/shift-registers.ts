import { at, range } from '../../../util/collections.js';
import { halves, joined, wordAt } from './generator.js';
import type { Recurrence } from './recurrence.js';

/** Jumps for a step that is linear over GF(2) in the state's first `words` words. Matrices are lists of columns. */
function binaryJumps(words: number, step: Recurrence['step']): Pick<Recurrence, 'matrix' | 'square' | 'leap'> {
  const bits = range(32 * words);

  function leap(state: Uint32Array, power: Uint32Array): Uint32Array {
    const next = state.slice().fill(0, 0, words);
    for (let word = 0; word < words; word++) {
      for (let rest = (state[word] as number) | 0; rest !== 0; rest &= rest - 1) {
        const column = (32 * word + 31 - Math.clz32(rest & -rest)) * words;
        for (let row = 0; row < words; row++) next[row] = (next[row] as number) ^ (power[column + row] as number);
      }
    }
    return next;
  }

  function columnOf(bit: number): Uint32Array {
    const state = new Uint32Array(words + 1);
    state[bit >> 5] = 1 << bit;
    step(state);
    return state.subarray(0, words);
  }

  return {
    matrix: joined(bits.map(columnOf)),
    square: (matrix) => joined(bits.map((bit) => leap(matrix.subarray(bit * words, (bit + 1) * words), matrix))),
    leap,
  };
}

// Marsaglia's xorwow (2003): five terms, then a Weyl counter. The seeding is rocRAND's.
const TERMS = 5;
const WEYL_STEP = 362437;

function stepXorwow(state: Uint32Array): number {
  const oldest = (state[0] as number) ^ ((state[0] as number) >>> 2);
  const newest = state[TERMS - 1] as number;
  for (let term = 1; term < TERMS; term++) state[term - 1] = state[term] as number;
  state[TERMS - 1] = newest ^ (newest << 4) ^ oldest ^ (oldest << 1);
  state[TERMS] = (state[TERMS] as number) + WEYL_STEP;
  return ((state[TERMS - 1] as number) + (state[TERMS] as number)) >>> 0;
}

const xorwowJumps = binaryJumps(TERMS, stepXorwow);

export const XORWOW: Recurrence = {
  stateWords: TERMS + 1,
  spacing: 67,
  start(seed) {
    const [low, high] = halves(seed);
    const a = Math.imul(1228688033, low ^ 0x2c7f967f);
    const b = Math.imul(2073658381, high ^ 0xa03697cb);
    return Uint32Array.of(123456789 + a, 362436069 ^ a, 521288629 + b, 88675123 ^ b, 5783321 + a, 6615241 + a + b);
  },
  step: stepXorwow,
  ...xorwowJumps,
  leap(state, power, exponent) {
    const next = xorwowJumps.leap(state, power, exponent);
    if (exponent < 32) next[TERMS] = (next[TERMS] as number) + (WEYL_STEP << exponent);
    return next;
  },
};

// L'Ecuyer's lfsr113 (1999). A register below its `least` falls to zero for good.
const REGISTERS = [
  { tap: 6, drop: 13, least: 2, shift: 18 },
  { tap: 2, drop: 27, least: 8, shift: 2 },
  { tap: 13, drop: 21, least: 16, shift: 7 },
  { tap: 3, drop: 12, least: 128, shift: 13 },
];
/** rocRAND lifts only so many of the registers that a 64-bit seed leaves too small. */
const LIFTED_REGISTERS = 2;

function stepLfsr113(state: Uint32Array): number {
  let output = 0;
  let index = 0;
  for (const { tap, drop, least, shift } of REGISTERS) {
    const word = state[index] as number;
    const next = ((word & -least) << shift) ^ (((word << tap) ^ word) >>> drop);
    state[index++] = next;
    output ^= next;
  }
  return output >>> 0;
}

export const LFSR113: Recurrence = {
  stateWords: REGISTERS.length,
  spacing: 55,
  start: (seed) =>
    Uint32Array.from(REGISTERS, ({ least }, index) => {
      if (seed === undefined) return least;
      const word = wordAt(seed, 16 * index);
      return index < LIFTED_REGISTERS && word < least ? word + least : word;
    }),
  isWeak: (seed) => LFSR113.start(seed).some((word, index) => word < at(REGISTERS, index).least),
  step: stepLfsr113,
  ...binaryJumps(REGISTERS.length, stepLfsr113),
};
