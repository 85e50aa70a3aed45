import { bufferBytes } from '../../data/contents.js';
import type { Dataset, SharedBuffer } from '../../plan/program.js';
import { sum } from '../../util/collections.js';

/**
 * A buffer with data may have a copy to restore it from, and an output another to compare it with.
 * A texture is restored from a copy even where it is all zeros, and is checked in one more.
 */
function copiesOf({ contents, check }: SharedBuffer): number {
  return (
    1 +
    Number(contents.source.kind !== 'zeros' || !!contents.texture) +
    Number(!!check && !check.isPerConfig) +
    Number(!!check && !!contents.texture)
  );
}

/** The most of the device's memory that one runner takes for a case's data. */
export function bytesPerRunner(dataset: Dataset): number {
  return sum(Object.values(dataset).map((buffer) => bufferBytes(buffer.contents) * copiesOf(buffer)));
}
