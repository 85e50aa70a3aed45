import { closeSync, createWriteStream, openSync, readSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';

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

export function writeBlobFile(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  return pipeline(chunks, createWriteStream(path));
}
