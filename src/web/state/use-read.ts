import { useEffect, useState } from 'preact/hooks';
import { pause, persist } from './retry.js';

const AFTER_REFUSAL_MS = 3000;

/** With both, the value is from before the error. */
export interface Reading<T> {
  value?: T;
  error?: Error;
}

/**
 * Reads when `subject` changes, and again after each `nextInMs` that is a number. No reply ends that: a read that is
 * refused is repeated too. A hidden tab waits.
 */
export function useRead<T>(
  subject: string,
  read: () => Promise<T>,
  nextInMs: (value: T) => number | undefined = () => undefined,
): Reading<T> {
  const [reading, setReading] = useState<Reading<T> & { subject?: string }>({});
  useEffect(() => {
    const stop = new AbortController();
    const poll = async (): Promise<void> => {
      let value: T | undefined;
      while (!stop.signal.aborted) {
        let delayMs: number | undefined = AFTER_REFUSAL_MS;
        try {
          value = await persist(read, stop.signal);
          setReading({ subject, value });
          delayMs = nextInMs(value);
        } catch (error) {
          if (!stop.signal.aborted) setReading({ subject, value, error: error as Error });
        }
        if (delayMs === undefined) return;
        do await pause(delayMs);
        while (document.hidden && !stop.signal.aborted);
      }
    };
    void poll();
    return () => stop.abort();
  }, [subject]);
  return reading.subject === subject ? reading : {};
}
