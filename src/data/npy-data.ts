import { readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { ScalarType } from '../spec/job/buffer-spec.js';
import { at } from '../util/collections.js';
import { HALF_OVERFLOW } from './half.js';
import { NpyError, type NpyHeader } from './npy-header.js';
import { type ElementType, encode, SCALARS, unrepresentable } from './scalars.js';

/** The most numbers in memory at once. The larger it is, the fewer reads a file in Fortran order takes. */
const BLOCK_NUMBERS = 2 ** 22;
const WINDOW_BYTES = 2 ** 20;
/** Reading over a gap this short costs less than another read. */
const GAP_BYTES = 2 ** 13;
/** This runs in the API, which must go on answering. */
const NUMBERS_PER_TURN = 2 ** 14;

/** The least magnitudes that round to infinity. */
const OVERFLOW: Partial<Record<ElementType, number>> = { f16: HALF_OVERFLOW, f32: 2 ** 128 - 2 ** 103 };

/** The dtypes whose little-endian bytes need no conversion. */
const NATIVE_DTYPES: Record<ElementType, string> = {
  ...{ f32: 'f4', f16: 'f2', i32: 'i4', u32: 'u4', i16: 'i2', u16: 'u2', i8: 'i1', u8: 'u1' },
  ...{ snorm16: 'i2', unorm16: 'u2', snorm8: 'i1', unorm8: 'u1' },
};

/** Strides count numbers: `stride` in the file, and `targetStride` in C order. */
interface Axis {
  extent: number;
  stride: number;
  targetStride: number;
}

/** A box of the array that is one stretch in C order. `start` and `targetStart` place its first number. */
interface Block {
  axes: Axis[];
  start: number;
  targetStart: number;
  count: number;
}

export function naturalType({ dtype }: NpyHeader): ScalarType {
  if (dtype.startsWith('f')) return dtype === 'f2' ? 'f16' : 'f32';
  return dtype.startsWith('i') ? 'i32' : 'u32';
}

/** The array as little-endian elements of `type` in C order, a block at a time. */
export async function* npyData(
  file: number,
  header: NpyHeader,
  type: ElementType,
  blockNumbers = BLOCK_NUMBERS,
): AsyncGenerator<Uint8Array> {
  const { dtype, numberBytes, isLittleEndian, dataOffset } = header;
  const axes = axesOf(header);
  const isNative = axes.length === 1 && NATIVE_DTYPES[type] === dtype && (isLittleEndian || numberBytes === 1);
  for (const block of blocksOf(axes, header.count, blockNumbers)) {
    const bytes = new Uint8Array(block.count * SCALARS[type].bytes);
    if (isNative) readSync(file, bytes, 0, bytes.length, dataOffset + block.start * numberBytes);
    else await convert(file, header, block, type, bytes.buffer);
    yield bytes;
  }
}

/** In C order. An array that lies in that order already is one axis. */
function axesOf({ shape, count, isFortran, isComplex }: NpyHeader): Axis[] {
  const extents = shape.filter((extent) => extent > 1);
  if (!isFortran || extents.length < 2) return [{ extent: count, stride: 1, targetStride: 1 }];
  let [stride, targetStride] = [isComplex ? 2 : 1, count];
  const axes = extents.map((extent) => {
    targetStride /= extent;
    stride *= extent;
    return { extent, stride: stride / extent, targetStride };
  });
  return isComplex ? [...axes, { extent: 2, stride: 1, targetStride: 1 }] : axes;
}

function* blocksOf(axes: Axis[], total: number, most: number): Generator<Block> {
  const cutAt = axes.findIndex(({ targetStride }) => targetStride <= most);
  const cut = at(axes, cutAt);
  for (let targetStart = 0; targetStart < total; ) {
    const indexOn = ({ extent, targetStride }: Axis): number => Math.floor(targetStart / targetStride) % extent;
    const extent = Math.min(Math.floor(most / cut.targetStride), cut.extent - indexOn(cut));
    const start = axes.reduce((offset, axis) => offset + indexOn(axis) * axis.stride, 0);
    const count = extent * cut.targetStride;
    yield { axes: [{ ...cut, extent }, ...axes.slice(cutAt + 1)], start, targetStart, count };
    targetStart += count;
  }
}

/** Walks a block in the file's order, so that reads only go forward. */
async function convert(
  file: number,
  header: NpyHeader,
  block: Block,
  type: ElementType,
  target: ArrayBuffer,
): Promise<void> {
  const { get, numberBytes, isLittleEndian, dataOffset } = header;
  const elements = new SCALARS[type].view(target, 0, block.count);
  const toElement = converter(header, type);
  const wheels = block.axes.map((axis) => ({ ...axis, index: 0 })).sort((left, right) => left.stride - right.stride);
  const window = new DataView(new ArrayBuffer(windowBytes(wheels, numberBytes)));
  let [from, to, windowStart, windowEnd] = [block.start, 0, 0, 0];
  for (let done = 1; done <= block.count; done++) {
    const position = dataOffset + from * numberBytes;
    if (position + numberBytes > windowEnd) {
      windowStart = position;
      windowEnd = position + readSync(file, window, 0, window.byteLength, position);
    }
    elements[to] = toElement(get(window, position - windowStart, isLittleEndian), block.targetStart + to);
    for (const wheel of wheels) {
      const steps = wheel.index + 1 < wheel.extent ? 1 : -wheel.index;
      wheel.index += steps;
      from += steps * wheel.stride;
      to += steps * wheel.targetStride;
      if (steps === 1) break;
    }
    if (done % NUMBERS_PER_TURN === 0) await setImmediate();
  }
}

/** The span of the innermost axes, up to the first long gap. */
function windowBytes(innermostFirst: Axis[], numberBytes: number): number {
  let span = numberBytes;
  for (const { extent, stride } of innermostFirst) {
    if (extent > 1 && stride * numberBytes - span > GAP_BYTES) break;
    span += (extent - 1) * stride * numberBytes;
  }
  return Math.min(span, WINDOW_BYTES);
}

function converter({ dtype }: NpyHeader, type: ElementType): (value: number, index: number) => number {
  const overflow = OVERFLOW[type];
  // Images are saved as the integers that stand for their fractions.
  const holdsCodes = SCALARS[type].norm && /^[iu]/.test(dtype);
  const stored = holdsCodes ? (type.replace('snorm', 'i').replace('unorm', 'u') as ElementType) : type;
  return (value, index) => {
    const overflows = overflow !== undefined && Math.abs(value) >= overflow && Number.isFinite(value);
    if (!overflows && !unrepresentable(stored, value)) return encode(stored, value);
    throw new NpyError(
      `Its element ${index} is ${value}, which does not fit ${type}. Change the buffer's type, or the data.`,
    );
  };
}
