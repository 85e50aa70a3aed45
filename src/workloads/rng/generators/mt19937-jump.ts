import { at } from '../../../util/collections.js';

// Matsumoto and Nishimura's Mersenne Twister (1998). Jumps follow Haramoto and others (2008).
export const TERMS = 624;
const FAR = 397;
const TWIST = 0x9908b0df;
const DEGREE = 19937;
/** Streams start 2^1000 steps apart. */
const SPACING = 1000;

/** The exponents of the characteristic polynomial below its degree, as Berlekamp-Massey finds them. */
const EXPONENTS = [
  19314, 19087, 18860, 18691, 18633, 18406, 18237, 18179, 18068, 17952, 17841, 17783, 17725, 17498, 17445, 17329, 17271,
  17160, 17044, 16933, 16875, 16822, 16817, 16595, 16590, 16537, 16421, 16368, 16363, 16252, 16141, 16136, 16025, 15967,
  15909, 15682, 15629, 15576, 15513, 15455, 15349, 15344, 15228, 15117, 15059, 15006, 15001, 14953, 14779, 14774, 14721,
  14605, 14552, 14547, 14436, 14325, 14320, 14209, 14151, 14093, 13866, 13813, 13760, 13697, 13639, 13533, 13528, 13412,
  13301, 13243, 13190, 13185, 13137, 12963, 12958, 12905, 12789, 12736, 12731, 12673, 12620, 12509, 12504, 12393, 12335,
  12277, 11997, 11944, 11881, 11838, 11717, 11712, 11611, 11485, 11384, 11374, 11321, 11215, 11157, 11147, 11089, 10920,
  10761, 10693, 10128, 9969, 9901, 9505, 8206, 7979, 7752, 7583, 7525, 7477, 7129, 6569, 6337, 5661, 4753, 4362, 4135,
  3908, 3681, 3454, 3227, 3000, 2773, 2493, 1870, 1643, 1585, 1416, 1189, 0,
];

/** Makes `count` terms, from index `first` on, out of the 624 before each. */
export function extend(terms: Int32Array, first: number, count: number): void {
  for (let old = first - TERMS; old < first - TERMS + count; old++) {
    const pair = ((terms[old] as number) & 0x80000000) | ((terms[old + 1] as number) & 0x7fffffff);
    terms[old + TERMS] = (terms[old + FAR] as number) ^ (pair >>> 1) ^ (-(pair & 1) & TWIST);
  }
}

/** Moves bit i of 16 to bit 2i, which squares a polynomial over GF(2). */
function spread(half: number): number {
  let bits = (half | (half << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

function squared(polynomial: Int32Array): Int32Array {
  const wide = new Int32Array(2 * TERMS);
  for (const [index, word] of polynomial.entries()) {
    wide[2 * index] = spread(word & 0xffff);
    wide[2 * index + 1] = spread(word >>> 16);
  }
  // Each turn clears the 32 terms from DEGREE + 32 * word on. The degree is one past a multiple of 32.
  for (let word = TERMS - 1; word >= 0; word--) {
    const top = word + (DEGREE >> 5);
    const excess = ((wide[top] as number) >>> 1) | ((wide[top + 1] as number) << 31);
    wide[top] = (wide[top] as number) & 1;
    if (excess === 0) continue;
    for (let term = 0; term < EXPONENTS.length; term++) {
      const exponent = EXPONENTS[term] as number;
      const low = word + (exponent >> 5);
      wide[low] = (wide[low] as number) ^ (excess << exponent);
      wide[low + 1] = (wide[low + 1] as number) ^ ((excess >>> 1) >>> ~exponent);
    }
  }
  return wide.slice(0, TERMS);
}

const polynomials: Int32Array[] = [];

/** The polynomial that leads from stream q to stream q + 2^level. */
export function jumpPolynomial(level: number): Int32Array {
  if (polynomials.length === 0) {
    let power: Int32Array = new Int32Array(TERMS).fill(0b10, 0, 1);
    for (let doubling = 0; doubling < SPACING; doubling++) power = squared(power);
    polynomials.push(power);
  }
  while (polynomials.length <= level) polynomials.push(squared(at(polynomials, polynomials.length - 1)));
  return at(polynomials, level);
}

const ROW = TERMS + 32;
/** Row b is the state times the polynomial whose coefficients are the bits of the byte b. */
const byteRows = new Int32Array(256 * ROW);
const sum = new Int32Array(TERMS + 32 * TERMS);

/** Horner's rule, 32 coefficients at a time. */
export function jumped(state: Int32Array, polynomial: Int32Array): Int32Array {
  const terms = new Int32Array(ROW + 8);
  terms.set(state);
  extend(terms, TERMS, terms.length - TERMS);
  for (let byte = 1; byte < 256; byte++) {
    const bit = 31 - Math.clz32(byte);
    const rest = (byte - (1 << bit)) * ROW;
    for (let j = 0; j < ROW; j++)
      byteRows[byte * ROW + j] = (byteRows[rest + j] as number) ^ (terms[bit + j] as number);
  }
  sum.fill(0, 0, TERMS);
  for (let first = 32; first <= 32 * TERMS; first += 32) {
    extend(sum, first - 32 + TERMS, 32);
    const word = polynomial[TERMS - first / 32] as number;
    const a = (word & 255) * ROW;
    const b = ((word >>> 8) & 255) * ROW + 8;
    const c = ((word >>> 16) & 255) * ROW + 16;
    const d = (word >>> 24) * ROW + 24;
    for (let j = 0; j < TERMS; j++) {
      const low = (byteRows[(a + j) | 0] as number) ^ (byteRows[(b + j) | 0] as number);
      const high = (byteRows[(c + j) | 0] as number) ^ (byteRows[(d + j) | 0] as number);
      sum[(first + j) | 0] = (sum[(first + j) | 0] as number) ^ low ^ high;
    }
  }
  return sum.slice(-TERMS);
}
