import { existsSync, renameSync, statSync } from 'node:fs';
import type { Database } from '../tables.js';
import { endOfGrace, unusedAmong } from './blob-uses.js';
import type { BlobStore, Bytes } from './blobs.js';
import { FolderBlobs, isPartial, partialName } from './folder-blobs.js';

/** The blobs beside a SQLite store. Its write lock keeps uploads, posts and clearing apart, across processes. */
export class EmbeddedBlobs extends FolderBlobs implements BlobStore {
  constructor(
    private readonly db: Database,
    folder: string,
  ) {
    super(folder);
  }

  async put(source: Bytes): Promise<{ id: string; bytes: number }> {
    const { id, bytes, spool } = await this.spool(source);
    try {
      await this.db.transaction().execute(async () => renameSync(this.pathOf(spool), this.pathOf(id)));
      return { id, bytes };
    } catch (error) {
      await this.remove(spool);
      throw error;
    }
  }

  async hold(_transaction: Database, ids: readonly string[]): Promise<string[]> {
    return ids.filter((id) => existsSync(this.pathOf(id)));
  }

  async *clearUnused(keepMs: number): AsyncGenerator<number> {
    await this.removeAbandoned();
    const storedBefore = await endOfGrace(this.db, keepMs);
    for (const id of await this.olderThan(keepMs, (name) => !isPartial(name))) {
      if ((await unusedAmong(this.db, [id])).length > 0) yield await this.clear(id, storedBefore);
    }
  }

  /** Freeing a large file takes time, so under the lock it is only renamed. */
  private async clear(id: string, storedBefore: number): Promise<number> {
    const doomed = partialName();
    const isCleared = await this.db.transaction().execute(async (transaction) => {
      const file = statSync(this.pathOf(id), { throwIfNoEntry: false });
      if (!file || file.mtimeMs >= storedBefore || (await unusedAmong(transaction, [id])).length === 0) return false;
      renameSync(this.pathOf(id), this.pathOf(doomed));
      return true;
    });
    await this.remove(doomed);
    return Number(isCleared);
  }
}
