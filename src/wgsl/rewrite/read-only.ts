import { onceEach } from '../../util/collections.js';
import { loaded, type Type } from '../semantics/types.js';
import type { Node } from '../syntax/tree.js';
import type { Kernel } from './kernel.js';

/** Whether what a name of this type gives stays the same throughout a dispatch. */
export function isReadOnly(type: Type): boolean {
  const value = loaded(type);
  if (value.kind === 'texture' || value.kind === 'sampler')
    return !('access' in value && value.access?.includes('write'));
  return (type.kind !== 'reference' && type.kind !== 'pointer') || type.access === 'read';
}

/** A test of whether some code, with its helpers, names a module's variable that is not read-only. */
export const changingMemoryFinder = onceEach((kernel: Kernel): ((root: Node) => boolean) =>
  kernel.finder((node) => {
    const declared = node.kind === 'identifier' ? kernel.analysis.declarationOf(node) : undefined;
    if (declared?.kind !== 'var' || !kernel.analysis.isAtModuleScope(declared)) return false;
    return !isReadOnly(kernel.analysis.typeOfDeclared(declared));
  }),
);
