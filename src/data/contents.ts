import { closeSync, openSync, readSync } from 'node:fs';
import type { ExpressionSpec, Scalar, ScalarType } from '../job/buffer-spec.js';
import type { Config } from '../job/schema.js';
import { Expression } from '../space/expression.js';
import { Random } from '../util/random.js';
import { halfBits } from './half.js';
import { SCALARS, type ScalarArray, unrepresentable, wholeWords } from './scalars.js';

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
  type: ScalarType;
  length: number;
  source: Source;
}

export const INDEX_NAME = 'i';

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
      elements.fill(Number(source.value));
      break;
    case 'random':
      writeRandom(source, type, type === 'f16' ? new Uint16Array(target, 0, length) : elements);
      break;
    case 'expression':
      writeExpression(source, type, elements);
      break;
    case 'values':
      for (const [index, value] of source.values.entries()) elements[index] = Number(value);
      break;
    case 'base64':
      Buffer.from(target).write(source.base64, 'base64');
      break;
    case 'file':
      readInto(source.path, target, dataBytes(contents));
  }
}

/** For f16, `elements` takes the bits. */
function writeRandom({ min, max, seed }: Source & { kind: 'random' }, type: ScalarType, elements: ScalarArray): void {
  const random = new Random(seed);
  const { length } = elements;
  if (SCALARS[type].bounds) {
    for (let index = 0; index < length; index++) elements[index] = min + random.below(max - min + 1);
  } else if (type === 'f16') {
    for (let index = 0; index < length; index++) elements[index] = halfBits(min + random.next() * (max - min));
  } else {
    for (let index = 0; index < length; index++) elements[index] = min + random.next() * (max - min);
  }
}

function writeExpression(source: Source & { kind: 'expression' }, type: ScalarType, elements: ScalarArray): void {
  const names = new Map([...Object.keys(source.scope), INDEX_NAME].map((name, slot) => [name, slot]));
  const expression = new Expression(source.expression, names, source.pointer);
  const slots = [...Object.values(source.scope), 0];
  const [indexSlot, { length }, isInteger] = [slots.length - 1, elements, SCALARS[type].bounds !== undefined];
  for (let index = 0; index < length; index++) {
    slots[indexSlot] = index;
    const value = expression.number(slots);
    const misfit = isInteger && unrepresentable(type, value);
    if (misfit) throw expression.fault(`at i = ${index}, ${misfit}`);
    elements[index] = value;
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
