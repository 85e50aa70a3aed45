import type { Slots } from '../../formula/operators.js';
import { invalid } from '../../spec/invalid.js';
import { quote } from '../../util/suggest.js';
import type { Layout } from '../../wgsl/reflect/layout.js';
import type { BufferRange } from '../program.js';
import type { BufferPart } from './buffer-part.js';

// A number that waits on a device's limits is NaN here, and passes every check.

const WORD = 4;
/** The finest that a device is taken to allow. An offset that WebGPU's default does not allow is a requirement. */
const LEAST_BINDING_ALIGNMENT = 16;

/** A part, with the buffer that it means at one launch. */
export interface PickedPart {
  part: BufferPart;
  buffer: string;
  bytes: number;
}

export function boundRange(
  picked: PickedPart,
  slots: Slots,
  variable: string,
  layout: Layout | undefined,
): BufferRange {
  const { part } = picked;
  const offset = part.get('offset', slots, 0) ?? 0;
  if (offset % LEAST_BINDING_ALIGNMENT > 0) {
    const message = `The offset is ${offset} bytes, which breaks the alignment of bindings. Use a multiple of 256, or of as little as ${LEAST_BINDING_ALIGNMENT} where the device's minStorageBufferOffsetAlignment or minUniformBufferOffsetAlignment allows it.`;
    throw part.fault(['offset'], message);
  }
  const range = rangeOf(picked, slots);
  if (!layout || !(range.size < layout.size)) return range;
  const message = `The range has ${range.size} bytes, but the variable ${quote(variable)} needs at least ${layout.size}.`;
  throw part.fault(['size', 'offset'], message);
}

/** `otherSize` holds where the part states none. Without either, it goes to the end. */
export function rangeOf({ part, buffer, bytes }: PickedPart, slots: Slots, otherSize?: number): BufferRange {
  const offset = part.get('offset', slots, 0) ?? 0;
  const size = part.get('size', slots, 1) ?? otherSize ?? bytes - offset;
  for (const [field, value] of [['offset', offset] as const, ['size', size] as const]) {
    if (value % WORD > 0)
      throw part.fault([field], `The ${field} is ${value}. It counts bytes, and must be a multiple of ${WORD}.`);
  }
  const end = `the end of ${quote(buffer)}, which has ${bytes} bytes`;
  if (offset >= bytes) throw part.fault(['offset'], `The offset ${offset} is at or past ${end}.`);
  if (offset + size > bytes)
    throw part.fault(['size', 'offset'], `${size} bytes from offset ${offset} run past ${end}.`);
  return { buffer, offset, size };
}

/** The size is the one that either side states, or else all that is left of the source. */
export function copiedRanges(
  source: PickedPart,
  target: PickedPart,
  slots: Slots,
): { from: BufferRange; to: BufferRange } {
  if (source.buffer === target.buffer && source.part.choice.isKnown && target.part.choice.isKnown) {
    const message = `WebGPU cannot copy within one buffer, and both sides are ${quote(source.buffer)}. Copy through a scratch buffer.`;
    throw invalid(target.part.pointer, message);
  }
  const from = rangeOf(source, slots, target.part.get('size', slots, 1));
  const to = rangeOf(target, slots, from.size);
  if (!(Math.abs(from.size - to.size) > 0)) return { from, to };
  throw target.part.fault(
    ['size'],
    `It copies ${from.size} bytes into a range of ${to.size}. Give one of the two sizes.`,
  );
}
