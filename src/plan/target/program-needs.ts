import { cached } from '../../util/collections.js';
import type { FunctionDeclaration, Module } from '../../wgsl/syntax/tree.js';
import { contentsIn, type Dataset, type Program, shadersIn } from '../program.js';
import { dispatchNeeds, type Need, textureNeeds, transferNeeds } from './needs.js';
import { EntryPointUses, extensionNeeds } from './shader-needs.js';

/** All that a program asks of the device that it is shipped on, read without a compiler. */
export function* programNeeds(
  program: Program,
  moduleOf: (shader: number | undefined) => Module | undefined,
  dataset: Dataset,
): Generator<Need> {
  const contentsOf = contentsIn(program, dataset);
  for (const module of shadersIn(program).flatMap((shader) => moduleOf(shader) ?? [])) yield* extensionNeeds(module);
  const entryPoints = new Map<string, EntryPointUses>();
  for (const dispatch of program.dispatches) {
    yield* dispatchNeeds(dispatch, contentsOf);
    const { entryPoint, bindings, shader, immediate } = dispatch;
    if (immediate) yield { languageFeature: 'immediate_address_space' };
    const module = moduleOf(shader) as Module;
    const declared = module.declarations.get(entryPoint) as FunctionDeclaration;
    const uses = cached(entryPoints, `${shader} ${entryPoint}`, () => new EntryPointUses(module, declared));
    yield* textureNeeds(bindings, (texture, sampler) => uses.samples(texture, sampler));
  }
  for (const transfer of program.transfers ?? []) yield* transferNeeds(transfer, contentsOf);
  for (const uses of entryPoints.values()) yield* uses.workgroupNeeds();
}
