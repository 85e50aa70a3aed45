import { bufferBytes, type Contents } from '../../data/contents.js';
import { paddedBytes } from '../../data/texture-formats.js';
import { overLimit, TrialFault } from '../../spec/faults.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Dispatch, SharedBuffer, Transfer } from '../program.js';
import { bufferNeeds, dispatchNeeds, exceeds, type LimitNeed, transferNeeds } from '../target/needs.js';

// What the tuning device must allow: a config's own needs, and those of loading and checking its data.

/** An input may be larger than a binding, since its ranges can be bound. */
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
    if (exceeds(limit, amount, value)) throw overLimit(what, limit, value, amount);
  }
}

function assertBufferFits(name: string, contents: Contents, limits: DeviceLimits): void {
  assertWithin(limits, bufferNeeds(name, contents));
  if (!contents.texture) return;
  // Its data reaches the device through a buffer.
  const what = `The size of texture "${name}" in bytes`;
  assertWithin(limits, [{ limit: 'maxBufferSize', what, amount: bufferBytes(contents) }]);
}

/** An output is bound whole when it is checked, and a texture through a storage buffer that it is copied to. */
export function assertOutputFits(name: string, contents: Contents, limits: DeviceLimits): void {
  assertWithin(limits, bufferNeeds(name, contents, 'storage'));
  assertBufferFits(name, contents, limits);
  if (!contents.texture) return;
  const what = `The size in bytes of the copy in which texture "${name}" is checked`;
  assertWithin(limits, [{ limit: 'maxStorageBufferBindingSize', what, amount: paddedBytes(contents.texture) }]);
}

export function assertTransferFits(
  transfer: Transfer,
  contentsOf: (buffer: string) => Contents,
  limits: DeviceLimits,
): void {
  assertWithin(limits, transferNeeds(transfer, contentsOf));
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
