import type { Rule } from './rules.js';

/** The default floor, as a share of a typical value. One term of a sum of 4,096 is about 1/64 of that. */
const FLOOR_SHARE = { f32: 1e-4, f16: 4e-3 };
const NEAR_SHARE = 1e-3;
/** So many values may lie much nearer to zero than their like, by chance. */
const CHANCE_VALUES = 3;
/** Sums cancel where this share of the values has the rarer sign, or where this share was clamped to zero. */
const CANCELLING = { rarerSign: 1 / 256, zeros: 1 / 8 };
/** Among no more values than this, a sum that comes to exactly zero is less likely than a value that was lost. */
const FEW_VALUES = { signed: 2 ** 16, clamped: 2 ** 10 };
/** Sums of whole numbers under 2^24 are exact. */
const EXACT_EXPONENT = 127 + 24;
const EXPONENTS = 255;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/**
 * How large the right values of one float member are. A sum's rounding error follows the size of its terms, not that
 * of its result, so a result that cancels to nearly zero needs the tolerance of a typical one.
 */
export class Magnitudes {
  private readonly byExponent = new Float64Array(EXPONENTS);
  private nonZero = 0;
  private zeros = 0;
  private negatives = 0;
  private fractions = 0;

  add(value: number): void {
    if (value === 0) this.zeros++;
    if (value === 0 || !Number.isFinite(value)) return;
    float[0] = value;
    (this.byExponent[((floatBits[0] as number) >>> 23) & 0xff] as number)++;
    this.nonZero++;
    if (value < 0) this.negatives++;
    if (!Number.isInteger(value)) this.fractions++;
  }

  /** What the values add to a rule. Only default tolerances get a floor. */
  limits(type: 'f32' | 'f16', isDefault: boolean): Pick<Rule, 'floor' | 'floorAtZero' | 'nearError'> {
    const { nonZero, zeros, negatives } = this;
    const typical = this.typical();
    const isSigned = Math.min(negatives, nonZero - negatives) >= CANCELLING.rarerSign * nonZero;
    const isClamped = zeros >= CANCELLING.zeros * (nonZero + zeros);
    const isExact = type === 'f32' && this.fractions === 0 && !this.byExponent.subarray(EXACT_EXPONENT).some(Boolean);
    const floor = isDefault && (isSigned || isClamped) && !isExact ? FLOOR_SHARE[type] * typical : 0;
    const isFew = type === 'f32' && nonZero <= FEW_VALUES[isSigned ? 'signed' : 'clamped'];
    return { floor, floorAtZero: isFew ? 0 : floor, nearError: NEAR_SHARE * typical };
  }

  /**
   * About the median. Results that cancel thin out towards zero: a hundredth of them are under a hundredth of the
   * median. Where more are, small values are a kind of their own, and the answer falls to suit them.
   */
  private typical(): number {
    let [below, typical] = [0, Number.POSITIVE_INFINITY];
    for (const [exponent, count] of this.byExponent.entries()) {
      const bound = 2 ** (exponent - 126);
      below += count;
      if (below >= this.nonZero / 2) return this.nonZero === 0 ? 0 : Math.min(typical, 0.75 * bound);
      if (below > CHANCE_VALUES) typical = Math.min(typical, (bound * this.nonZero) / 2 / (below - CHANCE_VALUES));
    }
    return 0;
  }
}
