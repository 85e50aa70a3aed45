import { clamp } from '../util/collections.js';
import { Random } from '../util/random.js';
import type { Contents } from './contents.js';
import { evaluateRows } from './expression-fill.js';
import { halfBits, nearestHalfBits } from './half.js';
import { type DataLayout, forEachRun } from './layout.js';
import { type ElementType, SCALARS, unrepresentable } from './scalars.js';

export const DEFAULT_RANDOM_MAX = { float: 1, integer: 100 };
const NUMBERS_AT_ONCE = 2048;
/** As the bits of an f32, a whole number of less than this size is a subnormal or a NaN. */
const LEAST_FLOAT_BITS = 2 ** 23;

/** Stores a number as a type, at a byte. */
type Store = (type: ElementType, offset: number, value: number) => void;
/** Gives the type under which a member takes a number, and that number. */
type Convert = (member: ElementType, number: number) => [ElementType, number];

/**
 * Writes a fill of numbers into a buffer whose members have several types. The numbers are counted in elements of the
 * buffer's own type, and each member takes the one at its first byte.
 */
export function writeMembers(contents: Contents, layout: DataLayout, target: ArrayBuffer): void {
  const { type, length, source } = contents;
  const { bytes } = SCALARS[type];
  const isRandom = source.kind === 'random';
  const store = storeIn(target, isRandom ? halfBits : nearestHalfBits);
  const convert = isRandom ? fromDraw(source) : fromNumber(type);

  /** Gives how many numbers come before the first that does not fit. */
  const write = (numbers: Float64Array, start: number): number => {
    const [from, to] = [start * bytes, (start + numbers.length) * bytes];
    let fitting = numbers.length;
    const put = (member: ElementType, offset: number): void => {
      const index = Math.floor((offset - from) / bytes);
      const [stored, value] = convert(member, numbers[index] as number);
      if (unrepresentable(stored, value)) fitting = Math.min(fitting, index);
      else store(stored, offset - (offset % SCALARS[stored].bytes), value);
    };
    // Padding holds what it would without a layout, where it can.
    for (let offset = from; offset < to; offset += bytes) put(type, offset);
    fitting = numbers.length;
    forEachRun(layout, from, to, ({ type: member, size }, offset, count) => {
      for (let index = 0; index < count; index++) put(member, offset + index * size);
    });
    return fitting;
  };

  if (source.kind === 'expression') {
    evaluateRows(source, contents, write);
    return;
  }
  const random = isRandom ? new Random(source.seed) : undefined;
  const numbers = new Float64Array(NUMBERS_AT_ONCE).fill(source.kind === 'constant' ? Number(source.value) : 0);
  for (let start = 0; start < length; start += NUMBERS_AT_ONCE) {
    random?.fill(numbers);
    if (source.kind === 'values') numbers.set(source.values.slice(start, start + NUMBERS_AT_ONCE).map(Number));
    write(numbers.subarray(0, length - start), start);
  }
}

/** The type as which a member of a buffer takes a number. Where that is the buffer's, the number gives its bits. */
export function storedType(buffer: ElementType, member: ElementType, number: number): ElementType {
  if (unrepresentable(member, number)) return buffer;
  if (!SCALARS[buffer].bounds || SCALARS[member].bounds || unrepresentable(buffer, number)) return member;
  return member === 'f32' && Math.abs(number) < LEAST_FLOAT_BITS ? member : buffer;
}

function fromNumber(buffer: ElementType): Convert {
  return (member, number) => [storedType(buffer, member, number), number];
}

function fromDraw({ min, max, hasDefaultMax }: Contents['source'] & { kind: 'random' }): Convert {
  return (member, draw) => {
    const { bounds } = SCALARS[member];
    const most = hasDefaultMax ? Math.max(min, DEFAULT_RANDOM_MAX[bounds ? 'integer' : 'float']) : max;
    if (!bounds) return [member, min + draw * (most - min)];
    const within = (bound: number): number => clamp(bound, bounds[0], bounds[1]);
    const [low, high] = [within(Math.ceil(min)), within(Math.floor(most))];
    return [member, low + Math.floor(draw * (high - low + 1))];
  };
}

function storeIn(target: ArrayBuffer, bitsOfHalf: (value: number) => number): Store {
  const view = new DataView(target);
  return (type, offset, value) => {
    if (type === 'f32') view.setFloat32(offset, value, true);
    else if (type === 'f16') view.setUint16(offset, bitsOfHalf(value), true);
    else view.setUint32(offset, value, true);
  };
}
