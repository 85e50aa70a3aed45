import { CrashRecord } from '../device/guest/crash-record.js';
import { notebookFor, storageKey } from './storage.js';

/** Takes over the invitation's record of crashes, and keeps it until `signal` aborts. */
export async function watchForCrashes(secret: string, signal: AbortSignal): Promise<CrashRecord> {
  const name = storageKey(secret, 'running');
  const { held = [] } = (await navigator.locks?.query().catch(() => undefined)) ?? {};
  const ended = new Promise((resolve) =>
    signal.aborted ? resolve(undefined) : signal.addEventListener('abort', resolve),
  );
  // The browser frees the lock of a tab that dies, so one that is held shows that the last tab is only being replaced.
  navigator.locks?.request(name, { mode: 'shared' }, () => ended).catch(() => {});
  const notebook = notebookFor(secret, 'crashes', () => localStorage);
  const crashes = new CrashRecord(
    { read: notebook.read, write: (text) => signal.aborted || notebook.write(text) },
    { isLastTabAlive: held.some((lock) => lock.name === name) },
  );
  const excuseIfHidden = (): void => crashes.excuse(document.hidden);
  excuseIfHidden();
  document.addEventListener('visibilitychange', excuseIfHidden, { signal });
  addEventListener('pageshow', excuseIfHidden, { signal });
  addEventListener('pagehide', () => crashes.excuse(true), { signal });
  return crashes;
}
