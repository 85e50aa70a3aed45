import type { BlobShelf } from '../device/guest/blobs.js';
import type { Notebook } from '../device/guest/crash-record.js';
import { textHash } from '../util/text-hash.js';

// A browser may refuse either kind of storage, as in a private window. The page then does without.

const SHELF = 'wgtune-data';
const SHELVED = { count: 32, bytesEach: 2 ** 27 };

/** Each invitation has its own, since two tabs may be two devices. */
export function storageKey(secret: string, subject: string): string {
  return `wgtune-${subject}-${textHash(secret)}`;
}

export function notebookFor(secret: string, subject: string, storage: () => Storage): Notebook {
  const key = storageKey(secret, subject);
  return {
    read: () => unlessRefused(() => storage().getItem(key)),
    write: (text) => unlessRefused(() => storage().setItem(key, text)),
  };
}

function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

async function withShelf<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  return unlessRefused(() => caches.open(SHELF).then(use))?.catch(() => undefined);
}

function addressOf(id: string): string {
  return `data/${encodeURIComponent(id)}`;
}

export const shelf: BlobShelf = {
  get: (id) => withShelf(async (cache) => (await cache.match(addressOf(id)))?.blob()),
  put: (id, blob) =>
    withShelf(async (cache) => {
      if (blob.size > SHELVED.bytesEach) return;
      await cache.put(addressOf(id), new Response(blob));
      for (const oldest of (await cache.keys()).slice(0, -SHELVED.count)) await cache.delete(oldest);
    }),
};

/** Leaves no job's data on a device that has left the pool. */
export function emptyShelf(): void {
  unlessRefused(() => caches.delete(SHELF))?.catch(() => {});
}
