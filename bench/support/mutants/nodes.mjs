import { walk } from '../../../dist/wgsl/syntax/tree.js';

/** A node and all under it. */
export function nodesIn(root) {
  const nodes = [];
  walk(root, (node) => nodes.push(node));
  return nodes;
}

export function isCallOf(node, names) {
  return node.kind === 'call' && names.test(node.callee.name);
}

/** The declaration of `a`, in a reference or pointer such as `&a[i].b`. */
export function variableOf(node, analysis) {
  if (node.kind === 'identifier') return analysis.declarationOf(node);
  return variableOf(node.base ?? node.operand ?? node.inner, analysis);
}
