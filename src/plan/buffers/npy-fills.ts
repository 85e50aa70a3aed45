import { open } from 'node:fs/promises';
import { naturalType, npyData } from '../../data/npy-data.js';
import { NpyError, readNpyHeader } from '../../data/npy-header.js';
import { texelOf } from '../../data/texture-formats.js';
import { below, invalid, missingBlob } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { JobSpec } from '../../spec/job/job-spec.js';
import type { WorkloadBlobs } from '../../workloads/workload.js';

/** Replaces each `npy` in a job by a raw `blob`, so that nothing later has to know the format. */
export async function convertNpyFills(job: JobSpec, blobs: WorkloadBlobs): Promise<void> {
  const tasks = [job, ...(job.parts ?? [])];
  for (const [index, { buffers = {} }] of tasks.entries()) {
    const pointer = index === 0 ? '/buffers' : below('/parts', index - 1, 'buffers');
    for (const [name, buffer] of Object.entries(buffers)) {
      for (const role of ['fill', 'expect'] as const) {
        const id = buffer[role]?.npy;
        // A value or a sampler takes no data, and planning says so.
        if (id && buffer.value === undefined && !buffer.sampler)
          buffer[role] = { blob: await convert(id, buffer, blobs, below(pointer, name, role, 'npy')) };
      }
    }
  }
}

/** Gives the new blob's id. A buffer that has no type or length gets the array's. */
async function convert(id: string, buffer: BufferSpec, blobs: WorkloadBlobs, pointer: string): Promise<string> {
  const found = (await blobs.find([id])).get(id);
  if (!found) throw missingBlob(pointer, id);
  const file = await open(found.path);
  try {
    const header = readNpyHeader(file.fd, found.bytes);
    if (!buffer.texture) {
      buffer.type ??= naturalType(header);
      buffer.length ??= header.count;
    }
    if (typeof buffer.length === 'number' && buffer.length !== header.count) {
      throw new NpyError(
        `Its shape (${header.shape.join(', ')}) gives ${header.count} numbers, but the buffer's length is ${buffer.length}.`,
      );
    }
    const type = buffer.texture ? texelOf(buffer.texture.format).type : (buffer.type ?? naturalType(header));
    return (await blobs.put(npyData(file.fd, header, type))).id;
  } catch (error) {
    throw error instanceof NpyError ? invalid(pointer, `This .npy file cannot be used. ${error.message}`) : error;
  } finally {
    await file.close();
  }
}
