import { isDepth } from '../../data/texture-formats.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { JobSpec } from '../../spec/job/job-spec.js';

const LAYERED_VARIABLE =
  /([_\p{XID_Continue}]{1,200})\s{0,80}:\s{0,80}texture_(?:storage_|depth_)?(2d_array|3d|cube|cube_array)\b/gu;

/** Three sizes may be a volume or an array of layers. Where the job does not say which, its sources do. */
export function settleTextureArrays(job: JobSpec): void {
  let ofJob: Map<string, string> | undefined;
  for (const task of [job, ...(job.parts ?? [])]) {
    const open = Object.entries<BufferSpec>(task.buffers ?? {}).flatMap(([name, { texture }]) =>
      texture?.size.length === 3 && !texture.dimension ? { name, texture } : [],
    );
    if (open.length === 0) continue;
    ofJob ??= layeredVariables(job);
    // Parts may use one name for both kinds, so a part's own sources come first.
    const kinds = task === job ? ofJob : new Map([...ofJob, ...layeredVariables(task)]);
    const commonKind = [...ofJob.values()].includes('3d') ? '3d' : '2d_array';
    for (const { name, texture } of open) {
      const isFlat = texture.size[2] === 1 || kinds.size > 0;
      const isArray = isDepth(texture.format) || (isFlat && (kinds.get(name) ?? commonKind) !== '3d');
      texture.dimension = isArray ? '2d' : '3d';
    }
  }
}

/** By name: "3d", or a kind with layers. It reads the task as JSON, so that included files count too. */
function layeredVariables(task: object): Map<string, string> {
  const text = JSON.stringify(task).replace(/\\[nrt]/g, ' ');
  const kinds = new Map([...text.matchAll(LAYERED_VARIABLE)].map(([, variable = '', kind = '']) => [variable, kind]));
  // A view may give one layer to a variable that has none.
  return /"(?:baseArrayLayer|arrayLayerCount)":/.test(text) ? kinds.set('', '2d_array') : kinds;
}
