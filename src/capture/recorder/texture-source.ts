import { range, sum } from '../../util/collections.js';
import type { SnapshotBinding, TextureSnapshot } from '../observations.js';
import type { BoundTexture } from './bindings.js';
import { copyDepth, type Level } from './depth.js';
import { type Source, Uncapturable } from './source.js';
import { TEXTURE, trueUsage } from './usage.js';

const ROW_ALIGNMENT = 256;

export function textureSource(
  device: GPUDevice,
  { texture, view }: BoundTexture,
  place: string,
): { description: Omit<TextureSnapshot, 'before'>; source: Source } {
  const refuse = (what: string): never => {
    throw new Uncapturable(`${place} is ${what}.`);
  };
  const isStencil = texture.format === 'stencil8' || view.aspect === 'stencil-only';
  const isDepth = !isStencil && texture.format.startsWith('depth');
  const depthFormat = texture.format === 'depth16unorm' ? texture.format : 'depth32float';
  const format = isStencil ? 'r8uint' : isDepth ? depthFormat : (view.format ?? texture.format);
  const texelBytes = texelBytesOf(format) ?? refuse(`a compressed texture (${format})`);
  // WebGPU hides how these are stored, so only a shader can read them.
  const needsShader = isDepth && texture.format.startsWith('depth24plus');
  if (texture.sampleCount > 1) refuse('a multisampled texture');
  if (view.swizzle && view.swizzle !== 'rgba') refuse('a view with a swizzle');
  if (!(trueUsage(texture) & (needsShader ? TEXTURE.sampled : TEXTURE.copySrc))) {
    refuse('a texture without COPY_SRC from before the recorder started');
  }

  const { levels, bytes } = layOut(texture, texelBytes);
  const [{ size, bytesPerRow }] = levels as [Level];
  const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
  if (bytes > maxBufferSize || (needsShader && bytesPerRow * size[1] > maxStorageBufferBindingSize)) {
    refuse("a texture that is larger than the device's largest buffer");
  }
  if (needsShader && (texture.textureBindingViewDimension ?? '2d') !== '2d') {
    refuse('a depth24plus texture with layers, which compatibility mode cannot read one by one');
  }
  const aspect = isStencil ? 'stencil-only' : isDepth ? 'depth-only' : 'all';
  const copy: Source['copy'] = (context, buffer) => {
    if (needsShader) return copyDepth(context, texture, levels, buffer);
    for (const { mipLevel, size, offset, bytesPerRow } of levels) {
      const destination = { buffer, offset, bytesPerRow, rowsPerImage: size[1] };
      context.encoder.copyTextureToBuffer({ texture, mipLevel, aspect }, destination, size);
    }
  };
  return {
    description: { kind: 'texture', format, dimension: texture.dimension, size, mipLevels: levels.length },
    source: { bytes, copy, unpack: (staged) => withoutPadding(staged, levels, texelBytes) },
  };
}

/** Nothing where the view has all of the texture. */
export function viewRangeOf({ texture, view }: BoundTexture): SnapshotBinding['view'] {
  const layers = texture.dimension === '2d' ? texture.depthOrArrayLayers : 1;
  const { baseMipLevel = 0, mipLevelCount = texture.mipLevelCount - baseMipLevel, baseArrayLayer = 0 } = view;
  const implied = view.dimension === 'cube' ? 6 : view.dimension === '2d' ? 1 : layers - baseArrayLayer;
  const { arrayLayerCount = implied } = view;
  const isWhole = mipLevelCount === texture.mipLevelCount && arrayLayerCount === layers;
  return isWhole ? undefined : { baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount };
}

function texelBytesOf(format: string): number | undefined {
  if (/^(?:rgb10a2|rg11b10|rgb9e5)/.test(format)) return 4;
  const [, channels, bits] = /^(r|rg|rgba|bgra|depth)(8|16|32)[a-z]/.exec(format) ?? [];
  return channels ? ((channels === 'depth' ? 1 : channels.length) * Number(bits)) / 8 : undefined;
}

function layOut(texture: GPUTexture, texelBytes: number): { levels: Level[]; bytes: number } {
  let bytes = 0;
  const levels = range(texture.mipLevelCount).map((mipLevel): Level => {
    const shrunk = (length: number): number => Math.max(1, length >> mipLevel);
    const depth = texture.dimension === '3d' ? shrunk(texture.depthOrArrayLayers) : texture.depthOrArrayLayers;
    const size: Level['size'] = [shrunk(texture.width), shrunk(texture.height), depth];
    const bytesPerRow = Math.ceil((size[0] * texelBytes) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const offset = bytes;
    bytes += bytesPerRow * size[1] * depth;
    return { mipLevel, size, offset, bytesPerRow };
  });
  return { levels, bytes };
}

function withoutPadding(staged: Uint8Array, levels: Level[], texelBytes: number): Uint8Array {
  const packed = new Uint8Array(texelBytes * sum(levels.map(({ size: [x, y, z] }) => x * y * z)));
  let end = 0;
  for (const { size, offset, bytesPerRow } of levels) {
    const rowBytes = size[0] * texelBytes;
    for (let row = 0; row < size[1] * size[2]; row++, end += rowBytes) {
      const start = offset + row * bytesPerRow;
      packed.set(staged.subarray(start, start + rowBytes), end);
    }
  }
  return packed;
}
