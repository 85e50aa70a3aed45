import { bufferBytes, type Contents } from '../data/contents.js';
import { produce } from '../plan/host-calls.js';
import { bufferUsage } from './device.js';

/** A buffer on the device, which can be put back to its first contents. */
export class ResidentBuffer {
  readonly buffer: GPUBuffer;
  /** Whether a kernel may have written to it since it was last put back. */
  private isDirty = false;
  private pristine: GPUBuffer | undefined;

  /** Touches only host memory. The device gets the data after `upload`. */
  constructor(
    private readonly device: GPUDevice,
    readonly contents: Contents,
    label: string,
  ) {
    const mappedAtCreation = contents.source.kind !== 'zeros';
    this.buffer = device.createBuffer({ label, size: bufferBytes(contents), usage: bufferUsage(), mappedAtCreation });
    try {
      if (mappedAtCreation) produce(contents, this.buffer.getMappedRange());
    } catch (error) {
      this.buffer.destroy();
      throw error;
    }
  }

  upload(): void {
    if (this.buffer.mapState === 'mapped') this.buffer.unmap();
  }

  /** Copies the present contents aside, as those to put back. Call it, in a submit of its own, before any kernel can write. */
  protect(encoder: GPUCommandEncoder): void {
    this.pristine = this.device.createBuffer({ size: this.buffer.size, usage: bufferUsage() });
    encoder.copyBufferToBuffer(this.buffer, 0, this.pristine, 0, this.buffer.size);
  }

  get isProtected(): boolean {
    return this.pristine !== undefined || this.contents.source.kind === 'zeros';
  }

  /** Undoes `protect`, where its submit failed. */
  unprotect(): void {
    this.pristine?.destroy();
    this.pristine = undefined;
  }

  /** Puts the first contents back where they may be gone. `willBeWritten` says what the next run can do to it. */
  restore(encoder: GPUCommandEncoder, willBeWritten: boolean): void {
    if (this.isDirty && this.pristine) encoder.copyBufferToBuffer(this.pristine, 0, this.buffer, 0, this.buffer.size);
    else if (this.isDirty) encoder.clearBuffer(this.buffer);
    this.isDirty = willBeWritten;
  }

  /** After a submit that was refused, whose commands therefore put nothing back. */
  distrust(): void {
    this.isDirty = this.isProtected;
  }

  destroy(): void {
    this.buffer.destroy();
    this.pristine?.destroy();
  }
}
