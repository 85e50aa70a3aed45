import { bufferBytes, type Contents } from '../../data/contents.js';
import { bufferUsage, submit } from '../device.js';
import type { Builtins } from '../pipelines/builtins.js';
import { ChunkSize } from './chunk-size.js';
import { type DrawRule, draw, drawRuleFor } from './draw.js';
import type { Part } from './part.js';
import type { Resident } from './resident.js';
import type { Sources } from './sources.js';

/** Dawn's staging memory comes in such pieces. Reusing one is several times quicker than pinning new host memory. */
const STAGING_BYTES = 2 ** 22;
const WRITE_BYTES = STAGING_BYTES / 4;

export class ResidentBuffer implements Resident {
  readonly buffer: GPUBuffer;
  /** Whether a kernel may have written to it since it was last put back. */
  private isDirty = false;
  private pristine: GPUBuffer | undefined;

  private staged: ArrayBuffer | undefined;
  private drawRule: DrawRule | undefined;

  /** One that `mayStream` needs `stream` before `upload`. */
  constructor(
    private readonly device: GPUDevice,
    sources: Sources,
    readonly contents: Contents,
    label: string,
    mayStream = false,
  ) {
    const hasData = contents.source.kind !== 'zeros';
    const streams = hasData && mayStream && bufferBytes(contents) > STAGING_BYTES;
    const usage = bufferUsage() | GPUBufferUsage.INDIRECT;
    this.buffer = device.createBuffer({
      label,
      size: bufferBytes(contents),
      usage,
      mappedAtCreation: hasData && !streams,
    });
    const canBind = this.buffer.size <= device.limits.maxStorageBufferBindingSize;
    this.drawRule = streams && canBind ? drawRuleFor(contents) : undefined;
    if (this.drawRule) return;
    try {
      this.staged = streams ? new ArrayBuffer(this.buffer.size) : undefined;
      if (hasData) sources.write(contents, this.staged ?? this.buffer.getMappedRange());
    } catch (error) {
      this.buffer.destroy();
      throw error;
    }
  }

  resourceFor({ offset, size }: Part): GPUBindingResource {
    return { buffer: this.buffer, offset, size };
  }

  /** Its buffer is always up to date. */
  snapshot(): void {}

  async stream(builtins: Builtins): Promise<void> {
    const { device, buffer, staged, drawRule } = this;
    if (drawRule) await draw(device, builtins, drawRule, buffer);
    const size = new ChunkSize(STAGING_BYTES);
    for (let start = 0, end = 0; staged && start < buffer.size; start = end) {
      end = Math.min(buffer.size, start + size.bytes);
      await submit(device, () => {
        for (let offset = start; offset < end; offset += WRITE_BYTES)
          device.queue.writeBuffer(buffer, offset, new Uint8Array(staged, offset, Math.min(WRITE_BYTES, end - offset)));
      });
      await size.wait(device.queue.onSubmittedWorkDone());
    }
    [this.staged, this.drawRule] = [undefined, undefined];
  }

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

  overwrite(byte: number): void {
    const { device, buffer } = this;
    const bytes = new Uint8Array(Math.min(WRITE_BYTES, buffer.size)).fill(byte);
    for (let offset = 0; offset < buffer.size; offset += bytes.length)
      device.queue.writeBuffer(buffer, offset, bytes, 0, Math.min(bytes.length, buffer.size - offset));
  }

  distrust(): void {
    this.isDirty = this.isProtected;
  }

  destroy(): void {
    this.buffer.destroy();
    this.pristine?.destroy();
  }
}
