import { cached } from '../../util/collections.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { contentsIn, type Dataset, type Program } from '../program.js';
import { dispatchNeeds, type Need, textureNeeds } from './needs.js';
import { EntryPointUses, extensionNeeds } from './shader-needs.js';

/** All that a program asks of the device that it is shipped on, read without a compiler. */
export function* programNeeds(program: Program, dataset: Dataset): Generator<Need> {
  const module = parseLeniently(program.code);
  yield* extensionNeeds(module);
  const entryPoints = new Map<string, EntryPointUses | undefined>();
  for (const dispatch of program.dispatches) {
    yield* dispatchNeeds(dispatch, contentsIn(program, dataset));
    const uses = cached(entryPoints, dispatch.entryPoint, () => {
      const declared = module.declarations.get(dispatch.entryPoint);
      return declared?.kind === 'fn' ? new EntryPointUses(module, declared) : undefined;
    });
    yield* textureNeeds(dispatch.bindings, (texture, sampler) => uses?.samples(texture, sampler) ?? true);
  }
  for (const uses of entryPoints.values()) {
    yield* uses?.workgroupNeeds() ?? [
      { limit: 'maxComputeWorkgroupStorageSize', what: 'Workgroup memory in bytes', amount: undefined },
    ];
  }
}
