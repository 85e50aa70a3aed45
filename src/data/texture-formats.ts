import type { SamplerSpec, TextureFormat, TextureShape } from '../spec/job/texture-spec.js';
import { range, sum } from '../util/collections.js';
import { type ElementType, SCALARS } from './scalars.js';

export type StorageAccess = 'write-only' | 'read-only' | 'read-write';

export interface Texel {
  /** The channels' letters, in the order in which they lie in memory. "*" stands for all, packed into a word. */
  channels: string;
  type: ElementType;
  /** What a shader reads. */
  sampled: 'f32' | 'i32' | 'u32';
}

const TYPE_PREFIXES = { unorm: 'unorm', snorm: 'snorm', uint: 'u', sint: 'i', float: 'f' } as const;
/** WebGPU copies between a texture and a buffer only in rows of a multiple of this. */
const ROW_ALIGNMENT = 256;
/** Enough for a side of a million texels. */
export const MAX_MIP_LEVELS = 20;

const PACKED: Texel = { channels: '*', type: 'u32', sampled: 'f32' };
const IRREGULAR_TEXELS: Partial<Record<TextureFormat, Texel>> = {
  rgb10a2unorm: PACKED,
  rgb10a2uint: { ...PACKED, sampled: 'u32' },
  rg11b10ufloat: PACKED,
  rgb9e5ufloat: PACKED,
  depth16unorm: { channels: 'r', type: 'unorm16', sampled: 'f32' },
  depth24plus: { channels: 'r', type: 'f32', sampled: 'f32' },
  depth32float: { channels: 'r', type: 'f32', sampled: 'f32' },
};

export function isDepth(format: TextureFormat): boolean {
  return format.startsWith('depth');
}

export function texelOf(format: TextureFormat): Texel {
  const irregular = IRREGULAR_TEXELS[format];
  if (irregular) return irregular;
  const [, channels = '', bits, encoding] = /^([a-z]+)(\d+)([a-z]+)/.exec(format) ?? [];
  const prefix = TYPE_PREFIXES[encoding as keyof typeof TYPE_PREFIXES];
  const sampled = prefix === 'u' || prefix === 'i' ? (`${prefix}32` as const) : 'f32';
  return { channels, type: `${prefix}${bits}` as ElementType, sampled };
}

/** One mip level, and where its rows lie: in the texture's data, and padded in a buffer that it is copied to. */
export interface Level {
  mipLevel: number;
  size: [number, number, number];
  rows: number;
  rowBytes: number;
  offset: number;
  paddedRowBytes: number;
  paddedOffset: number;
}

/** The largest first. */
export function levelsOf({ format, dimension, size, mipLevels = 1 }: TextureShape): Level[] {
  const { channels, type } = texelOf(format);
  let [offset, paddedOffset] = [0, 0];
  return range(mipLevels).map((mipLevel) => {
    const halved = (side: number): number => Math.max(1, Math.floor(side / 2 ** mipLevel));
    const sides: Level['size'] = [halved(size[0]), halved(size[1]), dimension === '3d' ? halved(size[2]) : size[2]];
    const [rows, rowBytes] = [sides[1] * sides[2], sides[0] * channels.length * SCALARS[type].bytes];
    const paddedRowBytes = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const level = { mipLevel, size: sides, rows, rowBytes, offset, paddedRowBytes, paddedOffset };
    offset += rows * rowBytes;
    paddedOffset += rows * paddedRowBytes;
    return level;
  });
}

export function elementCount(shape: TextureShape): number {
  return sum(levelsOf(shape).map(({ rows, rowBytes }) => rows * rowBytes)) / SCALARS[texelOf(shape.format).type].bytes;
}

/** The size of a buffer that the texture is copied to. */
export function paddedBytes(shape: TextureShape): number {
  return sum(levelsOf(shape).map(({ rows, paddedRowBytes }) => rows * paddedRowBytes));
}

/** Gives the x, y, z, channel and mip level of an element. */
export function locator(shape: TextureShape): (index: number) => number[] {
  const {
    channels: { length: channels },
    type,
  } = texelOf(shape.format);
  const { bytes } = SCALARS[type];
  const levels = levelsOf(shape);
  return (index) => {
    const {
      mipLevel,
      offset,
      size: [width, height],
    } = levels.findLast((level) => level.offset <= index * bytes) as Level;
    const texel = Math.floor((index - offset / bytes) / channels);
    const [y, z] = [Math.floor(texel / width) % height, Math.floor(texel / (width * height))];
    return [texel % width, y, z, index % channels, mipLevel];
  };
}

// The rest follows the table "Texture Format Capabilities" of the WebGPU specification.

function is16BitNorm(format: TextureFormat): boolean {
  return /16[us]norm/.test(format) && !isDepth(format);
}

/** The feature, if any, without which a texture of this format cannot be made. */
export function featureToCreate(format: TextureFormat): string | undefined {
  return is16BitNorm(format) ? 'texture-formats-tier1' : undefined;
}

/** Whether any device allows it. */
export function allowsStorage(format: TextureFormat, access: StorageAccess): boolean {
  if (access === 'read-write') return /^(?:r|rgba)(?:8unorm|\d+(?:[us]int|float))$/.test(format);
  return format === 'bgra8unorm' ? access === 'write-only' : !/srgb|depth|9e5/.test(format);
}

export function featureToStore(format: TextureFormat, access: StorageAccess): string | undefined {
  if (format === 'bgra8unorm') return 'bgra8unorm-storage';
  if (access === 'read-write') return format.startsWith('r32') ? undefined : 'texture-formats-tier2';
  return /^rgba|32/.test(format) ? featureToCreate(format) : 'texture-formats-tier1';
}

/** Whether a sampler may interpolate a format that shaders read as f32. */
export function isFilterable(format: TextureFormat, hasFloat32Filtering: boolean): boolean {
  if (isDepth(format)) return false;
  return format.endsWith('32float') ? hasFloat32Filtering : !is16BitNorm(format);
}

export function filtersOf({ magFilter, minFilter, mipmapFilter }: SamplerSpec): ('nearest' | 'linear')[] {
  return [magFilter, minFilter, mipmapFilter].map((filter) => filter ?? 'nearest');
}
