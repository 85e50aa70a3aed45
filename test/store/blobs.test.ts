import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { temporaryStore } from '../support/temporary-store.js';

test.each([0, 1, 2 ** 20, 2.5 * 2 ** 20])(
  'a blob of %d bytes comes back whole, even if put twice at once',
  async (size) => {
    const { store } = await temporaryStore();
    const bytes = Buffer.from(Uint8Array.from({ length: size }, (_, index) => (index * 7) % 251));
    const id = createHash('sha256').update(bytes).digest('hex');
    const stored = await Promise.all([store.blobs.put([bytes]), store.blobs.put([bytes])]);
    expect(stored).toEqual(Array(2).fill({ id, bytes: size }));
    expect((await buffer(store.blobs.read(id))).equals(bytes)).toBe(true);
    const found = await store.blobs.find([id, 'absent']);
    expect([...found.keys()]).toEqual([id]);
    expect((await readFile(found.get(id).path)).equals(bytes)).toBe(true);
    await store.blobs.remove(id);
    expect(await store.blobs.find([id])).toEqual(new Map());
  },
);
