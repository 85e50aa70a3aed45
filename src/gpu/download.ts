import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { dataBytes } from '../data/contents.js';
import { createReadback, read } from './device.js';
import type { ResidentBuffer } from './resident-buffer.js';
import { submit } from './stopwatch.js';

const CHUNK_BYTES = 2 ** 25;

/** Writes a buffer's elements to a file, a chunk at a time. */
export async function download(device: GPUDevice, { buffer, contents }: ResidentBuffer, path: string): Promise<void> {
  const readback = createReadback(device, Math.min(CHUNK_BYTES, buffer.size));
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let offset = 0; offset < buffer.size; offset += CHUNK_BYTES) {
      const bytes = Math.min(CHUNK_BYTES, buffer.size - offset);
      await submit(device, (encoder) => encoder.copyBufferToBuffer(buffer, offset, readback, 0, bytes));
      yield new Uint8Array(await read(readback, bytes), 0, Math.min(bytes, dataBytes(contents) - offset));
    }
  }
  try {
    await pipeline(chunks, createWriteStream(path));
  } finally {
    readback.destroy();
  }
}
