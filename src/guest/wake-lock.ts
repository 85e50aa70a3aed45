/** Keeps the screen on until `signal` aborts, where the browser allows it. A hidden tab loses its lock. */
export function keepAwake(signal: AbortSignal): void {
  const request = async (): Promise<void> => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) void lock?.release();
    else signal.addEventListener('abort', () => void lock?.release());
  };
  document.addEventListener('visibilitychange', request, { signal });
  void request();
}
