import { existsSync, renameSync, statSync } from 'node:fs';
import { sum } from '../../util/collections.js';
import type { DataFolder } from '../data-folder.js';
import { type DataId, dataIdsOf, type Observations, overCapReason } from '../observations.js';

/**
 * Moves the data that snapshots name into the user's folder, hottest first, and drops the snapshots that do not fit.
 * Each process kept under the cap by itself, but together they may not.
 */
export function keepData({ kernels }: Observations, from: DataFolder, to: DataFolder, maxBytes: number): void {
  const sizes = kernels.flatMap((kernel) => kernel.sizes);
  sizes.sort((left, right) => (right.gpuMs ?? 0) - (left.gpuMs ?? 0) || right.calls - left.calls);
  const kept = new Set<DataId>();
  let room = maxBytes;
  for (const size of sizes) {
    if (!size.snapshot) continue;
    const ids = [...new Set(dataIdsOf(size.snapshot))].filter((id) => !kept.has(id));
    const isWhole = ids.every((id) => existsSync(from.pathOf(id)));
    const bytes = isWhole ? sum(ids.map((id) => statSync(from.pathOf(id)).size)) : 0;
    if (!isWhole || bytes > room) {
      delete size.snapshot;
      size.reason = isWhole ? overCapReason(maxBytes) : 'Its process was killed while it was replacing the data.';
      continue;
    }
    room -= bytes;
    for (const id of ids) {
      renameSync(from.pathOf(id), to.pathOf(id));
      kept.add(id);
    }
  }
}
