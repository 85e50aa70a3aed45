import { createReadStream } from 'node:fs';
import { stat, utimes } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { LIMITS } from '../job/limits.js';
import type { BlobFile, BlobStore, Bytes } from './blobs.js';
import { nowMs } from './dialect.js';
import type { FolderBlobs } from './folder-blobs.js';
import type { Database } from './tables.js';

const CHUNK_BYTES = 2 ** 20;
/** No job runs longer, so none still needs a copy that has not been asked for since. */
const CACHED_MS = LIMITS.seconds * 1000;

/** Blobs in PostgreSQL, so that a fleet needs no shared disk. Each host keeps a copy of those that it reads. */
export class SharedBlobs implements BlobStore {
  constructor(
    private readonly db: Database,
    private readonly cache: FolderBlobs,
  ) {}

  async put(source: Bytes): Promise<{ id: string; bytes: number }> {
    // Under a name of its own, so that removing it takes nothing from a worker or another upload.
    const { id, bytes, spool } = await this.cache.spool(source);
    await this.upload(id, this.cache.pathOf(spool)).finally(() => this.cache.remove(spool));
    return { id, bytes };
  }

  async adopt(path: string): Promise<string> {
    const id = await this.cache.adopt(path);
    await this.upload(id, this.cache.pathOf(id)).finally(() => this.cache.remove(id));
    return id;
  }

  /** Each chunk commits by itself, so a large blob holds no transaction open. Readers see it once it is whole. */
  async upload(id: string, path: string): Promise<void> {
    const { db } = this;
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
    await db.updateTable('blobs').set({ is_whole: true }).where('id', '=', id).execute();
  }

  async find(ids: readonly string[]): Promise<Map<string, BlobFile>> {
    const found = await this.describe(ids);
    const cached = await this.cache.find([...found.keys()]);
    for (const { path } of cached.values()) await utimes(path, new Date(), new Date());
    if (cached.size === found.size) return found;
    for (const stale of await this.cache.olderThan(CACHED_MS)) await this.cache.remove(stale);
    for (const id of found.keys()) if (!cached.has(id)) await this.cache.write(this.chunksOf(id), id);
    return found;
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

  private get whole() {
    return this.db.selectFrom('blobs').where('is_whole', '=', true);
  }

  private async *chunksOf(id: string): AsyncGenerator<Buffer> {
    const gone = (): Error => new Error(`The blob ${id} was removed while it was being read.`);
    const { bytes } = await this.whole.select('bytes').where('id', '=', id).executeTakeFirstOrThrow(gone);
    for (let position = 0; position < bytes; ) {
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
