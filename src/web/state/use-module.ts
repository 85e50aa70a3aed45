import { useEffect, useState } from 'preact/hooks';
import type { Reading } from './use-read.js';

/** A part of the dashboard that is fetched only where it is needed. A browser does not try a failed import again. */
export function useModule<T>(load: () => Promise<T>): Reading<T> {
  const [reading, setReading] = useState<Reading<T>>({});
  useEffect(() => {
    load().then(
      (value) => setReading({ value }),
      () => setReading({ error: new Error('A part of the dashboard could not be loaded. Reload the page.') }),
    );
  }, []);
  return reading;
}
