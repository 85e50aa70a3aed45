import type { Binding } from '../../spec/results/kernel.js';
import { quote } from '../../util/suggest.js';
import { isWritable } from '../program.js';

const ALL = Number.POSITIVE_INFINITY;

/** The first two bindings of one dispatch that WebGPU does not allow together, and why. */
export function findAliasing(bindings: Binding[]): { variables: [string, string]; message: string } | undefined {
  if (new Set(bindings.map(({ buffer }) => buffer)).size === bindings.length) return undefined;
  for (const writer of bindings.filter(isWritable)) {
    for (const other of bindings) {
      const cause = other !== writer && other.buffer === writer.buffer && conflictOf(writer, other);
      if (!cause) continue;
      const both = `The variables ${quote(writer.variable)} and ${quote(other.variable)} are both bound to ${quote(writer.buffer)}`;
      return { variables: [writer.variable, other.variable], message: `${both}${cause}` };
    }
  }
  return undefined;
}

function conflictOf(writer: Binding, other: Binding): string | undefined {
  if (writer.format) {
    const shareLevels = overlap(writer.baseMipLevel, writer.mipLevelCount, other.baseMipLevel, other.mipLevelCount);
    return shareLevels &&
      overlap(writer.baseArrayLayer, writer.arrayLayerCount, other.baseArrayLayer, other.arrayLayerCount)
      ? ', in views that overlap, and the first is writable. Give each its own levels or layers, as with "mipLevelCount": 1.'
      : undefined;
  }
  if (overlap(writer.offset, writer.size, other.offset, other.size))
    return ', in ranges that overlap, and the first is writable. WebGPU does not allow that. Give each a range or a buffer of its own.';
  return isWritable(other)
    ? undefined
    : ', and only the first is writable. WebGPU does not allow that in one dispatch, even for ranges that lie apart. Declare both read_write, or use two buffers.';
}

/** False where a number is NaN, as it waits on a device's limits. */
function overlap(start = 0, length = ALL, otherStart = 0, otherLength = ALL): boolean {
  return start < otherStart + otherLength && otherStart < start + length;
}
