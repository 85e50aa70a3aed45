import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed } from '../schema.js';

const CHANNELS = ['r', 'rg', 'rgba'] as const;
const ENCODINGS = [
  ...['8unorm', '8snorm', '8uint', '8sint'],
  ...['16unorm', '16snorm', '16uint', '16sint', '16float'],
  ...['32uint', '32sint', '32float'],
] as const;

export const TextureFormat = Choice([
  ...CHANNELS.flatMap((channels) => ENCODINGS.map((encoding) => `${channels}${encoding}` as const)),
  'rgba8unorm-srgb',
  'bgra8unorm',
  'bgra8unorm-srgb',
  ...(['rgb10a2unorm', 'rgb10a2uint', 'rg11b10ufloat', 'rgb9e5ufloat'] as const),
  ...(['depth16unorm', 'depth24plus', 'depth32float'] as const),
] as const);
export type TextureFormat = Static<typeof TextureFormat>;

export const TextureDimension = Choice(['1d', '2d', '3d'], {
  description: 'Default: by the number of sizes, and with three by the source. A 2d texture with three is an array.',
});
export type TextureDimension = Static<typeof TextureDimension>;

/** A texture whose size is worked out. */
export const TextureShape = Closed({
  format: TextureFormat,
  dimension: TextureDimension,
  size: Type.Unsafe<[number, number, number]>(
    Type.Array(Type.Integer(), { minItems: 3, maxItems: 3, description: 'Width, height, and depth or layers.' }),
  ),
  mipLevels: Type.Optional(Type.Integer({ description: 'Absent where there is one.' })),
});
export type TextureShape = Static<typeof TextureShape>;

const AddressMode = Type.Optional(Choice(['clamp-to-edge', 'repeat', 'mirror-repeat']));
const FilterMode = Type.Optional(Choice(['nearest', 'linear']));

export const SamplerSpec = Closed(
  {
    addressModeU: AddressMode,
    addressModeV: AddressMode,
    addressModeW: AddressMode,
    magFilter: FilterMode,
    minFilter: FilterMode,
    mipmapFilter: FilterMode,
    lodMinClamp: Type.Optional(Type.Number({ minimum: 0 })),
    lodMaxClamp: Type.Optional(Type.Number({ minimum: 0 })),
    maxAnisotropy: Type.Optional(Type.Integer({ minimum: 1, maximum: 65_535 })),
    compare: Type.Optional(
      Choice(['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always']),
    ),
  },
  { description: "The fields of WebGPU's GPUSamplerDescriptor, with its defaults." },
);
export type SamplerSpec = Static<typeof SamplerSpec>;
