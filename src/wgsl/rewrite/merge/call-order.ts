import { type Call, childrenOf, type Node, walk } from '../../syntax/tree.js';
import type { Kernel } from '../kernel.js';
import { isReadOnly } from '../read-only.js';

/** Whether a statement's calls of helpers can be made ahead of the rest of it. */
export function callsMayGoFirst(kernel: Kernel, root: Node): boolean {
  const last = lastStepOf(root);
  const isPure = (node: Node): boolean => kernel.flow.effects.isPure(node);
  // None but the last can change anything.
  if (childrenOf(last?.kind === 'call' ? last : root).every(isPure)) return true;
  return !!last && !!loneCallIn(kernel, last)?.arguments.every(isPure);
}

/** An expression's only call of a helper or with an effect, if nothing else in it can change. */
function loneCallIn(kernel: Kernel, expression: Node): Call | undefined {
  const { analysis, flow } = kernel;
  const calls: Call[] = [];
  let mayChange = false;
  walk(expression, (node) => {
    if (node.kind === 'call' && (kernel.calleeOf(node) || flow.effects.hasEffect(node))) return !calls.push(node);
    const declared = node.kind === 'identifier' ? analysis.declarationOf(node) : undefined;
    mayChange ||= !!declared && !isReadOnly(analysis.typeOfDeclared(declared));
    return true;
  });
  return calls.length === 1 && !mayChange ? calls[0] : undefined;
}

/** The expression that is all that a node works out. */
function lastStepOf(node: Node): Node | undefined {
  switch (node.kind) {
    case 'call-statement':
      return node.call;
    case 'let':
    case 'var':
      return node.initializer;
    case 'return':
      return node.value;
    case 'assignment':
      return node.target.kind === 'identifier' && !node.operator ? node.value : undefined;
    default:
      return node;
  }
}
