// WebGPU's constants are not global in Node.
export const BUFFER = { mapRead: 1, copySrc: 4, copyDst: 8, uniform: 64, storage: 128, indirect: 256, resolve: 512 };
export const TEXTURE = { copySrc: 1, sampled: 4, storage: 8, attachment: 16 };
export const MAP_MODE_READ = 1;
export const COMPUTE_STAGE = 4;

/** With what the recorder added, which the object's own `usage` hides. */
export function trueUsage(resource: GPUBuffer | GPUTexture): number {
  return Reflect.get(Object.getPrototypeOf(resource), 'usage', resource);
}
