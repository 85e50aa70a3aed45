import type { BufferSpec } from '../job/buffer-spec.js';
import type { JobSpec } from '../job/spec.js';

const LAYERED_VARIABLE = /([_\p{XID_Continue}]{1,200})\s{0,80}:\s{0,80}texture_(?:storage_)?(2d_array|3d)\b/gu;

/** Three sizes may be a volume or an array of layers. Where the job does not say which, its sources do. */
export function settleTextureArrays(job: JobSpec): void {
  const tasks = [job, ...(job.parts ?? [])];
  const open = tasks
    .flatMap(({ buffers = {} }) => Object.entries<BufferSpec>(buffers))
    .flatMap(([name, { texture }]) => (texture?.size.length === 3 && !texture.dimension ? { name, texture } : []));
  if (open.length === 0) return;
  // As JSON, so that included files count too.
  const text = JSON.stringify(job).replace(/\\[nrt]/g, ' ');
  const kinds = new Map([...text.matchAll(LAYERED_VARIABLE)].map(([, variable, kind]) => [variable, kind]));
  const commonKind = [...kinds.values()].includes('3d') ? '3d' : '2d_array';
  for (const { name, texture } of open) {
    const isFlat = texture.size[2] === 1 || kinds.size > 0;
    texture.dimension = isFlat && (kinds.get(name) ?? commonKind) === '2d_array' ? '2d' : '3d';
  }
}
