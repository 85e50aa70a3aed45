import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../../spec/limits.js';
import { ABANDONED_AFTER_MS, type BlobFile, BlobTooLarge, type Bytes } from './blobs.js';

const PARTIAL = '.partial';

function randomId(): string {
  return randomBytes(32).toString('hex');
}

export function partialName(): string {
  return randomId() + PARTIAL;
}

export function isPartial(name: string): boolean {
  return name.endsWith(PARTIAL);
}

/** Blobs as files in one folder. */
export class FolderBlobs {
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
    const id = randomId();
    await rename(path, this.pathOf(id));
    return id;
  }

  async find(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    const found = new Map<string, BlobFile>();
    for (const id of new Set(ids)) {
      const path = this.pathOf(id);
      const file = await stat(path).catch(() => undefined);
      if (file) found.set(id, { path, bytes: file.size });
    }
    return found;
  }

  describe(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    return this.find(ids);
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
