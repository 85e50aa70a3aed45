import { isPassing } from '../api.js';
import { Cell } from './cell.js';

const RETRY_MS = { first: 500, most: 5000 };

/** How many reads are waiting for the service to come back. */
export const stalledReads = new Cell(0);

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Tries again through outages and restarts, until `signal` aborts. A refusal is thrown. */
export async function persist<T>(read: () => Promise<T>, signal: AbortSignal): Promise<T> {
  let failures = 0;
  try {
    for (;;) {
      try {
        const value = await read();
        signal.throwIfAborted();
        return value;
      } catch (error) {
        if (signal.aborted || !isPassing(error)) throw error;
      }
      if (failures === 0) stalledReads.set(stalledReads.value + 1);
      await pause(Math.min(RETRY_MS.most, RETRY_MS.first * 2 ** failures++));
      signal.throwIfAborted();
    }
  } finally {
    if (failures > 0) stalledReads.set(stalledReads.value - 1);
  }
}
