import { at, range } from '../../util/collections.js';
import { isFloat, type Variate } from './catalogue.js';
import { readBytes } from './elements.js';
import { MAX_TABLE_LAMBDA, poissonMasses } from './poisson.js';

/** The chance that a right sample fails. */
const FALSE_ALARM = 1e-12;
/** What rocRAND's own methods may be off by: rounding to f16, the approximate quantile, Poisson as a normal. */
const METHOD_ERROR = 0.003;
const UNIFORM_CUTS = 32;

/** Multiples of a quarter, up to 3 either way. */
const DEVIATIONS = range(25).map((index) => (index - 12) / 4);

/** The distribution has the share `below` of its mass at or under `value`. */
interface Cut {
  value: number;
  below: number;
}

/** By its power series, which settles quickly within three deviations. */
function normalShare(x: number): number {
  let total = 0;
  for (let term = x, odd = 3; total + term !== total; term *= (x * x) / odd, odd += 2) total += term;
  return 0.5 + (total * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI);
}

function cutsOf({ type, distribution, lambda }: Variate): Cut[] {
  if (distribution === 'uniform') {
    const shares = range(UNIFORM_CUTS + 1).map((index) => index / UNIFORM_CUTS);
    return shares.map((below) => ({ value: isFloat(type) ? below : below * 256 ** readBytes(type) - 1, below }));
  }
  if (distribution !== 'poisson') {
    return DEVIATIONS.map((x) => ({ value: distribution === 'normal' ? x : Math.exp(x), below: normalShare(x) }));
  }
  const values = DEVIATIONS.map((x) => Math.floor(lambda + x * Math.sqrt(lambda)));
  if (lambda > MAX_TABLE_LAMBDA) {
    return values.map((value) => ({ value, below: normalShare((value + 0.5 - lambda) / Math.sqrt(lambda)) }));
  }
  const { first, masses } = poissonMasses(lambda);
  const massUpTo = (value: number): number =>
    masses.reduce((total, mass, index) => (first + index <= value ? total + mass : total), 0);
  return values.map((value) => ({ value, below: massUpTo(value) }));
}

/**
 * Kolmogorov's test at fixed cuts, by the bound of Dvoretzky, Kiefer and Wolfowitz, which holds for every sample size
 * and for discrete distributions.
 */
export function fitTest(variate: Variate): (sample: Float64Array) => Misfit | undefined {
  const cuts = cutsOf(variate);
  const values = Float64Array.from(cuts, ({ value }) => value);
  return (sample) => {
    const counts = new Uint32Array(values.length + 1);
    for (const element of sample) {
      let bin = 0;
      for (let end = values.length; bin < end; ) {
        const middle = (bin + end) >> 1;
        if (element <= (values[middle] as number)) end = middle;
        else bin = middle + 1;
      }
      counts[bin] = (counts[bin] as number) + 1;
    }
    const bound = METHOD_ERROR + Math.sqrt(Math.log(2 / FALSE_ALARM) / (2 * sample.length));
    let seen = 0;
    for (const [bin, cut] of cuts.entries()) {
      seen += at(counts, bin);
      if (Math.abs(seen / sample.length - cut.below) > bound) return { ...cut, found: seen / sample.length };
    }
    return undefined;
  };
}

export interface Misfit extends Cut {
  /** The sample's share at or under `value`. */
  found: number;
}
