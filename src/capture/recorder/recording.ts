import type { DeviceRecorder, Samples } from './device-recorder.js';
import type { Size } from './kernel.js';

const MAX_COUNTED_SIZES = 4096;

const unsubmitted = new FinalizationRegistry<() => void>((abandon) => abandon());
let recordings = 0;

/** What one encoder, and then its command buffer, holds. None of it counts before it is submitted. */
export class Recording {
  readonly id = recordings++;
  private readonly calls = new Map<Size, number>();
  private pruneAt = MAX_COUNTED_SIZES;
  private ownSamples: Samples | undefined;

  constructor(readonly recorder: DeviceRecorder) {}

  get samples(): Samples {
    if (!this.ownSamples) {
      this.ownSamples = { blocks: [], snapshots: [] };
      unsubmitted.register(this, this.recorder.abandon.bind(this.recorder, this.ownSamples), this);
    }
    return this.ownSamples;
  }

  count(size: Size): void {
    this.calls.set(size, (this.calls.get(size) ?? 0) + 1);
    if (this.calls.size > this.pruneAt) this.prune();
  }

  finish(encoder: GPUCommandEncoder): void {
    for (const block of this.ownSamples?.blocks ?? []) this.recorder.timestamps.resolve(encoder, block);
  }

  /** False if it had no dispatches. */
  submit(): boolean {
    for (const [size, calls] of this.calls) {
      size.calls += calls;
      size.timeline.calls += calls;
      size.kernel.calls += calls;
    }
    if (this.ownSamples) {
      unsubmitted.unregister(this);
      const { blocks, snapshots } = this.ownSamples;
      if (blocks.length + snapshots.length > 0) this.recorder.submit(this.ownSamples);
    }
    return this.calls.size > 0;
  }

  /** One encoder may hold any number of sizes. Those that their kernel has forgotten are counted together. */
  private prune(): void {
    for (const [size, calls] of this.calls) {
      if (!size.isForgotten) continue;
      const { otherSizes } = size.kernel;
      this.calls.set(otherSizes, (this.calls.get(otherSizes) ?? 0) + calls);
      this.calls.delete(size);
    }
    this.pruneAt = this.calls.size + MAX_COUNTED_SIZES;
  }
}
