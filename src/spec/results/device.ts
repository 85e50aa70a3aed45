import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed, Dictionary } from '../schema.js';

export const DeviceSummary = Closed({
  id: Type.String(),
  name: Type.String(),
  software: Type.Boolean(),
  driver: Type.String(),
  timer: Choice(['timestamp', 'wall-clock'], { description: 'wall-clock where the device has no timestamps.' }),
});
export type DeviceSummary = Static<typeof DeviceSummary>;

const Runtime = Choice(['dawn', 'browser'], { description: 'What runs WebGPU on it.' });

export const DeviceInfo = Closed({
  ...DeviceSummary.properties,
  vendor: Type.String(),
  architecture: Type.Optional(Type.String({ description: 'As GPUAdapterInfo gives it, such as "hopper".' })),
  limits: Dictionary(Type.Number()),
  features: Type.Array(Type.String()),
  runtime: Type.Optional(Runtime),
  browser: Type.Optional(Closed({ name: Type.String(), version: Type.String() })),
  adapterName: Type.Optional(Type.String({ description: 'What a browser calls its GPU.' })),
  paused: Type.Optional(
    Choice(['hidden', 'cooling'], {
      description: 'Why a browser times nothing for now: its tab is hidden, or it has slowed.',
    }),
  ),
  invitation: Type.Optional(
    Closed({ id: Type.String(), name: Type.String() }, { description: 'The one by which a browser last joined.' }),
  ),
});
export type DeviceInfo = Static<typeof DeviceInfo>;

export const Device = Closed({
  ...DeviceInfo.properties,
  runtime: Runtime,
  online: Type.Boolean({ description: 'Whether a live worker holds it.' }),
});
export type Device = Static<typeof Device>;

export type DeviceLimits = DeviceInfo['limits'];

/** The limits that an expression may name: every device has these. */
export const LIMIT_NAMES = [
  'maxBindGroups',
  'maxBindGroupsPlusVertexBuffers',
  'maxBindingsPerBindGroup',
  'maxBufferSize',
  'maxColorAttachmentBytesPerSample',
  'maxColorAttachments',
  'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX',
  'maxComputeWorkgroupSizeY',
  'maxComputeWorkgroupSizeZ',
  'maxComputeWorkgroupStorageSize',
  'maxComputeWorkgroupsPerDimension',
  'maxDynamicStorageBuffersPerPipelineLayout',
  'maxDynamicUniformBuffersPerPipelineLayout',
  'maxImmediateSize',
  'maxInterStageShaderVariables',
  'maxSampledTexturesPerShaderStage',
  'maxSamplersPerShaderStage',
  'maxStorageBufferBindingSize',
  'maxStorageBuffersPerShaderStage',
  'maxStorageTexturesPerShaderStage',
  'maxTextureArrayLayers',
  'maxTextureDimension1D',
  'maxTextureDimension2D',
  'maxTextureDimension3D',
  'maxUniformBufferBindingSize',
  'maxUniformBuffersPerShaderStage',
  'maxVertexAttributes',
  'maxVertexBufferArrayStride',
  'maxVertexBuffers',
  'minStorageBufferOffsetAlignment',
  'minUniformBufferOffsetAlignment',
  // These three are no WebGPU limits, but kernels are sized by them in the same way.
  'subgroupMatrixSize',
  'subgroupMaxSize',
  'subgroupMinSize',
] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

export function summariseDevice({ id, name, software, driver, timer }: DeviceInfo): DeviceSummary {
  return { id, name, software, driver, timer };
}
