import { bufferBytes, type Contents } from '../../data/contents.js';
import { rowsOf } from '../../data/texture-formats.js';
import { overLimit, TrialFault } from '../../spec/faults.js';
import type { TextureDimension } from '../../spec/job/texture-spec.js';
import type { DeviceLimits, LimitName } from '../../spec/results/device.js';
import type { Binding } from '../../spec/results/kernel.js';
import { at } from '../../util/collections.js';
import type { Dispatch, SharedBuffer } from '../program.js';

const SIDE_LIMITS: Record<TextureDimension, LimitName[]> = {
  '1d': ['maxTextureDimension1D'],
  '2d': ['maxTextureDimension2D', 'maxTextureDimension2D', 'maxTextureArrayLayers'],
  '3d': ['maxTextureDimension3D', 'maxTextureDimension3D', 'maxTextureDimension3D'],
};

const COUNT_LIMITS: [LimitName, string, Binding['type'][]][] = [
  ['maxUniformBuffersPerShaderStage', 'uniform buffers', ['uniform']],
  ['maxStorageBuffersPerShaderStage', 'storage buffers', ['storage', 'read-only-storage']],
  ['maxSampledTexturesPerShaderStage', 'sampled textures', ['texture']],
  ['maxStorageTexturesPerShaderStage', 'storage textures', ['storage-texture']],
  ['maxSamplersPerShaderStage', 'samplers', ['sampler']],
];

export function bufferFits({ contents, check }: SharedBuffer, limits: DeviceLimits): boolean {
  try {
    (check ? assertOutputFits : assertBufferFits)('', contents, limits);
    return true;
  } catch (error) {
    if (error instanceof TrialFault) return false;
    throw error;
  }
}

function assertWithin(limits: DeviceLimits, limit: LimitName, what: string, requested: number): void {
  const value = limits[limit] ?? 0;
  if (requested > value) throw overLimit(what, limit, value, requested);
}

function assertBufferFits(name: string, contents: Contents, limits: DeviceLimits, isUniform = false): void {
  const { texture } = contents;
  if (texture) {
    for (const [axis, limit] of SIDE_LIMITS[texture.dimension].entries())
      assertWithin(limits, limit, `The size of texture "${name}" in ${'xyz'[axis]}`, at(texture.size, axis));
    // Its data reaches the device through a buffer.
    assertWithin(limits, 'maxBufferSize', `The size of texture "${name}" in bytes`, bufferBytes(contents));
    return;
  }
  const what = `The size of buffer "${name}" in bytes`;
  const bindingLimit = isUniform ? 'maxUniformBufferBindingSize' : 'maxStorageBufferBindingSize';
  assertWithin(limits, bindingLimit, what, bufferBytes(contents));
  assertWithin(limits, 'maxBufferSize', what, bufferBytes(contents));
}

/** A texture is checked in a storage buffer that it is copied to. */
export function assertOutputFits(name: string, contents: Contents, limits: DeviceLimits): void {
  assertBufferFits(name, contents, limits);
  if (!contents.texture) return;
  const { count, paddedBytes } = rowsOf(contents.texture);
  const what = `The size in bytes of the copy in which texture "${name}" is checked`;
  assertWithin(limits, 'maxStorageBufferBindingSize', what, count * paddedBytes);
}

/** The limits that can be checked without compiling. A grid over its limit is refused, never folded. */
export function assertDispatchFits(
  { workgroups, indirect, bindings }: Dispatch,
  contentsOf: (buffer: string) => Contents,
  limits: DeviceLimits,
): void {
  for (const { buffer, type, group, binding } of bindings) {
    if (type !== 'sampler') assertBufferFits(buffer, contentsOf(buffer), limits, type === 'uniform');
    assertWithin(limits, 'maxBindGroups', 'The number of bind groups', group + 1);
    assertWithin(limits, 'maxBindingsPerBindGroup', 'The number of bindings in a group', binding + 1);
  }
  if (indirect) assertBufferFits(indirect.buffer, contentsOf(indirect.buffer), limits);
  for (const [axis, count] of workgroups.entries()) {
    assertWithin(limits, 'maxComputeWorkgroupsPerDimension', `The workgroup count in ${'xyz'[axis]}`, count);
  }
  for (const [limit, what, types] of COUNT_LIMITS)
    assertWithin(limits, limit, `The number of ${what}`, bindings.filter(({ type }) => types.includes(type)).length);
}
