import { closeSync, openSync, readSync } from 'node:fs';
import type { ExpressionSpec, Scalar } from '../job/buffer-spec.js';
import type { Config } from '../job/schema.js';
import type { TextureShape } from '../job/texture-spec.js';
import { Expression } from '../space/expression.js';
import { Random } from '../util/random.js';
import { halfBits } from './half.js';
import { type ElementType, encode, SCALARS, type ScalarArray, unrepresentable, wholeWords } from './scalars.js';
import { locator } from './texture-formats.js';

/** Where a buffer's elements come from. It is plain data, so each runner can produce them for itself. */
export type Source =
  | { kind: 'zeros' }
  | { kind: 'constant'; value: Scalar }
  | { kind: 'random'; min: number; max: number; seed: number }
  | { kind: 'expression'; expression: ExpressionSpec; scope: Config; pointer: string }
  | { kind: 'values'; values: Scalar[] }
  | { kind: 'base64'; base64: string }
  | { kind: 'file'; path: string }
  | { kind: 'host'; function: string; values: Config; pointer: string };

export interface Contents {
  type: ElementType;
  length: number;
  source: Source;
  /** Set where the elements are a texture's channels. */
  texture?: TextureShape;
}

export const INDEX_NAME = 'i';
/** What a texture's fill also sees, unless the job has names of its own like these. */
export const TEXEL_NAMES = ['x', 'y', 'z', 'c'];

const DRAWS_AT_ONCE = 2048;
/** One read cannot pass 2 GiB. */
const READ_BYTES = 2 ** 30;

export function dataBytes({ type, length }: Pick<Contents, 'type' | 'length'>): number {
  return length * SCALARS[type].bytes;
}

export function bufferBytes(contents: Pick<Contents, 'type' | 'length'>): number {
  return wholeWords(dataBytes(contents));
}

/** Writes the contents into zeroed memory. Host functions lie a layer above, in `produce`. */
export function writeContents(
  contents: Contents & { source: { kind: Exclude<Source['kind'], 'host'> } },
  target: ArrayBuffer,
): void {
  const { type, length, source } = contents;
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
      writeExpression(source, contents, elements);
      break;
    case 'values':
      for (const [index, value] of source.values.entries()) elements[index] = encode(type, Number(value));
      break;
    case 'base64':
      Buffer.from(target).write(source.base64, 'base64');
      break;
    case 'file':
      readInto(source.path, target, dataBytes(contents));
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

function writeExpression(
  source: Source & { kind: 'expression' },
  { type, texture }: Contents,
  elements: ScalarArray,
): void {
  // Of two like names the later wins.
  const names = [...TEXEL_NAMES, ...Object.keys(source.scope), INDEX_NAME];
  const slots = [...TEXEL_NAMES.map(() => 0), ...Object.values(source.scope), 0];
  const expression = new Expression(
    source.expression,
    new Map(names.map((name, slot) => [name, slot])),
    source.pointer,
  );
  const { bounds, norm } = SCALARS[type];
  const [indexSlot, { length }, isBounded] = [slots.length - 1, elements, (bounds ?? norm) !== undefined];
  const locate = texture && locator(texture);
  for (let index = 0; index < length; index++) {
    slots[indexSlot] = index;
    if (locate) [slots[0], slots[1], slots[2], slots[3]] = locate(index) as [number, number, number, number];
    const value = expression.number(slots);
    const misfit = isBounded && unrepresentable(type, value);
    if (misfit) throw expression.fault(`at i = ${index}, ${misfit}`);
    elements[index] = norm ? encode(type, value) : value;
  }
}

function readInto(path: string, target: ArrayBuffer, bytes: number): void {
  const file = openSync(path, 'r');
  try {
    for (let offset = 0; offset < bytes; ) {
      const read = readSync(file, new Uint8Array(target, offset, Math.min(READ_BYTES, bytes - offset)));
      if (read === 0) throw new Error(`A data file ends after ${offset} of its ${bytes} bytes.`);
      offset += read;
    }
  } finally {
    closeSync(file);
  }
}
