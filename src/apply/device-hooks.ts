const METHODS = [
  'createShaderModule',
  'createComputePipeline',
  'createComputePipelineAsync',
  'createCommandEncoder',
] as const;

export type Hooked = Pick<GPUDevice, (typeof METHODS)[number]>;

/** The device's methods as they would be without this patch: WebGPU's own, or those of whatever wraps it. */
export function methodsBeneath(device: GPUDevice): Hooked {
  const methods = METHODS.map((name) => {
    const own = Object.hasOwn(device, name) && device[name];
    // The prototype is read at each call, since a tool may wrap it later.
    return [name, (descriptor: unknown) => (own || Object.getPrototypeOf(device)[name]).call(device, descriptor)];
  });
  return Object.fromEntries(methods);
}

/** Puts methods on one device, so that others pay nothing. Gives a function that takes them off. */
export function hookDevice(device: GPUDevice, hooks: Hooked): () => void {
  const before = Object.getOwnPropertyDescriptors(device);
  Object.assign(device, hooks);
  return () => {
    // A hook that has been wrapped since has to stay.
    for (const name of METHODS.filter((each) => device[each] === hooks[each])) {
      if (before[name]) Object.defineProperty(device, name, before[name]);
      else delete (device as Partial<Hooked>)[name];
    }
  };
}
