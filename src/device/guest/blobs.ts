import { LRUCache } from 'lru-cache';
import { cached } from '../../util/collections.js';
import { CHUNKS } from '../wire/channel.js';
import { readAhead } from '../wire/chunks.js';

const KEPT_BYTES = 2 ** 30;

export type ReadChunk = (id: string, offset: number) => Promise<{ size: number; bytes: Uint8Array<ArrayBuffer> }>;

/** Keeps fetched blobs past a reload. It may forget any of them, and never rejects. */
export interface BlobShelf {
  get(id: string): Promise<Blob | undefined>;
  put(id: string, blob: Blob): Promise<void>;
}

/** The blobs in a page: a job's data, which is fetched once by its content id, and the outputs that runners wrote. */
export class GuestBlobs {
  /** The way to the service, while there is one. */
  readChunk: ReadChunk = () => Promise.reject(new Error('The page is not connected.'));
  private readonly written = new Map<string, Blob>();
  private readonly inUse = new Map<string, Promise<Blob>>();
  private readonly kept = new LRUCache<string, Blob>({ maxSize: KEPT_BYTES, sizeCalculation: ({ size }) => size + 1 });

  constructor(private readonly shelf?: BlobShelf) {}

  async open(id: string): Promise<Blob> {
    const blob = this.written.get(id) ?? this.kept.get(id);
    if (blob) return blob;
    return cached(this.inUse, id, () => this.obtain(id)).catch((error) => {
      this.inUse.delete(id);
      throw error;
    });
  }

  write(id: string, blob: Blob): void {
    this.written.set(id, blob);
  }

  async outputChunk(id: string, offset: number): Promise<Uint8Array> {
    const blob = this.written.get(id);
    if (!blob) throw new Error('An output is gone.');
    return new Uint8Array(await blob.slice(offset, offset + CHUNKS.bytes).arrayBuffer());
  }

  /** Call it once a case has closed. */
  clear(): void {
    this.written.clear();
    this.inUse.clear();
  }

  private async obtain(id: string): Promise<Blob> {
    const shelved = await this.shelf?.get(id);
    const blob = shelved ?? (await this.fetch(id));
    if (!shelved) void this.shelf?.put(id, blob);
    this.kept.set(id, blob);
    return blob;
  }

  /** Each chunk becomes a Blob at once, which the browser may move to its disk. */
  private async fetch(id: string): Promise<Blob> {
    const { readChunk } = this;
    const { size, bytes } = await readChunk(id, 0);
    const chunks = [new Blob([bytes])];
    for await (const chunk of readAhead(size, (offset) => readChunk(id, offset), CHUNKS.bytes))
      chunks.push(new Blob([chunk.bytes]));
    return new Blob(chunks);
  }
}
