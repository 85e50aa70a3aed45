import { useEffect, useState } from 'preact/hooks';
import { pause, persist } from './retry.js';

export interface Reading<T> {
  value?: T;
  error?: Error;
}

/** Reads when `subject` changes, and again after each `nextInMs` that is a number. A hidden tab waits. */
export function useRead<T>(
  subject: string,
  read: () => Promise<T>,
  nextInMs: (value: T) => number | undefined = () => undefined,
): Reading<T> {
  const [reading, setReading] = useState<Reading<T> & { subject?: string }>({});
  useEffect(() => {
    const stop = new AbortController();
    const poll = async (): Promise<void> => {
      while (!stop.signal.aborted) {
        const value = await persist(read, stop.signal);
        setReading({ subject, value });
        const delayMs = nextInMs(value);
        if (delayMs === undefined) return;
        do await pause(delayMs);
        while (document.hidden && !stop.signal.aborted);
      }
    };
    poll().catch((error: Error) => stop.signal.aborted || setReading({ subject, error }));
    return () => stop.abort();
  }, [subject]);
  return reading.subject === subject ? reading : {};
}
