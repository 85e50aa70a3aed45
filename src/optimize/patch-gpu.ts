import { patchDevice } from '../apply/patch-device.js';
import { readPatch } from '../apply/read-patch.js';

/** Applies a patch to every device that is made from now on, in place of any that the application applies itself. */
export function patchGpu(gpu: GPU | undefined, patch: unknown): void {
  if (!gpu) return;
  const { requestAdapter } = gpu;
  gpu.requestAdapter = async (options) => {
    const adapter = await requestAdapter.call(gpu, options);
    if (!adapter) return adapter;
    const { requestDevice } = adapter;
    adapter.requestDevice = async (descriptor) => {
      const device = await requestDevice.call(adapter, descriptor);
      // A browser may take seconds to compile, and until then the originals would be timed.
      await patchDevice(device, readPatch(patch).kernels).ready();
      return device;
    };
    return adapter;
  };
}
