import { closeSync, openSync, rmSync, write } from 'node:fs';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { DataFolder, type WrittenContent } from '../data-folder.js';
import type { DataId, DataSink, Preparation } from '../observations.js';

/** Less is hashed and written in about the time that it takes to hand it over. */
const LEAST_PREPARED_BYTES = 2 ** 20;

/**
 * A data folder that spares the application's thread. Mapped memory cannot go to a worker without a copy, so Node's own
 * threads write it to a file, and a worker hashes that.
 */
export class ThreadedFolder implements DataSink {
  private readonly folder: DataFolder;
  private readonly written = new WeakMap<Uint8Array, WrittenContent>();
  private readonly hashing = new Map<string, (id: DataId | undefined) => void>();
  private hasher: Worker | undefined;

  constructor(folder: string) {
    this.folder = new DataFolder(folder);
  }

  put(bytes: Uint8Array): DataId {
    return this.folder.put(bytes, this.written.get(bytes));
  }

  release(id: DataId): void {
    this.folder.release(id);
  }

  prepare(contents: Uint8Array[]): Preparation | undefined {
    const large = contents.filter(({ length }) => length >= LEAST_PREPARED_BYTES);
    if (large.length === 0) return undefined;
    const files = large.map((bytes) => ({ bytes, path: this.folder.temporaryPath() }));
    // Whatever fails here is left to `put`, which reports it.
    const done = Promise.allSettled(files.map(({ bytes, path }) => this.writeAndHash(bytes, path)));
    const end = (): void => {
      for (const { path } of files) rmSync(path, { force: true });
    };
    return { done, end };
  }

  private async writeAndHash(bytes: Uint8Array, path: string): Promise<void> {
    const { length } = bytes;
    const file = openSync(path, 'w');
    const { bytesWritten } = await promisify(write)(file, bytes).finally(() => closeSync(file));
    // Memory that has been unmapped meanwhile has no length.
    if (bytesWritten !== length || bytes.length !== length) return;
    const id = await this.hash(path);
    if (id) this.written.set(bytes, { id, path });
  }

  private hash(path: string): Promise<DataId | undefined> {
    this.hasher ??= this.startHasher();
    this.hasher.postMessage(path);
    return new Promise((resolve) => this.hashing.set(path, resolve));
  }

  private startHasher(): Worker {
    // The application's flags and preloads are not for this thread.
    const hasher = new Worker(new URL('./hasher-main.js', import.meta.url), { execArgv: [], env: {} });
    const answer = (path: string, id?: DataId): void => {
      this.hashing.get(path)?.(id);
      this.hashing.delete(path);
    };
    hasher.on('message', ({ path, id }) => answer(path, id));
    hasher.on('error', () => {
      this.hasher = undefined;
      for (const path of [...this.hashing.keys()]) answer(path);
    });
    hasher.unref();
    return hasher;
  }
}
