import { range } from '../../../util/collections.js';
import { halves } from './generator.js';
import type { Recurrence } from './recurrence.js';

// L'Ecuyer's MRG32k3a (1999), and L'Ecuyer and Touzin's MRG31k3p (2000). The seeding and the map to u32 are rocRAND's.
// A state is three terms of x and three of y, the newest first. A matrix is one of 3 x 3 for each, by rows.
const SEED_FOR_ZERO = 12345n;

interface Sequence {
  modulus: number;
  /** Of the terms one, two and three steps back. Their products with a term sum exactly in a double. */
  coefficients: [number, number, number];
  scramble(word: bigint, seed: bigint): bigint;
}

/** Exact, and far quicker than `%` on doubles. */
function reduced(value: number, modulus: number): number {
  const rest = value - Math.floor(value / modulus) * modulus;
  return rest < 0 ? rest + modulus : rest;
}

function product(a: number, b: number, modulus: number): number {
  return reduced(reduced((a >>> 16) * b, modulus) * 2 ** 16 + (a & 0xffff) * b, modulus);
}

function stepSequence(state: Uint32Array, first: number, { modulus, coefficients }: Sequence): number {
  const newest = state[first] as number;
  const middle = state[first + 1] as number;
  const oldest = reduced(coefficients[2] * (state[first + 2] as number), modulus);
  const next = reduced(reduced(coefficients[0] * newest + coefficients[1] * middle, modulus) + oldest, modulus);
  state[first] = next;
  state[first + 1] = newest;
  state[first + 2] = middle;
  return next;
}

function mrg(x: Sequence, y: Sequence, spacing: number, wordScale: number): Recurrence {
  /** Row `row` of both matrices' six, times three values that lie `stride` apart. */
  function dot(matrix: Uint32Array, row: number, values: Uint32Array, first: number, stride: number): number {
    const { modulus } = row < 3 ? x : y;
    let total = 0;
    for (let term = 0; term < 3; term++) {
      total += product(matrix[3 * row + term] as number, values[first + term * stride] as number, modulus);
    }
    return reduced(total, modulus);
  }

  const stepMatrix = ({ modulus, coefficients }: Sequence): number[] => [
    ...coefficients.map((coefficient) => reduced(coefficient, modulus)),
    ...[1, 0, 0, 0, 1, 0],
  ];

  return {
    raw: { modulus: x.modulus, toWord: (value) => Math.trunc((value - 1) * wordScale) },
    stateWords: 6,
    spacing,
    start(given) {
      const seed = given || SEED_FOR_ZERO;
      const [low, high] = halves(seed);
      const a = BigInt((low ^ 0x55555555) >>> 0);
      const b = BigInt((high ^ 0xaaaaaaaa) >>> 0);
      return Uint32Array.from([a, b, a, b, a, b], (word, index) => Number((index < 3 ? x : y).scramble(word, seed)));
    },
    step(state) {
      const difference = stepSequence(state, 0, x) - stepSequence(state, 3, y);
      return difference > 0 ? difference : difference + x.modulus;
    },
    matrix: Uint32Array.from([x, y].flatMap(stepMatrix)),
    square: (matrix) =>
      Uint32Array.from(range(matrix.length), (cell) =>
        dot(matrix, Math.floor(cell / 3), matrix, (cell < 9 ? 0 : 9) + (cell % 3), 3),
      ),
    leap: (state, power) => state.map((_, row) => dot(power, row, state, row < 3 ? 0 : 3, 1)),
  };
}

const wrapped = (value: bigint): bigint => BigInt.asUintN(64, value);

function sequence31(modulus: number, coefficients: Sequence['coefficients']): Sequence {
  return { modulus, coefficients, scramble: (word, seed) => wrapped(word * seed) % BigInt(modulus) };
}

function sequence32(modulus: number, coefficients: Sequence['coefficients'], fold: (p: bigint) => bigint): Sequence {
  const scramble = (word: bigint, seed: bigint): bigint =>
    BigInt.asUintN(32, fold((fold(wrapped((word >> 17n) * seed)) << 17n) + fold(wrapped((word & 0x1ffffn) * seed))));
  return { modulus, coefficients, scramble };
}

const M1 = 2n ** 32n - 209n;
const M2 = 2n ** 32n - 22853n;

/** Not a whole reduction for large seeds, but it is the one that rocRAND makes. */
function foldOnce(value: bigint): bigint {
  const folded = 209n * (value >> 32n) + BigInt.asUintN(32, value);
  return folded >= M1 ? folded - M1 : folded;
}

export const MRG31K3P = mrg(
  sequence31(2 ** 31 - 1, [0, 2 ** 22, 129]),
  sequence31(2 ** 31 - 21069, [2 ** 15, 0, 32769]),
  72,
  2 + 3 * 2 ** -31,
);

export const MRG32K3A = mrg(
  sequence32(Number(M1), [0, 1403580, -810728], foldOnce),
  sequence32(Number(M2), [527612, 0, -1370589], (value) => value % M2),
  76,
  1.000000048661607,
);
