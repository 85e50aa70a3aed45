import { onceEach } from '../../../util/collections.js';
import type { Edit } from '../../edited-text.js';
import type { Declared } from '../../semantics/scopes.js';
import { walk } from '../../syntax/tree.js';
import { isPredeclaredType } from '../../syntax/words.js';
import type { Kernel } from '../kernel.js';
import { replacing } from './render.js';

/** New code names WGSL's types and these functions, so the module must not have given them another meaning. */
export function hidingObstacle({ module }: Kernel, functions: readonly string[]): string | undefined {
  const hidden = [...module.declarations.keys()].find((name) => isPredeclaredType(name) || functions.includes(name));
  return hidden && `declares its own "${hidden}"`;
}

/** Renames each local that hides a type or a constant, since new code spells types out where the source did not. */
export const withTypesInSight = onceEach((kernel: Kernel): Kernel => {
  const fresh = kernel.namer();
  const names = new Map<Declared | undefined, string>();
  const edits: Edit[] = [];
  const hidesType = (name: string): boolean => {
    const kind = kernel.module.declarations.get(name)?.kind;
    return kind ? kind !== 'fn' && kind !== 'var' : isPredeclaredType(name);
  };
  for (const fn of kernel.flow.effects.functions) {
    walk(fn, (node) => {
      const isLocal = node.kind === 'parameter' || node.kind === 'let' || node.kind === 'var' || node.kind === 'const';
      if (isLocal && hidesType(node.name.text)) names.set(node, fresh(node.name.text));
      const name = names.get(isLocal ? node : node.kind === 'identifier' ? kernel.analysis.declarationOf(node) : fn);
      if (name) edits.push(replacing(isLocal ? node.name : node, name));
    });
  }
  return kernel.with(edits);
});
