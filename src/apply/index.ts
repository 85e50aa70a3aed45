// `wgtune/apply`. Applications ship this folder, so it imports nothing but types from outside itself.
import { OPTIMIZING } from './format.js';
import { type AppliedPatch, type ApplyOptions, patchDevice } from './patch-device.js';
import { readPatch } from './read-patch.js';

export type { Counts, DispatchCounts, Reason } from './counts.js';
export type { AppliedPatch, ApplyOptions };

/** Makes a device run a patch's tuned kernels. Call it before the application creates its shader modules. */
export function apply(device: GPUDevice, patch: unknown, options?: ApplyOptions): AppliedPatch {
  if (typeof device?.createComputePipeline !== 'function') {
    throw new TypeError('The first argument of apply(device, patch) must be a GPUDevice.');
  }
  const { kernels } = readPatch(patch);
  return patchDevice(device, Symbol.for(OPTIMIZING) in globalThis ? [] : kernels, options);
}
