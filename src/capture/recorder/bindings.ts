import type { SamplerSnapshot } from '../observations.js';
import type { UsedBinding } from './shader-use.js';
import { BUFFER, TEXTURE } from './usage.js';

/** What a bind group holds at one binding. `shape` is a hash of its size. */
export type Bound = BoundBuffer | BoundTexture | BoundSampler | BoundOther;

export interface BoundBuffer {
  kind: 'buffer';
  shape: number;
  buffer: GPUBuffer;
  offset: number;
  size: number;
}

export interface BoundTexture {
  kind: 'texture';
  shape: number;
  texture: GPUTexture;
  view: Pick<
    GPUTextureViewDescriptor,
    'format' | 'aspect' | 'dimension' | 'baseMipLevel' | 'mipLevelCount' | 'baseArrayLayer' | 'arrayLayerCount'
  > & { swizzle?: string };
}

export interface BoundSampler extends SamplerSnapshot {
  shape: 0;
}

interface BoundOther {
  kind: 'other';
  shape: 0;
  /** Worded to follow "is". */
  what: string;
}

export interface BindGroup {
  /** By binding number. */
  entries: (Bound | undefined)[];
  /** The bindings that take dynamic offsets, in order. Absent for an auto layout, which has none. */
  dynamic: number[] | undefined;
}

/** A bind group as it is set on a pass. */
export interface SetGroup {
  object: GPUBindGroup;
  /** Absent where it was made before the recorder started. */
  group: BindGroup | undefined;
  offsets: number[] | undefined;
}

/** A prime below 2^40, and a factor that keeps each product exact. */
const MODULUS = 1_099_511_627_689;
const FACTOR = 8191;

/** Adds a number to a hash. The second term keeps small changes in two numbers from cancelling out. */
export function mix(hash: number, value: number): number {
  const next = hash * FACTOR + value + (Math.imul(value ^ hash, 0x9e3779b1) >>> 0);
  return next - Math.floor(next / MODULUS) * MODULUS;
}

export function boundTexture(texture: GPUTexture, descriptor?: BoundTexture['view'] | null): BoundTexture {
  const { format, aspect, dimension, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount, swizzle } =
    descriptor ?? {};
  const view = { format, aspect, dimension, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount, swizzle };
  const extent = [texture.width, texture.height, texture.depthOrArrayLayers, baseMipLevel ?? 0, arrayLayerCount ?? 0];
  return { kind: 'texture', shape: extent.reduce(mix, 0), texture, view };
}

/** For a kernel whose source cannot be read: all that is bound, and written if it could be. */
export function allBindings(groups: readonly (SetGroup | undefined)[]): UsedBinding[] {
  const mayBeWritten = (bound: Bound | undefined): boolean =>
    (bound?.kind === 'buffer' && (bound.buffer.usage & BUFFER.storage) !== 0) ||
    (bound?.kind === 'texture' && (bound.texture.usage & TEXTURE.storage) !== 0);
  return groups.flatMap((set, group) => {
    if (set && !set.group) return [{ group, binding: 0, isWritten: false }];
    return set?.group?.entries.flatMap((bound, binding) => [{ group, binding, isWritten: mayBeWritten(bound) }]) ?? [];
  });
}
