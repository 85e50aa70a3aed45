import type { SamplerSpec, TextureFormat, TextureShape } from '../spec/job/texture-spec.js';
import { type ElementType, SCALARS } from './scalars.js';

export type StorageAccess = 'write-only' | 'read-only' | 'read-write';

export interface Texel {
  /** The channels' letters, in the order in which they lie in memory. */
  channels: string;
  type: ElementType;
  /** What a shader reads. */
  sampled: 'f32' | 'i32' | 'u32';
}

const TYPE_PREFIXES = { unorm: 'unorm', snorm: 'snorm', uint: 'u', sint: 'i', float: 'f' } as const;
/** WebGPU copies between a texture and a buffer only in rows of a multiple of this. */
const ROW_ALIGNMENT = 256;

export function texelOf(format: TextureFormat): Texel {
  const [, channels = '', bits, encoding] = /^([a-z]+)(\d+)([a-z]+)/.exec(format) ?? [];
  const prefix = TYPE_PREFIXES[encoding as keyof typeof TYPE_PREFIXES];
  const sampled = prefix === 'u' || prefix === 'i' ? (`${prefix}32` as const) : 'f32';
  return { channels, type: `${prefix}${bits}` as ElementType, sampled };
}

export interface Rows {
  count: number;
  bytes: number;
  /** From one row to the next, in a buffer that the texture is copied to. */
  paddedBytes: number;
}

export function rowsOf({ format, size: [width, height, depth] }: TextureShape): Rows {
  const { channels, type } = texelOf(format);
  const bytes = width * channels.length * SCALARS[type].bytes;
  return { count: height * depth, bytes, paddedBytes: Math.ceil(bytes / ROW_ALIGNMENT) * ROW_ALIGNMENT };
}

/** Gives the x, y, z and channel of an element. */
export function locator({ format, size: [width, height] }: TextureShape): (index: number) => number[] {
  const channels = texelOf(format).channels.length;
  return (index) => {
    const texel = Math.floor(index / channels);
    return [texel % width, Math.floor(texel / width) % height, Math.floor(texel / (width * height)), index % channels];
  };
}

// The rest follows the table "Texture Format Capabilities" of the WebGPU specification.

function is16BitNorm(format: TextureFormat): boolean {
  return /16[us]norm/.test(format);
}

/** The feature, if any, without which a texture of this format cannot be made. */
export function featureToCreate(format: TextureFormat): string | undefined {
  return is16BitNorm(format) ? 'texture-formats-tier1' : undefined;
}

/** Whether any device allows it. */
export function allowsStorage(format: TextureFormat, access: StorageAccess): boolean {
  if (access === 'read-write') return /^(?:r|rgba)(?:8unorm|\d+(?:[us]int|float))$/.test(format);
  return format === 'bgra8unorm' ? access === 'write-only' : format !== 'rgba8unorm-srgb';
}

export function featureToStore(format: TextureFormat, access: StorageAccess): string | undefined {
  if (format === 'bgra8unorm') return 'bgra8unorm-storage';
  if (access === 'read-write') return format.startsWith('r32') ? undefined : 'texture-formats-tier2';
  return /^rgba|32/.test(format) ? featureToCreate(format) : 'texture-formats-tier1';
}

/** Whether a sampler may interpolate a format that shaders read as f32. */
export function isFilterable(format: TextureFormat, hasFloat32Filtering: boolean): boolean {
  return format.endsWith('32float') ? hasFloat32Filtering : !is16BitNorm(format);
}

export function filtersOf({ magFilter, minFilter, mipmapFilter }: SamplerSpec): ('nearest' | 'linear')[] {
  return [magFilter, minFilter, mipmapFilter].map((filter) => filter ?? 'nearest');
}
