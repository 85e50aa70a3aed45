import { counterGenerator } from './generators/counter.js';
import type { Generator } from './generators/generator.js';
import { MRG31K3P, MRG32K3A } from './generators/mrg.js';
import { MT19937 } from './generators/mt19937.js';
import { MTGP32 } from './generators/mtgp32.js';
import { PHILOX } from './generators/philox.js';
import { recurrenceGenerator } from './generators/recurrence.js';
import { LFSR113, XORWOW } from './generators/shift-registers.js';
import { THREEFRY_2X32, THREEFRY_2X64, THREEFRY_4X32, THREEFRY_4X64 } from './generators/threefry.js';

export const GENERATORS = {
  lfsr113: recurrenceGenerator(LFSR113),
  mrg31k3p: recurrenceGenerator(MRG31K3P),
  mrg32k3a: recurrenceGenerator(MRG32K3A),
  mtgp32: MTGP32,
  mt19937: MT19937,
  philox4x32_10: counterGenerator(PHILOX),
  threefry2x32_20: counterGenerator(THREEFRY_2X32),
  threefry2x64_20: counterGenerator(THREEFRY_2X64),
  threefry4x32_20: counterGenerator(THREEFRY_4X32),
  threefry4x64_20: counterGenerator(THREEFRY_4X64),
  xorwow: recurrenceGenerator(XORWOW),
} satisfies Record<string, Generator>;
export type GeneratorName = keyof typeof GENERATORS;
export const GENERATOR_NAMES = Object.keys(GENERATORS) as GeneratorName[];

export const ELEMENT_BYTES = { u8: 1, u16: 2, u32: 4, u64: 8, f16: 2, f32: 4, f64: 8 };
export type ElementType = keyof typeof ELEMENT_BYTES;
export const TYPES = Object.keys(ELEMENT_BYTES) as ElementType[];

export const DISTRIBUTIONS = ['uniform', 'normal', 'log-normal', 'poisson'] as const;
export type Distribution = (typeof DISTRIBUTIONS)[number];

/** What a buffer is filled with. */
export interface Variate {
  generator: GeneratorName;
  type: ElementType;
  distribution: Distribution;
  /** 0 for all but Poisson. */
  lambda: number;
}

export function isFloat(type: ElementType): boolean {
  return type.startsWith('f');
}

export function exists({ generator, type, distribution }: Variate): boolean {
  if (type === 'u64' && GENERATORS[generator].outputWords === 1) return false;
  return distribution === 'uniform' || (distribution === 'poisson' ? type === 'u32' : isFloat(type));
}

/** A distribution turns a group of so many 32-bit words of a stream into so many words of the buffer. */
export interface Grouping {
  inWords: number;
  outWords: number;
}

export function groupingOf({ generator, type, distribution }: Variate): Grouping {
  const { outputWords, raw } = GENERATORS[generator];
  const group = (inWords: number, outWords: number): Grouping => ({ inWords, outWords });
  if (distribution === 'poisson') return group(outputWords, 1);
  if (distribution === 'uniform') {
    return type === 'f64' ? group(raw ? 1 : 2, 2) : group(outputWords, type === 'f32' ? 1 : outputWords);
  }
  if (type !== 'f64') return type === 'f16' ? group(outputWords, 1) : group(2, 2);
  return generator === 'threefry2x32_20' ? group(1, 2) : group(raw ? 2 : 4, 4);
}
