import { bufferBytes, type Contents } from '../../data/contents.js';
import { rowsOf } from '../../data/texture-formats.js';
import { overLimit, TrialFault } from '../../spec/faults.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Dispatch, SharedBuffer } from '../program.js';
import { bufferNeeds, dispatchNeeds, type LimitNeed } from '../target/needs.js';

// What the tuning device must allow: a config's own needs, and those of loading and checking its data.

export function bufferFits({ contents, check }: SharedBuffer, limits: DeviceLimits): boolean {
  try {
    (check ? assertOutputFits : assertBufferFits)('', contents, limits);
    return true;
  } catch (error) {
    if (error instanceof TrialFault) return false;
    throw error;
  }
}

function assertWithin(limits: DeviceLimits, needs: Iterable<LimitNeed>): void {
  for (const { limit, what, amount = 0 } of needs) {
    const value = limits[limit] ?? 0;
    if (amount > value) throw overLimit(what, limit, value, amount);
  }
}

function assertBufferFits(name: string, contents: Contents, limits: DeviceLimits): void {
  assertWithin(limits, bufferNeeds(name, contents, 'storage'));
  if (!contents.texture) return;
  // Its data reaches the device through a buffer.
  const what = `The size of texture "${name}" in bytes`;
  assertWithin(limits, [{ limit: 'maxBufferSize', what, amount: bufferBytes(contents) }]);
}

/** A texture is checked in a storage buffer that it is copied to. */
export function assertOutputFits(name: string, contents: Contents, limits: DeviceLimits): void {
  assertBufferFits(name, contents, limits);
  if (!contents.texture) return;
  const { count, paddedBytes } = rowsOf(contents.texture);
  const what = `The size in bytes of the copy in which texture "${name}" is checked`;
  assertWithin(limits, [{ limit: 'maxStorageBufferBindingSize', what, amount: count * paddedBytes }]);
}

/** The limits that are checked without compiling. A grid over its limit is refused, never folded. */
export function assertDispatchFits(
  dispatch: Dispatch,
  contentsOf: (buffer: string) => Contents,
  limits: DeviceLimits,
): void {
  assertWithin(limits, dispatchNeeds(dispatch, contentsOf));
  const textures = dispatch.bindings.filter(({ format }) => format);
  for (const { buffer } of [...textures, ...(dispatch.indirect ? [dispatch.indirect] : [])])
    assertBufferFits(buffer, contentsOf(buffer), limits);
}
