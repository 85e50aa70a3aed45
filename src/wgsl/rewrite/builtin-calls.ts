import { onceEach } from '../../util/collections.js';
import { SUBGROUP_CALL } from '../flow/workgroup-use.js';
import type { Node } from '../syntax/tree.js';
import type { Kernel } from './kernel.js';

/** For a kernel, a test of whether some code, with its helpers, calls such a built-in. */
function finderOf(isSought: (builtin: string) => boolean): (kernel: Kernel) => (root: Node) => boolean {
  return onceEach((kernel: Kernel) =>
    kernel.finder((node) => node.kind === 'call' && isSought(kernel.flow.effects.builtinOf(node) ?? '')),
  );
}

export const subgroupCallFinder = finderOf((builtin) => SUBGROUP_CALL.test(builtin));

/** These change nothing, but what they give depends on when other invocations run, and so on where they are called. */
const unrepeatableCallFinder = finderOf((builtin) => builtin === 'atomicLoad' || SUBGROUP_CALL.test(builtin));

/** Whether its calls allow it to be worked out sooner, or once more. */
export function callsMayMove(kernel: Kernel, root: Node): boolean {
  return kernel.flow.effects.isPure(root) && !unrepeatableCallFinder(kernel)(root);
}
