import { f16round } from '@petamoriken/float16';
import { ELEMENT_BYTES, GENERATORS, groupingOf, isFloat, type Variate } from './catalogue.js';
import { type Generator, WORD } from './generators/generator.js';
import { aliasTable, type Column, MAX_TABLE_LAMBDA, threshold } from './poisson.js';

/** Element `index` of the group that some words of a stream make. A u64 counts as two elements of 32 bits. */
export type Draw = (words: Uint32Array, index: number) => number;

type Unit = (words: Uint32Array, index: number) => number;

const word = (words: Uint32Array, index: number): number => words[index] as number;
const unit16 = (bits: number): number => ((bits & 0xffff) + 1) / 2 ** 16;
const unit53 = (low: number, high: number): number => (low + high * WORD + 1) / 2 ** 53;

/** Winitzki's approximation of the normal quantile, with rocRAND's f32 root of 2, and its 0 for a `p` of 1. */
export function quantile(p: number): number {
  if (p === 1) return 0;
  const a = 0.147;
  const logarithm = Math.log(4 * p * (1 - p));
  const tau = 2 / (a * Math.PI) + logarithm / 2;
  return Math.sign(p - 0.5) * Math.fround(Math.SQRT2) * Math.sqrt(Math.sqrt(tau * tau - logarithm / a) - tau);
}

/** The ways in which distributions read a generator's words. */
function readersOf({ raw, outputWords }: Generator): Record<'bits' | 'single' | 'whole', Unit> {
  const bits: Unit = raw ? (words, index) => raw.toWord(word(words, index)) : word;
  return {
    bits,
    single: raw
      ? (words, index) => Math.fround(word(words, index) * (1 / raw.modulus))
      : (words, index) => Math.fround(Math.fround(word(words, index)) / WORD + 1 / WORD),
    whole:
      outputWords === 2
        ? (words) => (word(words, 1) * 2 ** 21 + (word(words, 0) >>> 11) + 1) / 2 ** 53
        : (words) => (bits(words, 0) + 1) / WORD,
  };
}

function uniform({ generator, type }: Variate): Draw {
  const { raw, outputWords } = GENERATORS[generator];
  const { bits, single, whole } = readersOf(GENERATORS[generator]);
  if (type === 'f32') return (words) => single(words, outputWords - 1);
  if (type === 'f64' && raw) return (words) => word(words, 0) * (1 / raw.modulus);
  if (type === 'f64') return outputWords === 2 ? whole : (words) => unit53(word(words, 0), word(words, 1) >>> 11);
  if (ELEMENT_BYTES[type] >= 4) return bits;
  const width = 8 * ELEMENT_BYTES[type];
  const piece: Draw = (words, index) => (bits(words, (index * width) >> 5) >>> (index * width)) & ((1 << width) - 1);
  return isFloat(type) ? (words, index) => f16round(unit16(piece(words, index))) : piece;
}

function normal(variate: Variate): Draw {
  const generator = GENERATORS[variate.generator];
  const { bits, single, whole } = readersOf(generator);
  const { inWords } = groupingOf(variate);
  const boxMuller =
    (unit: Unit): Draw =>
    (words, index) =>
      Math.sqrt(-2 * Math.log(unit(words, 0))) * (index === 0 ? Math.sin : Math.cos)(2 * Math.PI * unit(words, 1));
  if (variate.type === 'f16') {
    return boxMuller((words, index) => unit16(inWords === 2 ? bits(words, index) : bits(words, 0) >>> (16 * index)));
  }
  if (variate.type === 'f32' || generator.raw) return boxMuller(single);
  if (inWords === 1) return (words) => quantile(whole(words, 0));
  return boxMuller((words, index) => {
    const high = word(words, 2 * index + 1);
    return unit53((word(words, 2 * index) ^ (high << 21)) >>> 0, high >>> 11);
  });
}

function poisson({ generator, lambda }: Variate): Draw {
  const { bits, whole } = readersOf(GENERATORS[generator]);
  if (lambda > MAX_TABLE_LAMBDA) return (words) => lambda + Math.sqrt(lambda) * quantile(whole(words, 0));
  const columns = aliasTable(lambda);
  const thresholds = columns.map(threshold);
  const isWide = GENERATORS[generator].outputWords === 2;
  return (words) => {
    const lower = isWide ? word(words, 0) * columns.length : 0;
    const upper = bits(words, isWide ? 1 : 0) * columns.length + Math.floor(lower / WORD);
    const column = Math.floor(upper / WORD);
    const [low, high] = thresholds[column] as [number, number];
    const { own, alias } = columns[column] as Column;
    return (upper >>> 0) - high + Math.sign((lower >>> 0) - low) / 2 < 0 ? own : alias;
  };
}

/** Normal values, and Poisson values that come from them, are not rounded to the type. */
export function drawOf(variate: Variate): Draw {
  if (variate.distribution === 'uniform') return uniform(variate);
  if (variate.distribution === 'poisson') return poisson(variate);
  const standard = normal(variate);
  return variate.distribution === 'normal' ? standard : (words, index) => Math.exp(standard(words, index));
}
