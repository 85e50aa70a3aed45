import type { Analysis } from '../semantics/analyse.js';
import { type Call, type Node, type Parameter, someNode } from '../syntax/tree.js';
import type { Effects } from './effects.js';

/** Whether a call of the source's own function writes through its pointer at `position`, whichever way it branches. */
export function surelyWrites(analysis: Analysis, effects: Effects, call: Call, position: number): boolean {
  const fn = analysis.declarationOf(call.callee);
  if (fn?.kind !== 'fn') return false;
  const parameter = fn.parameters[position] as Parameter;
  const writes = (node: Node): boolean => {
    if (node.kind === 'assignment' || node.kind === 'increment') return effects.rootOf(node.target) === parameter;
    const [pointer] =
      node.kind === 'call' && /^atomic(?!Load$)/.test(effects.builtinOf(node) ?? '') ? node.arguments : [];
    return !!pointer && effects.rootOf(pointer) === parameter;
  };
  for (const statement of fn.body.statements) {
    if (someNode(statement, writes, isConditional)) return true;
    if (someNode(statement, ({ kind }) => kind === 'return')) return false;
  }
  return false;
}

function isConditional(node: Node): boolean {
  if (node.kind === 'binary') return node.operator === '&&' || node.operator === '||';
  return ['if', 'switch', 'for', 'while', 'loop', 'block'].includes(node.kind);
}
