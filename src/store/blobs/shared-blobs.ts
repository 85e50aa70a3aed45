import { createReadStream } from 'node:fs';
import { stat, utimes } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { sql } from 'kysely';
import { LIMITS } from '../../spec/limits.js';
import { nowMs } from '../dialect.js';
import type { Database } from '../tables.js';
import { endOfGrace, unusedAmong } from './blob-uses.js';
import { ABANDONED_AFTER_MS, type BlobFile, type BlobStore, type Bytes, damagedBlob } from './blobs.js';
import type { FolderBlobs } from './folder-blobs.js';

const CHUNK_BYTES = 2 ** 20;
/** No job runs longer, so none still needs a copy that has not been asked for since. */
const CACHED_MS = LIMITS.seconds * 1000;
const RENEWED_AFTER_MS = 3600_000;
const IDS_PER_READ = 100;
const CHUNKS_PER_REMOVAL = 32;

class BlobGone extends Error {}

/** Each chunk commits by itself, so a large blob holds no transaction open. Readers see it once it is whole. */
export async function uploadBlob(db: Database, id: string, path: string): Promise<void> {
  const { size: bytes } = await stat(path);
  const { is_whole } = await db
    .insertInto('blobs')
    .values({ id, bytes, is_whole: false, stored_at: nowMs(db) })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ stored_at: nowMs(db) }))
    .returning('is_whole')
    .executeTakeFirstOrThrow();
  if (is_whole) return;
  let position = 0;
  for await (const data of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    await db
      .insertInto('blob_chunks')
      .values({ blob_id: id, position, data })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    position += data.length;
  }
  await db
    .updateTable('blobs')
    .set({ is_whole: true, stored_at: nowMs(db) })
    .where('id', '=', id)
    .execute();
}

/** Blobs in PostgreSQL, so that a fleet needs no shared disk. Each host keeps a copy of those that it reads. */
export class SharedBlobs implements BlobStore {
  constructor(
    private readonly db: Database,
    private readonly cache: FolderBlobs,
  ) {}

  async put(source: Bytes): Promise<{ id: string; bytes: number }> {
    // Under a name of its own, so that removing it takes nothing from a worker or another upload.
    const { id, bytes, spool } = await this.cache.spool(source);
    await uploadBlob(this.db, id, this.cache.pathOf(spool)).finally(() => this.cache.remove(spool));
    return { id, bytes };
  }

  async adopt(path: string): Promise<string> {
    const id = await this.cache.adopt(path);
    await uploadBlob(this.db, id, this.cache.pathOf(id)).finally(() => this.cache.remove(id));
    return id;
  }

  async find(ids: readonly string[], signal?: AbortSignal): Promise<Map<string, BlobFile>> {
    const found = await this.describe(ids);
    const cached = await this.cache.describe([...found.keys()]);
    for (const [id, { path }] of cached) {
      const { mtimeMs } = await stat(path);
      // Seldom, since a touched file is checked again.
      if (Date.now() - mtimeMs > RENEWED_AFTER_MS) await utimes(path, new Date(), new Date());
      if (!(await this.cache.isIntact(id))) cached.delete(id);
    }
    if (cached.size === found.size) return found;
    for (const stale of await this.cache.olderThan(CACHED_MS + RENEWED_AFTER_MS)) await this.cache.remove(stale);
    for (const id of found.keys()) {
      if (cached.has(id)) continue;
      await this.fetch(id, signal).catch((error) => {
        if (!(error instanceof BlobGone)) throw error;
        found.delete(id);
      });
    }
    return found;
  }

  private async fetch(id: string, signal: AbortSignal | undefined): Promise<void> {
    await this.cache.write(this.chunksOf(id, signal), id);
    if (await this.cache.isIntact(id)) return;
    // With its chunks gone, the next upload stores it anew.
    await this.cache.remove(id);
    await this.db.transaction().execute(async (db) => {
      await db
        .updateTable('blobs')
        .set({ is_whole: false, stored_at: nowMs(db) })
        .where('id', '=', id)
        .execute();
      await db.deleteFrom('blob_chunks').where('blob_id', '=', id).execute();
    });
    throw damagedBlob(id);
  }

  async describe(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    if (ids.length === 0) return new Map();
    const rows = await this.whole
      .select(['id', 'bytes'])
      .where('id', 'in', [...new Set(ids)])
      .execute();
    return new Map(rows.map(({ id, bytes }) => [id, { path: this.cache.pathOf(id), bytes }]));
  }

  read(id: string): Readable {
    return Readable.from(this.chunksOf(id), { objectMode: false });
  }

  async remove(id: string): Promise<void> {
    await this.db.deleteFrom('blobs').where('id', '=', id).execute();
  }

  async hold(transaction: Database, ids: readonly string[]): Promise<string[]> {
    const rows = await transaction
      .selectFrom('blobs')
      .select('id')
      .where('id', 'in', ids)
      .where('is_whole', '=', true)
      .orderBy('id')
      .forShare()
      .execute();
    return rows.map(({ id }) => id);
  }

  /** An unused blob first becomes an abandoned upload, and those go a few chunks at a time. */
  async *clearUnused(keepMs: number): AsyncGenerator<number> {
    const storedBefore = await endOfGrace(this.db, keepMs);
    const old = this.whole.select('id').where('stored_at', '<', storedBefore).orderBy('id').limit(IDS_PER_READ);
    for (let last: string | undefined = ''; last !== undefined; ) {
      const ids: string[] = (await old.where('id', '>', last).execute()).map(({ id }) => id);
      for (const id of await unusedAmong(this.db, ids)) await this.abandon(id, storedBefore);
      last = ids.at(-1);
      yield 0;
    }
    for (let count = await this.shrinkAbandoned(); count !== undefined; count = await this.shrinkAbandoned())
      yield count;
  }

  private abandon(id: string, storedBefore: number): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const stillOld = db.selectFrom('blobs').select('id').where('id', '=', id).where('stored_at', '<', storedBefore);
      // Uses are read after the lock is taken, so a post that held it first is seen.
      if (!(await stillOld.forUpdate().executeTakeFirst()) || (await unusedAmong(db, [id])).length === 0) return;
      await db.updateTable('blobs').set({ is_whole: false, stored_at: 0 }).where('id', '=', id).execute();
    });
  }

  /** Gives 1 as a blob's last chunk goes, and nothing where none is left. A new upload renews the row, which ends this. */
  private shrinkAbandoned(): Promise<number | undefined> {
    return this.db.transaction().execute(async (db) => {
      const blob = await db
        .selectFrom('blobs')
        .select('id')
        .where('is_whole', '=', false)
        .where('stored_at', '<', sql<number>`${nowMs(db)} - ${sql.lit(ABANDONED_AFTER_MS)}`)
        .limit(1)
        .forUpdate()
        .skipLocked()
        .executeTakeFirst();
      if (!blob) return undefined;
      const some = db
        .selectFrom('blob_chunks')
        .select('position')
        .where('blob_id', '=', blob.id)
        .limit(CHUNKS_PER_REMOVAL);
      const { numDeletedRows } = await db
        .deleteFrom('blob_chunks')
        .where('blob_id', '=', blob.id)
        .where('position', 'in', some)
        .executeTakeFirst();
      if (numDeletedRows >= CHUNKS_PER_REMOVAL) return 0;
      await db.deleteFrom('blobs').where('id', '=', blob.id).execute();
      return 1;
    });
  }

  private get whole() {
    return this.db.selectFrom('blobs').where('is_whole', '=', true);
  }

  private async *chunksOf(id: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
    const gone = (): Error => new BlobGone(`The blob ${id} was removed while it was being read.`);
    const { bytes } = await this.whole.select('bytes').where('id', '=', id).executeTakeFirstOrThrow(gone);
    for (let position = 0; position < bytes; ) {
      signal?.throwIfAborted();
      const { data } = await this.db
        .selectFrom('blob_chunks')
        .select('data')
        .where('blob_id', '=', id)
        .where('position', '=', position)
        .executeTakeFirstOrThrow(gone);
      position += data.length;
      yield data;
    }
  }
}
