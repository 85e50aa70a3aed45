import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../spec/limits.js';
import { sha256Of } from '../../util/digest.js';
import { outputId } from './blob-ids.js';
import { ABANDONED_AFTER_MS, type BlobFile, BlobTooLarge, type Bytes, damagedBlob } from './blobs.js';

const PARTIAL = '.partial';
const CHUNK_BYTES = 2 ** 20;
const SETTLED_MS = 2000;

export function partialName(): string {
  return randomBytes(32).toString('hex') + PARTIAL;
}

export function isPartial(name: string): boolean {
  return name.endsWith(PARTIAL);
}

/** Blobs as files in one folder. */
export class FolderBlobs {
  private readonly checked = new LRUCache<string, string>({ max: 10_000 });

  constructor(readonly folder: string) {}

  /** Call it before any other method. */
  async open(): Promise<this> {
    await mkdir(this.folder, { recursive: true });
    await this.removeAbandoned();
    return this;
  }

  async removeAbandoned(): Promise<void> {
    for (const name of await this.olderThan(ABANDONED_AFTER_MS, isPartial)) await this.remove(name);
  }

  pathOf(id: string): string {
    return join(this.folder, id);
  }

  /** Writes an upload under a passing name. The caller renames or removes that. */
  async spool(source: Bytes): Promise<{ id: string; bytes: number; spool: string }> {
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
    const spool = await this.writePartial(measured());
    return { id: hash.digest('hex'), bytes, spool };
  }

  /** The file gets its name only once it is whole. */
  async write(source: Bytes, id: string): Promise<void> {
    await rename(this.pathOf(await this.writePartial(source)), this.pathOf(id));
  }

  async adopt(path: string): Promise<string> {
    const id = outputId(await sha256Of(createReadStream(path, { highWaterMark: CHUNK_BYTES })));
    await rename(path, this.pathOf(id));
    return id;
  }

  /** Throws where an upload no longer has the bytes that its id names. */
  async find(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    const found = await this.describe(ids);
    for (const id of found.keys()) if (!(await this.isIntact(id))) throw damagedBlob(id);
    return found;
  }

  async describe(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    const found = new Map<string, BlobFile>();
    for (const id of new Set(ids)) {
      const path = this.pathOf(id);
      const file = await stat(path).catch(() => undefined);
      if (file) found.set(id, { path, bytes: file.size });
    }
    return found;
  }

  /** A file is read again only once it has been changed. */
  async isIntact(id: string): Promise<boolean> {
    const { ino, size, ctimeMs } = await stat(this.pathOf(id));
    const version = [ino, size, ctimeMs].join();
    if (this.checked.get(id) === version) return true;
    const isIntact = (await sha256Of(createReadStream(this.pathOf(id), { highWaterMark: CHUNK_BYTES }))) === id;
    // A change in the same tick of the file system's clock would leave the same time.
    if (isIntact && Date.now() - ctimeMs > SETTLED_MS) this.checked.set(id, version);
    return isIntact;
  }

  read(id: string): Readable {
    return createReadStream(this.pathOf(id));
  }

  remove(id: string): Promise<void> {
    return rm(this.pathOf(id), { force: true });
  }

  /** The files that were last written longer ago than this. */
  async olderThan(ms: number, isWanted = (_name: string): boolean => true): Promise<string[]> {
    const names: string[] = [];
    for (const name of (await readdir(this.folder)).filter(isWanted)) {
      const file = await stat(this.pathOf(name)).catch(() => undefined);
      if (file && file.mtimeMs < Date.now() - ms) names.push(name);
    }
    return names;
  }

  private async writePartial(source: Bytes): Promise<string> {
    const name = partialName();
    try {
      await pipeline(source, createWriteStream(this.pathOf(name), { flush: true }));
      return name;
    } catch (error) {
      await this.remove(name);
      throw error;
    }
  }
}
