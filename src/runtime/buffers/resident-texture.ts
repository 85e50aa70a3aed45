import { bufferBytes, type Contents } from '../../data/contents.js';
import {
  allowsStorage,
  featureToCreate,
  featureToStore,
  type Level,
  levelsOf,
  paddedBytes,
} from '../../data/texture-formats.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import type { Binding } from '../../spec/results/kernel.js';
import { bufferUsage, offers, requireFeature } from '../device.js';
import { checkDepths, drawDepths, mustBeDrawn } from './depth.js';
import type { Part } from './part.js';
import type { Resident } from './resident.js';
import { ResidentBuffer } from './resident-buffer.js';
import type { Sources } from './sources.js';

export function createResident(
  device: GPUDevice,
  sources: Sources,
  contents: Contents,
  label: string,
  mayStream = false,
): Resident {
  return contents.texture
    ? new ResidentTexture(device, sources, contents, contents.texture, label)
    : new ResidentBuffer(device, sources, contents, label, mayStream);
}

class ResidentTexture implements Resident {
  private readonly levels: Level[];
  private isDirty = false;
  private staged: ArrayBuffer | undefined;
  private created: GPUTexture | undefined;
  private pristine: GPUTexture | undefined;
  private copy: GPUBuffer | undefined;

  constructor(
    private readonly device: GPUDevice,
    sources: Sources,
    readonly contents: Contents,
    private readonly shape: TextureShape,
    private readonly label: string,
  ) {
    this.levels = levelsOf(shape);
    if (contents.source.kind === 'zeros') return;
    this.staged = new ArrayBuffer(bufferBytes(contents));
    sources.write(contents, this.staged);
    if (mustBeDrawn(shape.format)) checkDepths(label, this.staged);
  }

  get buffer(): GPUBuffer {
    this.copy ??= this.device.createBuffer({ size: paddedBytes(this.shape), usage: bufferUsage() });
    return this.copy;
  }

  /** Even zeros need a copy: WebGPU has no command that clears a texture. */
  get isProtected(): boolean {
    return this.pristine !== undefined;
  }

  resourceFor(binding: Binding): GPUBindingResource {
    const { viewDimension: dimension, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount } = binding;
    return this.texture.createView({ dimension, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount });
  }

  upload(): void {
    const { shape, staged, device } = this;
    // A format that the device lacks fails only the trials that use it.
    if (!staged || !offers(device, featureToCreate(shape.format))) return;
    this.write(staged);
    this.staged = undefined;
  }

  snapshot(encoder: GPUCommandEncoder): void {
    for (const level of this.levels)
      encoder.copyTextureToBuffer({ texture: this.texture, mipLevel: level.mipLevel }, this.rowsOf(level), level.size);
  }

  takeFromBuffer(encoder: GPUCommandEncoder, part: Part): void {
    const { baseMipLevel = 0, mipLevelCount = this.levels.length, baseArrayLayer = 0, arrayLayerCount } = part;
    for (const level of this.levels.slice(baseMipLevel, baseMipLevel + mipLevelCount)) {
      const [width, height, depth] = level.size;
      const layers = this.shape.dimension === '2d' ? (arrayLayerCount ?? depth) : depth;
      const target = { texture: this.texture, mipLevel: level.mipLevel, origin: [0, 0, baseArrayLayer] };
      encoder.copyBufferToTexture(this.rowsOf(level, baseArrayLayer), target, [width, height, layers]);
    }
  }

  protect(encoder: GPUCommandEncoder): void {
    this.pristine = this.create(0);
    this.copyLevels(encoder, this.texture, this.pristine);
  }

  unprotect(): void {
    this.pristine?.destroy();
    this.pristine = undefined;
  }

  restore(encoder: GPUCommandEncoder, willBeWritten: boolean): void {
    if (this.isDirty && this.pristine) this.copyLevels(encoder, this.pristine, this.texture);
    this.isDirty = willBeWritten;
  }

  overwrite(byte: number): void {
    this.write(new Uint8Array(bufferBytes(this.contents)).fill(byte).buffer);
  }

  distrust(): void {
    this.isDirty = this.isProtected;
  }

  destroy(): void {
    for (const owned of [this.created, this.pristine, this.copy]) owned?.destroy();
  }

  private rowsOf({ size, paddedOffset, paddedRowBytes }: Level, firstLayer = 0): GPUTexelCopyBufferInfo {
    const offset = paddedOffset + firstLayer * size[1] * paddedRowBytes;
    return { buffer: this.buffer, offset, bytesPerRow: paddedRowBytes, rowsPerImage: size[1] };
  }

  private copyLevels(encoder: GPUCommandEncoder, from: GPUTexture, to: GPUTexture): void {
    for (const { mipLevel, size } of this.levels)
      encoder.copyTextureToTexture({ texture: from, mipLevel }, { texture: to, mipLevel }, size);
  }

  private get texture(): GPUTexture {
    if (this.created) return this.created;
    const { format } = this.shape;
    const canStore = allowsStorage(format, 'write-only') && offers(this.device, featureToStore(format, 'write-only'));
    const { TEXTURE_BINDING, STORAGE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
    this.created = this.create(
      TEXTURE_BINDING | (canStore ? STORAGE_BINDING : 0) | (mustBeDrawn(format) ? RENDER_ATTACHMENT : 0),
    );
    return this.created;
  }

  private write(texels: ArrayBuffer): void {
    const { shape, device, texture } = this;
    const writeTo = (target: GPUTexture): void => {
      for (const { mipLevel, size, offset, rowBytes } of this.levels) {
        const layout = { offset, bytesPerRow: rowBytes, rowsPerImage: size[1] };
        device.queue.writeTexture({ texture: target, mipLevel }, texels, layout, size);
      }
    };
    if (mustBeDrawn(shape.format)) drawDepths(device, texture, writeTo);
    else writeTo(texture);
  }

  private create(bindingUsage: GPUTextureUsageFlags): GPUTexture {
    const { device, shape, label } = this;
    requireFeature(device, featureToCreate(shape.format), `The format ${shape.format} of "${label}"`);
    const usage = bindingUsage | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    const { format, dimension, size, mipLevels: mipLevelCount } = shape;
    return device.createTexture({ format, dimension, size, mipLevelCount, label, usage });
  }
}
