import { at, range, sum } from '../../util/collections.js';
import { WORD } from './generators/generator.js';

/** Past this, rocRAND rounds a normal value. */
export const MAX_TABLE_LAMBDA = 4000;
/** A header of four words, and four for each of up to 849 columns. */
export const POISSON_WORDS = 4 * 850;
const LEAST_PROBABILITY = 1e-12;

/** The probabilities of `first`, `first + 1`, and so on, without the tails. */
export function poissonMasses(lambda: number): { first: number; masses: number[] } {
  const mode = Math.floor(lambda);
  const reach = Math.ceil(10 * Math.sqrt(lambda)) + 30;
  const below = [1];
  const above = [1];
  for (let step = 1; step <= reach; step++) {
    if (step <= mode) below.push((at(below, step - 1) * (mode - step + 1)) / lambda);
    above.push((at(above, step - 1) * lambda) / (mode + step));
  }
  const weights = [...below.toReversed(), ...above.slice(1)];
  const least = LEAST_PROBABILITY * sum(weights);
  const kept = weights.filter((weight) => weight >= least);
  const total = sum(kept);
  const first = mode - (below.length - 1) + weights.findIndex((weight) => weight >= least);
  return { first, masses: kept.map((weight) => weight / total) };
}

/** A column gives `own` for a share `keep` of its draws, and `alias` for the rest. */
export interface Column {
  keep: number;
  own: number;
  alias: number;
}

/** Vose's method, pairing the columns in the order that rocRAND does. */
export function aliasTable(lambda: number): Column[] {
  const { first, masses } = poissonMasses(lambda);
  const count = masses.length;
  const columns = range(count).map((index) => ({ keep: 1, own: first + index, alias: first + index }));
  const light: number[] = [];
  const heavy: number[] = [];
  const file = (index: number): number => (at(masses, index) < 1 / count ? light : heavy).push(index);
  for (const index of range(count)) file(index);
  while (light.length > 0 && heavy.length > 0) {
    const small = light.pop() as number;
    const large = heavy.pop() as number;
    columns[small] = { keep: count * at(masses, small), own: first + small, alias: first + large };
    masses[large] = at(masses, large) + at(masses, small) - 1 / count;
    file(large);
  }
  return columns;
}

/** `keep` as a 64-bit threshold, low word first. */
export function threshold({ keep }: Column): [low: number, high: number] {
  const scaled = Math.ceil(keep * WORD * WORD);
  return keep < 1 ? [scaled % WORD, Math.floor(scaled / WORD)] : [WORD - 1, WORD - 1];
}

/** Laid out as `Poisson` in distributions.wgsl. */
export function poissonWords(lambda: number): Uint32Array {
  const columns = lambda > MAX_TABLE_LAMBDA ? [] : aliasTable(lambda);
  const words = new Uint32Array(POISSON_WORDS);
  words.set([columns.length, Math.floor(lambda)]);
  new Float32Array(words.buffer).set([lambda % 1, Math.sqrt(lambda)], 2);
  for (const [index, column] of columns.entries()) {
    words.set([...threshold(column), column.own, column.alias], 4 * (index + 1));
  }
  return words;
}
