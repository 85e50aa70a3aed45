import { apply } from '../apply/index.js';

/** Applies a patch to every device that is made from now on, for an application that does not call `apply` itself. */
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
      await apply(device, patch).ready();
      return device;
    };
    return adapter;
  };
}
