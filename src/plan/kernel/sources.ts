import { below, invalid, mapAll } from '../../spec/invalid.js';
import { type EngineSpec, type KernelSpec, wholeText } from '../../spec/job/engine-spec.js';
import type { SourceFile } from '../../wgsl/preprocess/files.js';

/** One of a kernel's sources, with the dispatches that run it. */
export interface KernelSource extends SourceFile {
  pointer: string;
  dispatches: KernelSpec['dispatches'];
  dispatchesPointer: string;
}

/** An engine's or a reference's one source, or one for each variant. */
export function sourcesOf(kernel: Omit<EngineSpec, 'name'>, pointer: string): KernelSource[] {
  const { source, variants } = kernel;
  if (source !== undefined && variants)
    throw invalid(below(pointer, 'variants'), 'Give either source or variants, not both.');
  return mapAll<Omit<EngineSpec, 'name'>, KernelSource>(variants ?? [kernel], (given, index) => {
    const place = variants ? below(pointer, 'variants', index) : pointer;
    const dispatches = given.dispatches ?? kernel.dispatches;
    if (given.source === undefined)
      throw invalid(below(place, 'source'), 'The field "source" is required. Add it, or variants.');
    if (!dispatches) {
      const advice = variants ? 'Add it here, or to the engine.' : 'Add it.';
      throw invalid(below(place, 'dispatches'), `The field "dispatches" is required. ${advice}`);
    }
    return {
      name: given.sourceName ?? kernel.sourceName,
      text: wholeText(given.source),
      pointer: below(place, 'source'),
      dispatches,
      dispatchesPointer: below(given.dispatches ? place : pointer, 'dispatches'),
    };
  });
}
