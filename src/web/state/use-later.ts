import { useEffect, useState } from 'preact/hooks';

/** The value a moment late, so that the work on it falls in another frame. With no delay, the value itself. */
export function useLater<T>(value: T, delayMs: number): T {
  const [earlier, setEarlier] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setEarlier(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return delayMs > 0 ? earlier : value;
}
