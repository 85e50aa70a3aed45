import {
  featureToCreate,
  featureToStore,
  filtersOf,
  isDepth,
  isFilterable,
  texelOf,
} from '../../data/texture-formats.js';
import type { TextureFormat } from '../../spec/job/texture-spec.js';
import type { Binding } from '../../spec/results/kernel.js';
import { requireFeature } from '../device.js';

const FLOAT32_FILTERING = 'float32-filterable';

export function layoutEntry(device: GPUDevice, given: Binding): GPUBindGroupLayoutEntry {
  const { binding, type, viewDimension, access, sampleType, sampler = {} } = given;
  const format = given.format as TextureFormat;
  const common = { binding, visibility: GPUShaderStage.COMPUTE };
  switch (type) {
    case 'sampler':
      if (sampler.compare) return { ...common, sampler: { type: 'comparison' } };
      return { ...common, sampler: { type: filtersOf(sampler).includes('linear') ? 'filtering' : 'non-filtering' } };
    case 'storage-texture':
      return { ...common, storageTexture: { format, viewDimension, access } };
    case 'texture':
      return { ...common, texture: { sampleType: sampleType ?? sampleTypeOf(device, format), viewDimension } };
    default:
      return { ...common, buffer: { type } };
  }
}

function sampleTypeOf(device: GPUDevice, format: TextureFormat): GPUTextureSampleType {
  const { sampled } = texelOf(format);
  if (sampled !== 'f32') return sampled === 'u32' ? 'uint' : 'sint';
  return isFilterable(format, device.features.has(FLOAT32_FILTERING)) ? 'float' : 'unfilterable-float';
}

export function requireTextureFeatures(device: GPUDevice, bindings: Binding[]): void {
  for (const { variable, format, access } of bindings) {
    if (!format) continue;
    const feature = access ? featureToStore(format, access) : featureToCreate(format);
    requireFeature(device, feature, `The ${access ?? 'sampled'} ${format} texture "${variable}"`);
  }
}

/** Only the compiler knows which sampler meets which texture, so this is told from its refusal. */
export function throwIfUnfilterable(device: GPUDevice, bindings: Binding[], message: string): void {
  const wide = bindings.find(
    ({ type, format }) => type === 'texture' && format?.endsWith('32float') && !isDepth(format),
  );
  if (wide && /unfilterable/i.test(message))
    requireFeature(device, FLOAT32_FILTERING, `Linear filtering of ${wide.format}`);
}
