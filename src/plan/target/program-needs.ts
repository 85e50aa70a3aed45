import { cached } from '../../util/collections.js';
import type { FunctionDeclaration, Module } from '../../wgsl/syntax/tree.js';
import { contentsIn, type Dataset, type Program } from '../program.js';
import { dispatchNeeds, type Need, textureNeeds } from './needs.js';
import { EntryPointUses, extensionNeeds } from './shader-needs.js';

/** All that a program asks of the device that it is shipped on, read without a compiler. */
export function* programNeeds(program: Program, module: Module, dataset: Dataset): Generator<Need> {
  yield* extensionNeeds(module);
  const entryPoints = new Map<string, EntryPointUses>();
  for (const dispatch of program.dispatches) {
    yield* dispatchNeeds(dispatch, contentsIn(program, dataset));
    const { entryPoint, bindings } = dispatch;
    const declared = module.declarations.get(entryPoint) as FunctionDeclaration;
    const uses = cached(entryPoints, entryPoint, () => new EntryPointUses(module, declared));
    yield* textureNeeds(bindings, (texture, sampler) => uses.samples(texture, sampler));
  }
  for (const uses of entryPoints.values()) yield* uses.workgroupNeeds();
}
