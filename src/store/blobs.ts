import { createHash, randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../job/limits.js';

export class BlobTooLarge extends Error {
  constructor() {
    super(`A blob may have ${LIMITS.blobBytes} bytes at most.`);
  }
}

export interface BlobFile {
  path: string;
  bytes: number;
}

const PARTIAL = '.partial';
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

function randomId(): string {
  return randomBytes(32).toString('hex');
}

/** Files in one folder. An upload is named by its SHA-256; a job's output has a random name, and goes with its job. */
export class BlobStore {
  private constructor(private readonly folder: string) {}

  static async open(folder: string): Promise<BlobStore> {
    await mkdir(folder, { recursive: true });
    for (const name of (await readdir(folder)).filter((file) => file.endsWith(PARTIAL))) {
      const file = await stat(join(folder, name)).catch(() => undefined);
      if (file && file.mtimeMs < Date.now() - ABANDONED_AFTER_MS) await rm(join(folder, name), { force: true });
    }
    return new BlobStore(folder);
  }

  async put(source: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<{ id: string; bytes: number }> {
    const partial = join(this.folder, randomId() + PARTIAL);
    const hash = createHash('sha256');
    let bytes = 0;
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of source) {
        bytes += chunk.length;
        if (bytes > LIMITS.blobBytes) throw new BlobTooLarge();
        hash.update(chunk);
        yield chunk;
      }
    }
    try {
      await pipeline(measured, createWriteStream(partial, { flush: true }));
      const id = hash.digest('hex');
      await rename(partial, join(this.folder, id));
      return { id, bytes };
    } finally {
      await rm(partial, { force: true });
    }
  }

  /** Moves a file in. It must be on the same file system. */
  async adopt(path: string): Promise<string> {
    const id = randomId();
    await rename(path, join(this.folder, id));
    return id;
  }

  /** Leaves out the ids that are not there. */
  async find(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    const found = new Map<string, BlobFile>();
    for (const id of new Set(ids)) {
      const path = join(this.folder, id);
      const file = await stat(path).catch(() => undefined);
      if (file) found.set(id, { path, bytes: file.size });
    }
    return found;
  }

  remove(id: string): Promise<void> {
    return rm(join(this.folder, id), { force: true });
  }
}
