import type { SetGroup } from './bindings.js';
import type { Method } from './interceptor.js';
import type { Recording } from './recording.js';

/** WebGPU's own methods, from before they were hooked. */
export interface Originals {
  beginComputePass: Method;
  pass: Record<string, Method>;
}

/**
 * The state of an application's compute pass. Timestamps and copies can only go between passes, so a sampled dispatch
 * splits it: the application's later calls then go to a new pass, which is given the same state.
 */
export class Pass {
  pipeline: GPUComputePipeline | undefined;
  readonly groups: (SetGroup | undefined)[] = [];
  immediates: Uint8Array | undefined;
  resourceTable: unknown;
  readonly debugGroups: string[] = [];
  isSplit = false;
  private readonly label: string | undefined;
  private readonly endTimestamp: GPUComputePassTimestampWrites | undefined;

  constructor(
    readonly recording: Recording,
    readonly encoder: GPUCommandEncoder,
    private readonly originals: Originals,
    private open: GPUComputePassEncoder | undefined,
    descriptor: GPUComputePassDescriptor | undefined,
  ) {
    this.label = descriptor?.label;
    const writes = descriptor?.timestampWrites;
    if (writes?.endOfPassWriteIndex !== undefined) {
      this.endTimestamp = { querySet: writes.querySet, endOfPassWriteIndex: writes.endOfPassWriteIndex };
    }
  }

  /** The real pass that the application's next call goes to. */
  get current(): GPUComputePassEncoder {
    return this.open ?? this.resume();
  }

  setImmediates(offset: number, data: ArrayBufferView | ArrayBuffer, dataOffset = 0, dataSize?: number): void {
    const isView = ArrayBuffer.isView(data);
    const bytes = isView ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
    const unit = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
    const part = bytes.subarray(dataOffset * unit, dataSize === undefined ? undefined : (dataOffset + dataSize) * unit);
    const end = offset + part.length;
    if (end > (this.recording.recorder.description.limits.maxImmediateSize ?? 0)) return;
    // A new array each time, since a snapshot may hold the last.
    const immediates = new Uint8Array(Math.max(end, this.immediates?.length ?? 0));
    if (this.immediates) immediates.set(this.immediates);
    immediates.set(part, offset);
    this.immediates = immediates;
  }

  /** A pass with no state, which the recorder does not watch. */
  begin(timestampWrites?: GPUComputePassTimestampWrites): GPUComputePassEncoder {
    return this.originals.beginComputePass.call(this.encoder, { label: this.label, timestampWrites });
  }

  /** Ends the real pass, which leaves the encoder free for copies. */
  suspend(): void {
    this.isSplit = true;
    if (!this.open) return;
    for (const _ of this.debugGroups) this.call('popDebugGroup');
    this.call('end');
    this.open = undefined;
  }

  resume(timestampWrites?: GPUComputePassTimestampWrites): GPUComputePassEncoder {
    this.open = this.begin(timestampWrites);
    for (const label of this.debugGroups) this.call('pushDebugGroup', label);
    if (this.pipeline) this.call('setPipeline', this.pipeline);
    for (const [index, set] of this.groups.entries()) {
      if (set) this.call('setBindGroup', index, set.object, set.offsets ?? []);
    }
    if (this.immediates) this.call('setImmediates', 0, this.immediates);
    if (this.resourceTable) this.call('setResourceTable', this.resourceTable);
    return this.open;
  }

  end(): void {
    // A debug group that was left open is the application's error, which it should get.
    if (this.open || this.debugGroups.length > 0) this.call('end');
    if (!this.isSplit || !this.endTimestamp) return;
    // The first part wrote this timestamp too early.
    this.open = this.begin(this.endTimestamp);
    this.call('end');
  }

  call(method: string, ...args: unknown[]): void {
    this.originals.pass[method]?.apply(this.current, args);
  }
}
