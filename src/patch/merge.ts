import { kindOf, PATCH_FORMAT, PATCH_VERSION, withLineFeeds } from '../apply/format.js';
import { digest } from '../util/digest.js';
import { checkPatch } from './check.js';
import type { Patch, PatchKernel, Variant } from './schema.js';

/** For one kernel, kind of GPU and grid, the later variant wins. */
export function mergePatches(patches: readonly Patch[]): Patch {
  return patchOf(patches.flatMap((patch) => checkPatch(patch).kernels));
}

export function patchOf(kernels: readonly PatchKernel[]): Patch {
  const merged = new Map<string, PatchKernel>();
  for (const kernel of kernels) {
    const key = digest([withLineFeeds(kernel.source), kernel.entryPoint, kernel.constants]);
    const variants = [...(merged.get(key)?.variants ?? []), ...kernel.variants];
    merged.set(key, { ...kernel, variants: latestOf(variants) });
  }
  return { format: PATCH_FORMAT, version: PATCH_VERSION, kernels: [...merged.values()] };
}

function latestOf(variants: Variant[]): Variant[] {
  return [...new Map(variants.map((each) => [`${kindOf(each.gpu)} ${each.originalWorkgroups}`, each])).values()];
}
