import { checksumOf, withLineFeeds } from '../apply/format.js';
import type { Binding } from '../spec/results/kernel.js';
import type { Requirements } from '../spec/results/requirements.js';
import { quote } from '../util/suggest.js';
import { constantKeyOf, entryPoints } from '../wgsl/reflect/attributes.js';
import { parseLeniently } from '../wgsl/syntax/parse.js';
import type { FunctionDeclaration, Module } from '../wgsl/syntax/tree.js';
import { autoLayoutOf, fitsLayout } from './auto-layout.js';
import { checkPatch } from './check.js';
import { patchOf } from './merge.js';
import type { AutoLayout, Gpu, Patch, PatchKernel, Variant } from './schema.js';

type Constants = Readonly<Record<string, number | boolean>>;

/** One of an application's kernels at one grid, and a faster form of it that has run on `gpu`. */
export interface TunedKernel {
  name: string;
  source: string;
  entryPoint: string;
  /** As the application gave them, by name or by the number in `@id`. */
  constants: Constants;
  workgroups: readonly number[];
  gpu: Gpu;
  speedup: number;
  /** It keeps the entry point's name, and all the original's bindings and overrides. */
  tuned: {
    source: string;
    workgroups: readonly number[];
    /** They are set over `constants`. An override with an `@id` may be given by its name. */
    overrides?: Constants;
    requires: Requirements;
  };
  /** What the tuned dispatch bound, from `/kernel`. */
  bindings: readonly Binding[];
}

/** For one kernel, kind of GPU and grid, the later wins. */
export function patchFrom(tuned: readonly TunedKernel[]): Patch {
  return checkPatch(patchOf(tuned.map(kernelFrom)));
}

function kernelFrom(given: TunedKernel): PatchKernel {
  const { name, entryPoint, gpu, speedup, tuned } = given;
  const source = withLineFeeds(given.source);
  const [original, rewritten] = [parseLeniently(source), parseLeniently(tuned.source)];
  const layoutIn = (module: Module): AutoLayout | undefined => {
    const entry = entryPointOf(module, entryPoint);
    return entry && autoLayoutOf(module, entry);
  };
  const [derived, tunedLayout] = [layoutIn(original), layoutIn(rewritten)];
  const layout = derived && holdsAll(derived, given.bindings) ? derived : undefined;
  const kernel = {
    name,
    source,
    entryPoint,
    isOnlyEntryPoint: entryPoints(original).length === 1 && entryPointOf(original, entryPoint) !== undefined,
    constants: pipelineConstants(original, given.constants),
    ...(layout && { layout }),
  };
  const variant: Variant = {
    gpu: { vendor: gpu.vendor, architecture: gpu.architecture, name: gpu.name, software: gpu.software },
    originalWorkgroups: threeCounts(name, given.workgroups),
    speedup,
    source: tuned.source,
    overrides: pipelineConstants(rewritten, tuned.overrides ?? {}),
    workgroups: threeCounts(name, tuned.workgroups),
    requires: { limits: { ...tuned.requires.limits }, features: [...tuned.requires.features] },
  };
  // A checksum vouches that the variant compiles wherever its GPU meets its requirements.
  const requiresMore = tuned.requires.unknown?.length || tuned.requires.languageFeatures?.length;
  if (layout && tunedLayout && fitsLayout(tunedLayout, layout) && !requiresMore) {
    variant.checksum = checksumOf(kernel, variant);
  }
  return { ...kernel, variants: [variant] };
}

function entryPointOf(module: Module, entryPoint: string): FunctionDeclaration | undefined {
  return entryPoints(module).find(({ name }) => name.text === entryPoint);
}

/** A device took these bindings, so a layout that lacks one was misread. */
function holdsAll({ groups }: AutoLayout, bindings: readonly Binding[]): boolean {
  return bindings.every(({ group, binding }) => groups[group]?.some((entry) => entry.binding === binding));
}

function pipelineConstants(module: Module, constants: Constants): Record<string, number> {
  const entries = Object.entries(constants).sort(([left], [right]) => (left < right ? -1 : 1));
  return Object.fromEntries(entries.map(([name, value]) => [constantKeyOf(module, name), Number(value)]));
}

function threeCounts(name: string, counts: readonly number[]): number[] {
  if (counts.length === 0) throw new Error(`The kernel ${quote(name)} has no grid, and a patch needs one.`);
  return [0, 1, 2].map((axis) => counts[axis] ?? 1);
}
