import { isPassing } from '../api.js';
import { Cell } from './cell.js';

const RETRY_MS = { first: 500, most: 5000 };
/** A frozen service accepts connections and never answers, so silence counts as an outage too. */
const SILENCE_MS = 4000;

/** How many reads are waiting for the service to come back. */
export const stalledReads = new Cell(0);

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Tries again through outages and restarts, until `signal` aborts. A refusal is thrown. */
export async function persist<T>(read: () => Promise<T>, signal: AbortSignal): Promise<T> {
  let isStalled = false;
  const setStalled = (value: boolean): void => {
    if (value !== isStalled) stalledReads.set(stalledReads.value + (value ? 1 : -1));
    isStalled = value;
  };
  const silence = setTimeout(() => setStalled(true), SILENCE_MS);
  const release = (): void => {
    clearTimeout(silence);
    setStalled(false);
  };
  signal.addEventListener('abort', release);
  try {
    for (let failures = 0; ; failures++) {
      signal.throwIfAborted();
      try {
        const value = await read();
        signal.throwIfAborted();
        return value;
      } catch (error) {
        if (signal.aborted || !isPassing(error)) throw error;
      }
      setStalled(true);
      await pause(Math.min(RETRY_MS.most, RETRY_MS.first * 2 ** failures));
    }
  } finally {
    signal.removeEventListener('abort', release);
    release();
  }
}
