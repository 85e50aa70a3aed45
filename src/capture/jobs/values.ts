import { SCALARS } from '../../data/scalars.js';
import { range, sum } from '../../util/collections.js';
import type { Layout } from '../../wgsl/reflect/layout.js';

/** A variable with more numbers than this is data, and goes in a file. */
const MOST_NAMED_SCALARS = 256;
const QUIET_NAN = { f32: 0x7fc00000, f16: 0x7e00 };
/** Enough to tell any two f32 numbers apart. */
const F32_DIGITS = 9;

export function isNameable(layout: Layout): boolean {
  return layout.size <= MOST_NAMED_SCALARS * 16 && scalarCount(layout) <= MOST_NAMED_SCALARS;
}

function scalarCount(layout: Layout): number {
  if (layout.kind === 'scalar') return 1;
  if (layout.kind === 'struct') return sum(layout.members.map((member) => scalarCount(member.layout)));
  return (layout.count ?? Number.POSITIVE_INFINITY) * scalarCount(layout.element);
}

/** A variable's bytes as a job's `value`. Undefined where that would lose bits, as with a NaN that holds an integer. */
export function unpackValue(bytes: Uint8Array, layout: Layout): unknown {
  const memory = new Uint8Array(layout.size);
  memory.set(bytes.subarray(0, layout.size));
  let isExact = true;
  const read = (part: Layout, offset: number): unknown => {
    if (part.kind === 'struct')
      return Object.fromEntries(part.members.map((each) => [each.name, read(each.layout, offset + each.offset)]));
    if (part.kind === 'sequence')
      return range(part.count ?? 0).map((index) => read(part.element, offset + index * part.stride));
    const number = new SCALARS[part.type].view(memory.buffer, offset, 1)[0] as number;
    if (part.type === 'i32' || part.type === 'u32') return number;
    const bits = new (part.type === 'f32' ? Uint32Array : Uint16Array)(memory.buffer, offset, 1)[0];
    if (Number.isNaN(number) && bits !== QUIET_NAN[part.type]) isExact = false;
    return writtenFloat(number);
  };
  const value = read(layout, 0);
  return isExact ? value : undefined;
}

/** The shortest decimal that gives the same bits, so 0.1 and not 0.10000000149011612. */
function writtenFloat(number: number): number | string {
  if (Object.is(number, -0)) return '-0';
  if (!Number.isFinite(number)) return String(number);
  const roundings = range(F32_DIGITS).map((digits) => Number(number.toPrecision(digits + 1)));
  return roundings.find((rounded) => Math.fround(rounded) === number) ?? number;
}
