import type { Scalar } from '../spec/job/buffer-spec.js';
import type { TextureShape } from '../spec/job/texture-spec.js';
import type { Config } from '../spec/schema.js';
import { Random } from '../util/random.js';
import { type ExpressionSource, writeExpression } from './expression-fill.js';
import { halfBits } from './half.js';
import { type DataLayout, scalarsOf } from './layout.js';
import { writeMembers } from './member-fill.js';
import { type ElementType, encode, SCALARS, type ScalarArray, wholeWords } from './scalars.js';

/** Where a buffer's elements come from. It is plain data, so each runner can produce them for itself. */
export type Source =
  | { kind: 'zeros' }
  | { kind: 'constant'; value: Scalar }
  | { kind: 'random'; min: number; max: number; seed: number; hasDefaultMax?: boolean }
  | ExpressionSource
  | { kind: 'values'; values: Scalar[] }
  | { kind: 'base64'; base64: string }
  | { kind: 'blob'; id: string }
  | { kind: 'host'; function: string; values: Config; pointer: string };

export interface Contents {
  type: ElementType;
  length: number;
  source: Source;
  /** Set where the elements are a texture's channels. */
  texture?: TextureShape;
  /** Set where the variable is more than an array of `type`, and that matters to a fill or a check. */
  layout?: DataLayout;
}

const DRAWS_AT_ONCE = 2048;

export function dataBytes({ type, length }: Pick<Contents, 'type' | 'length'>): number {
  return length * SCALARS[type].bytes;
}

export function bufferBytes(contents: Pick<Contents, 'type' | 'length'>): number {
  return wholeWords(dataBytes(contents));
}

/** Whether its members have other types than the buffer's own. */
export function isMixed({ type, layout }: Pick<Contents, 'type' | 'layout'>): boolean {
  return layout !== undefined && scalarsOf(layout).some((scalar) => scalar.type !== type);
}

/** Whether a source gives numbers, and not bytes. */
export function isNumeric({ kind }: Source): boolean {
  return kind === 'constant' || kind === 'random' || kind === 'expression' || kind === 'values';
}

/** Writes the contents into zeroed memory. Blobs and host functions are left to the runtime's host. */
export function writeContents(
  contents: Contents & { source: { kind: Exclude<Source['kind'], 'host' | 'blob'> } },
  target: ArrayBuffer,
): void {
  const { type, length, source, layout } = contents;
  if (layout && isMixed(contents) && isNumeric(source)) {
    writeMembers(contents, layout, target);
    return;
  }
  const elements = new SCALARS[type].view(target, 0, length);
  switch (source.kind) {
    case 'zeros':
      break;
    case 'constant':
      elements.fill(encode(type, Number(source.value)));
      break;
    case 'random':
      writeRandom(source, type, type === 'f16' ? new Uint16Array(target, 0, length) : elements);
      break;
    case 'expression':
      writeExpression(source, contents, target);
      break;
    case 'values':
      for (const [index, value] of source.values.entries()) elements[index] = encode(type, Number(value));
      break;
    case 'base64':
      writeBase64(source.base64, new Uint8Array(target));
  }
}

/** For f16, `elements` takes the bits. */
function writeRandom({ min, max, seed }: Source & { kind: 'random' }, type: ElementType, elements: ScalarArray): void {
  const random = new Random(seed);
  const draws = new Float64Array(Math.min(elements.length, DRAWS_AT_ONCE));
  const convert = converterFor(type, min, max);
  for (let start = 0; start < elements.length; start += draws.length) {
    random.fill(draws);
    convert(draws, elements, start, Math.min(draws.length, elements.length - start));
  }
}

type Converter = (draws: Float64Array, elements: ScalarArray, start: number, count: number) => void;

/** A loop for each kind, so that the compiler sees one type of array in each. */
function converterFor(type: ElementType, min: number, max: number): Converter {
  const width = max - min;
  if (type === 'f32') {
    return (draws, elements, start, count) => {
      for (let at = 0; at < count; at++) elements[start + at] = min + (draws[at] as number) * width;
    };
  }
  if (SCALARS[type].bounds) {
    return (draws, elements, start, count) => {
      for (let at = 0; at < count; at++) elements[start + at] = min + Math.floor((draws[at] as number) * (width + 1));
    };
  }
  const bitsOf = type === 'f16' ? halfBits : (value: number): number => encode(type, value);
  return (draws, elements, start, count) => {
    for (let at = 0; at < count; at++) elements[start + at] = bitsOf(min + (draws[at] as number) * width);
  };
}

/** Takes either alphabet, and ignores white space, padding and a last digit that makes no byte. */
function writeBase64(text: string, target: Uint8Array): void {
  const digits = text.replace(/[\s=]/g, '').replaceAll('-', '+').replaceAll('_', '/');
  const bytes = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  for (let at = 0; at < bytes.length; at++) target[at] = bytes.charCodeAt(at);
}
