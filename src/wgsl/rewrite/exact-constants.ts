import type { Analysis } from '../semantics/analyse.js';
import { scalarOf } from '../semantics/types.js';
import { type Expression, type Node, walk } from '../syntax/tree.js';

const EXACT_BUILTIN = /^(?:abs|ceil|clamp|floor|max|min|round|select|sign|trunc|f32|f16|vec[234][fh]?|array)$/;

/** A constant's value. NaN where it passes through float maths that a compiler may round in another way than wgtune does. */
export function exactNumberOf(analysis: Analysis, expression: Expression): number {
  const isFloat = (node: Expression): boolean => /^f|float/.test(scalarOf(analysis.typeOf(node))?.name ?? '');
  const sources = new Set<Node>([expression]);
  let isExact = true;
  for (const source of sources) {
    walk(source, (node) => {
      const declared = node.kind === 'identifier' ? analysis.declarationOf(node) : undefined;
      if (declared?.kind === 'const') sources.add(declared);
      const mayRound =
        node.kind === 'call'
          ? analysis.isBuiltin(node.callee) && !EXACT_BUILTIN.test(node.callee.name)
          : node.kind === 'binary' && node.operator === '%';
      if (mayRound && isFloat(node as Expression)) isExact = false;
    });
  }
  return isExact ? Number(analysis.numberOf(expression)) : Number.NaN;
}
