import { bufferBytes, type Contents } from '../data/contents.js';
import { produce } from '../plan/host-calls.js';
import { bufferUsage } from './device.js';
import type { Resident } from './resident.js';

export class ResidentBuffer implements Resident {
  readonly buffer: GPUBuffer;
  /** Whether a kernel may have written to it since it was last put back. */
  private isDirty = false;
  private pristine: GPUBuffer | undefined;

  constructor(
    private readonly device: GPUDevice,
    readonly contents: Contents,
    label: string,
  ) {
    const mappedAtCreation = contents.source.kind !== 'zeros';
    const usage = bufferUsage() | GPUBufferUsage.INDIRECT;
    this.buffer = device.createBuffer({ label, size: bufferBytes(contents), usage, mappedAtCreation });
    try {
      if (mappedAtCreation) produce(contents, this.buffer.getMappedRange());
    } catch (error) {
      this.buffer.destroy();
      throw error;
    }
  }

  resourceFor(): GPUBindingResource {
    return { buffer: this.buffer };
  }

  /** Its buffer is always up to date. */
  snapshot(): void {}

  upload(): void {
    if (this.buffer.mapState === 'mapped') this.buffer.unmap();
  }

  protect(encoder: GPUCommandEncoder): void {
    this.pristine = this.device.createBuffer({ size: this.buffer.size, usage: bufferUsage() });
    encoder.copyBufferToBuffer(this.buffer, 0, this.pristine, 0, this.buffer.size);
  }

  get isProtected(): boolean {
    return this.pristine !== undefined || this.contents.source.kind === 'zeros';
  }

  unprotect(): void {
    this.pristine?.destroy();
    this.pristine = undefined;
  }

  restore(encoder: GPUCommandEncoder, willBeWritten: boolean): void {
    if (this.isDirty && this.pristine) encoder.copyBufferToBuffer(this.pristine, 0, this.buffer, 0, this.buffer.size);
    else if (this.isDirty) encoder.clearBuffer(this.buffer);
    this.isDirty = willBeWritten;
  }

  distrust(): void {
    this.isDirty = this.isProtected;
  }

  destroy(): void {
    this.buffer.destroy();
    this.pristine?.destroy();
  }
}
