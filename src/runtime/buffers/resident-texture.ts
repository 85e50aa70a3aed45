import { bufferBytes, type Contents } from '../../data/contents.js';
import { allowsStorage, featureToCreate, featureToStore, rowsOf } from '../../data/texture-formats.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import type { Binding } from '../../spec/results/kernel.js';
import { bufferUsage, offers, requireFeature } from '../device.js';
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
    if (contents.source.kind === 'zeros') return;
    this.staged = new ArrayBuffer(bufferBytes(contents));
    sources.write(contents, this.staged);
  }

  get buffer(): GPUBuffer {
    const { count, paddedBytes } = rowsOf(this.shape);
    this.copy ??= this.device.createBuffer({ size: count * paddedBytes, usage: bufferUsage() });
    return this.copy;
  }

  /** Even zeros need a copy: WebGPU has no command that clears a texture. */
  get isProtected(): boolean {
    return this.pristine !== undefined;
  }

  resourceFor({ viewDimension }: Binding): GPUBindingResource {
    return this.texture.createView({ dimension: viewDimension });
  }

  upload(): void {
    const { shape, staged, device } = this;
    // A format that the device lacks fails only the trials that use it.
    if (!staged || !offers(device, featureToCreate(shape.format))) return;
    this.write(staged);
    this.staged = undefined;
  }

  snapshot(encoder: GPUCommandEncoder): void {
    encoder.copyTextureToBuffer({ texture: this.texture }, this.rows, this.shape.size);
  }

  takeFromBuffer(encoder: GPUCommandEncoder): void {
    encoder.copyBufferToTexture(this.rows, { texture: this.texture }, this.shape.size);
  }

  protect(encoder: GPUCommandEncoder): void {
    this.pristine = this.create(0);
    encoder.copyTextureToTexture({ texture: this.texture }, { texture: this.pristine }, this.shape.size);
  }

  unprotect(): void {
    this.pristine?.destroy();
    this.pristine = undefined;
  }

  restore(encoder: GPUCommandEncoder, willBeWritten: boolean): void {
    if (this.isDirty && this.pristine)
      encoder.copyTextureToTexture({ texture: this.pristine }, { texture: this.texture }, this.shape.size);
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

  private get rows(): GPUTexelCopyBufferInfo {
    const { shape, buffer } = this;
    return { buffer, bytesPerRow: rowsOf(shape).paddedBytes, rowsPerImage: shape.size[1] };
  }

  private get texture(): GPUTexture {
    if (this.created) return this.created;
    const { format } = this.shape;
    const canStore = allowsStorage(format, 'write-only') && offers(this.device, featureToStore(format, 'write-only'));
    this.created = this.create(GPUTextureUsage.TEXTURE_BINDING | (canStore ? GPUTextureUsage.STORAGE_BINDING : 0));
    return this.created;
  }

  private write(texels: ArrayBuffer): void {
    const { shape, device, texture } = this;
    const layout = { bytesPerRow: rowsOf(shape).bytes, rowsPerImage: shape.size[1] };
    device.queue.writeTexture({ texture }, texels, layout, shape.size);
  }

  private create(bindingUsage: GPUTextureUsageFlags): GPUTexture {
    const { device, shape, label } = this;
    requireFeature(device, featureToCreate(shape.format), `The format ${shape.format} of "${label}"`);
    const usage = bindingUsage | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    return device.createTexture({ ...shape, label, usage });
  }
}
