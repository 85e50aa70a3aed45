import { dataBytes } from '../../data/contents.js';
import { type Rows, rowsOf } from '../../data/texture-formats.js';
import { createReadback, read, submit } from '../device.js';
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
  const rows = contents.texture && rowsOf(contents.texture);
  const step = Math.min(buffer.size, CHUNK_BYTES - (CHUNK_BYTES % (rows?.paddedBytes ?? 1)));
  const readback = createReadback(device, step);
  try {
    for (let offset = 0; offset < buffer.size; offset += step) {
      const bytes = Math.min(step, buffer.size - offset);
      await submit(device, (encoder) => encoder.copyBufferToBuffer(buffer, offset, readback, 0, bytes));
      const chunk = new Uint8Array(await read(readback, bytes));
      yield rows ? withoutPadding(chunk, rows) : chunk.subarray(0, dataBytes(contents) - offset);
    }
  } finally {
    readback.destroy();
  }
}

function withoutPadding(chunk: Uint8Array, { bytes, paddedBytes }: Rows): Uint8Array {
  const count = chunk.length / paddedBytes;
  for (let row = 1; row < count; row++) chunk.copyWithin(row * bytes, row * paddedBytes, row * paddedBytes + bytes);
  return chunk.subarray(0, count * bytes);
}
