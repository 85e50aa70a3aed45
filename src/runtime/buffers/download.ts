import { dataBytes } from '../../data/contents.js';
import { type Level, levelsOf } from '../../data/texture-formats.js';
import { createReadback, read, submit } from '../device.js';
import { ChunkSize } from './chunk-size.js';
import type { Resident } from './resident.js';

/** Small, since host memory that a device can write to takes a millisecond a megabyte to set up. */
const CHUNK_BYTES = 2 ** 21;

/** Reads the elements of a buffer or a texture, a chunk at a time. */
export async function* download(
  device: GPUDevice,
  resident: Pick<Resident, 'buffer' | 'contents' | 'snapshot'>,
): AsyncGenerator<Uint8Array> {
  await submit(device, (encoder) => resident.snapshot(encoder));
  const { buffer, contents } = resident;
  const levels = contents.texture && levelsOf(contents.texture);
  const size = new ChunkSize(Math.max(CHUNK_BYTES, levels?.[0]?.paddedRowBytes ?? 0));
  let readback = createReadback(device, Math.min(buffer.size, size.bytes));
  try {
    for (const level of levels ?? [undefined]) {
      const start = level?.paddedOffset ?? 0;
      const end = level ? start + level.rows * level.paddedRowBytes : buffer.size;
      for (let offset = start, bytes = 0; offset < end; offset += bytes) {
        bytes = Math.min(size.bytes - (size.bytes % (level?.paddedRowBytes ?? 1)), end - offset);
        if (bytes > readback.size) {
          readback.destroy();
          readback = createReadback(device, bytes);
        }
        await submit(device, (encoder) => encoder.copyBufferToBuffer(buffer, offset, readback, 0, bytes));
        const chunk = new Uint8Array(await size.wait(read(readback, bytes)));
        yield level ? withoutPadding(chunk, level) : chunk.subarray(0, dataBytes(contents) - offset);
      }
    }
  } finally {
    readback.destroy();
  }
}

function withoutPadding(chunk: Uint8Array, { rowBytes, paddedRowBytes }: Level): Uint8Array {
  const count = chunk.length / paddedRowBytes;
  for (let row = 1; row < count; row++)
    chunk.copyWithin(row * rowBytes, row * paddedRowBytes, row * paddedRowBytes + rowBytes);
  return chunk.subarray(0, count * rowBytes);
}
