import { bufferBytes, type Contents } from '../data/contents.js';
import type { DeviceLimits, LimitName } from '../job/device.js';
import { overLimit } from '../job/trial.js';
import type { Dispatch } from './program.js';

export function bufferFits(contents: Contents, limits: DeviceLimits): boolean {
  return bufferBytes(contents) <= Math.min(limits.maxStorageBufferBindingSize ?? 0, limits.maxBufferSize ?? 0);
}

function assertWithin(limits: DeviceLimits, limit: LimitName, what: string, requested: number): void {
  const value = limits[limit] ?? 0;
  if (requested > value) throw overLimit(what, limit, value, requested);
}

export function assertBufferFits(name: string, contents: Contents, limits: DeviceLimits, isUniform = false): void {
  const what = `The size of buffer "${name}" in bytes`;
  const bindingLimit = isUniform ? 'maxUniformBufferBindingSize' : 'maxStorageBufferBindingSize';
  assertWithin(limits, bindingLimit, what, bufferBytes(contents));
  assertWithin(limits, 'maxBufferSize', what, bufferBytes(contents));
}

/** The limits that can be checked without compiling. A grid over its limit is refused, never folded. */
export function assertDispatchFits(
  { workgroups, bindings }: Dispatch,
  contentsOf: (buffer: string) => Contents,
  limits: DeviceLimits,
): void {
  for (const { buffer, type, group, binding } of bindings) {
    assertBufferFits(buffer, contentsOf(buffer), limits, type === 'uniform');
    assertWithin(limits, 'maxBindGroups', 'The number of bind groups', group + 1);
    assertWithin(limits, 'maxBindingsPerBindGroup', 'The number of bindings in a group', binding + 1);
  }
  for (const [axis, count] of workgroups.entries()) {
    assertWithin(limits, 'maxComputeWorkgroupsPerDimension', `The workgroup count in ${'xyz'[axis]}`, count);
  }
  const uniforms = bindings.filter(({ type }) => type === 'uniform').length;
  assertWithin(limits, 'maxUniformBuffersPerShaderStage', 'The number of uniform buffers', uniforms);
  assertWithin(limits, 'maxStorageBuffersPerShaderStage', 'The number of storage buffers', bindings.length - uniforms);
}
