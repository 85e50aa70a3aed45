import type { Recorder } from '../../recorder/index.js';
import { Interceptor, type Method } from '../../recorder/interceptor.js';
import type { Outbox } from './outbox.js';

/** The application is held up for this long at most, and for a share of its time beyond that. */
const ALLOWANCE_MS = 2000;
const ALLOWANCE_SHARE = 0.05;

/** The page may put fakes in their place later. */
const { setTimeout: delay } = globalThis;
const now = performance.now.bind(performance);

/**
 * Once a realm has its results it may end without warning: a worker is terminated, or a page goes on to another. So
 * the application hears that the GPU is done only after the recorder has read back and reported the same work.
 */
export function reportBeforeResults(recorder: Recorder, outbox: Outbox): void {
  let allowanceMs = ALLOWANCE_MS;
  let lastEnd = now();
  let catchingUp: Promise<void> | undefined;

  async function catchUp(): Promise<void> {
    const start = now();
    allowanceMs = Math.min(ALLOWANCE_MS, allowanceMs + (start - lastEnd) * ALLOWANCE_SHARE);
    if (allowanceMs > 0) {
      const deadline = start + allowanceMs;
      // The recorder's own read-backs come through here too, so to wait for their promises would never end.
      if (await comesTrue(() => recorder.collect(), deadline)) await recorder.settle();
      outbox.report();
      await comesTrue(() => outbox.isDelivered, deadline);
    }
    lastEnd = now();
    allowanceMs -= lastEnd - start;
  }

  const afterReport = (original: Method): Method =>
    async function (...args) {
      await original.apply(this, args);
      catchingUp ??= catchUp().finally(() => {
        catchingUp = undefined;
      });
      await catchingUp;
    };
  const interceptor = new Interceptor();
  interceptor.hook(GPUBuffer.prototype, { mapAsync: afterReport });
  interceptor.hook(GPUQueue.prototype, { onSubmittedWorkDone: afterReport });
}

async function comesTrue(condition: () => boolean, deadline: number): Promise<boolean> {
  while (!condition()) {
    if (now() >= deadline) return false;
    await new Promise((resolve) => delay(resolve, 1));
  }
  return true;
}
