import { closeSync, createWriteStream, existsSync, openSync, readSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { BlobReader } from '../../../runtime/host.js';
import type { HostApi } from '../../../runtime/protocol.js';

export type BlobFolders = Parameters<HostApi['locateBlobs']>[0];

/** One read cannot pass 2 GiB. */
const READ_BYTES = 2 ** 30;

export function readBlobFile(path: string, target: Uint8Array): void {
  const file = openSync(path, 'r');
  try {
    for (let offset = 0; offset < target.length; ) {
      const read = readSync(file, target.subarray(offset, offset + READ_BYTES));
      if (read === 0) throw new Error(`A data file ends after ${offset} of its ${target.length} bytes.`);
      offset += read;
    }
  } finally {
    closeSync(file);
  }
}

/** Blobs as files that are named by their ids. */
export class BlobFiles {
  private folders: BlobFolders = { stored: '', scratch: '' };

  locate(folders: BlobFolders): void {
    this.folders = folders;
  }

  async open(id: string): Promise<BlobReader> {
    const written = join(this.folders.scratch, id);
    const path = existsSync(written) ? written : join(this.folders.stored, id);
    return (target) => readBlobFile(path, target);
  }

  async write(id: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
    await mkdir(this.folders.scratch, { recursive: true });
    await pipeline(chunks, createWriteStream(join(this.folders.scratch, id)));
  }
}
