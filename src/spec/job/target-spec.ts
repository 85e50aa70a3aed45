import { type Static, Type } from '@sinclair/typebox';
import { own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { below, checkAll, invalid, mapAll } from '../invalid.js';
import { LIMITS } from '../limits.js';
import { Closed, Dictionary, Name } from '../schema.js';

/** What `requestDevice()` gives when it is asked for nothing, from the table "Limits" of the WebGPU specification. */
export const DEFAULT_LIMITS: Readonly<Record<string, number>> = {
  maxBindGroups: 4,
  maxBindGroupsPlusVertexBuffers: 24,
  maxBindingsPerBindGroup: 1000,
  maxBufferSize: 2 ** 28,
  maxColorAttachmentBytesPerSample: 32,
  maxColorAttachments: 8,
  maxComputeInvocationsPerWorkgroup: 256,
  maxComputeWorkgroupSizeX: 256,
  maxComputeWorkgroupSizeY: 256,
  maxComputeWorkgroupSizeZ: 64,
  maxComputeWorkgroupStorageSize: 16_384,
  maxComputeWorkgroupsPerDimension: 65_535,
  maxDynamicStorageBuffersPerPipelineLayout: 4,
  maxDynamicUniformBuffersPerPipelineLayout: 8,
  maxImmediateSize: 64,
  maxInterStageShaderVariables: 16,
  maxSampledTexturesPerShaderStage: 16,
  maxSamplersPerShaderStage: 16,
  maxStorageBufferBindingSize: 2 ** 27,
  maxStorageBuffersInFragmentStage: 8,
  maxStorageBuffersInVertexStage: 8,
  maxStorageBuffersPerShaderStage: 8,
  maxStorageTexturesInFragmentStage: 4,
  maxStorageTexturesInVertexStage: 4,
  maxStorageTexturesPerShaderStage: 4,
  maxTextureArrayLayers: 256,
  maxTextureDimension1D: 8192,
  maxTextureDimension2D: 8192,
  maxTextureDimension3D: 2048,
  maxUniformBufferBindingSize: 65_536,
  maxUniformBuffersPerShaderStage: 12,
  maxVertexAttributes: 16,
  maxVertexBufferArrayStride: 2048,
  maxVertexBuffers: 8,
  minStorageBufferOffsetAlignment: 256,
  minUniformBufferOffsetAlignment: 256,
};

export const SUBGROUP_MATRIX = 'chromium-experimental-subgroup-matrix';

/** The specification's `GPUFeatureName`. Those that no kernel uses are here so that a device's whole list can be given. */
const FEATURES = [
  ...['shader-f16', 'subgroups', 'subgroup-size-control', 'float32-filterable', 'bgra8unorm-storage'],
  ...['texture-formats-tier1', 'texture-formats-tier2', 'texture-component-swizzle', 'core-features-and-limits'],
  ...['timestamp-query', 'indirect-first-instance', 'float32-blendable', 'rg11b10ufloat-renderable'],
  ...['clip-distances', 'dual-source-blending', 'primitive-index', 'depth-clip-control', 'depth32float-stencil8'],
  ...['bc', 'bc-sliced-3d', 'etc2', 'astc', 'astc-sliced-3d'].map((kind) => `texture-compression-${kind}`),
  SUBGROUP_MATRIX,
];

export function isFeature(name: string): boolean {
  return FEATURES.includes(name) || name.startsWith('chromium-experimental-');
}

export const TargetSpec = Type.Union(
  [
    Type.Literal('default'),
    Closed({
      limits: Type.Optional(Dictionary(Type.Integer({ minimum: 0 }), { maxProperties: LIMITS.names })),
      features: Type.Optional(Type.Array(Name, { maxItems: LIMITS.names })),
    }),
  ],
  {
    description:
      "The device to ship on: WebGPU's defaults, or these over them. A config that needs more is unsupported.",
  },
);
export type TargetSpec = Static<typeof TargetSpec>;

export function checkTarget(target: TargetSpec | undefined): void {
  if (typeof target !== 'object') return;
  checkAll(
    () =>
      mapAll(Object.keys(target.limits ?? {}), (name) => {
        if (own(DEFAULT_LIMITS, name) !== undefined) return;
        const message = `WebGPU has no limit ${quote(name)}. ${suggest(name, Object.keys(DEFAULT_LIMITS))}`;
        throw invalid(below('/target/limits', name), message);
      }),
    () =>
      mapAll(target.features ?? [], (name, index) => {
        if (isFeature(name)) return;
        const nearest = FEATURES.find((feature) => feature.endsWith(`-${name}`)) ?? name;
        throw invalid(
          below('/target/features', index),
          `WebGPU has no feature ${quote(name)}. ${suggest(nearest, FEATURES)}`,
        );
      }),
  );
}
