import { SLOW_READ_BACK_MS } from '../../timing/coarse-timer.js';

const GROWTH = 4;
const MOST_BYTES = 2 ** 25;

/** How much a transfer moves before it waits for the device. It grows where each wait is slow, as in Firefox. */
export class ChunkSize {
  constructor(public bytes: number) {}

  async wait<T>(device: Promise<T>): Promise<T> {
    const startMs = performance.now();
    const result = await device;
    if (performance.now() - startMs > SLOW_READ_BACK_MS && this.bytes * GROWTH <= MOST_BYTES) this.bytes *= GROWTH;
    return result;
  }
}
