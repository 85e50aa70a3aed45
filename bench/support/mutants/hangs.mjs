import { analyse } from '../../../dist/wgsl/semantics/analyse.js';
import { isCallOf, nodesIn, variableOf } from './nodes.mjs';
import { isShared } from './translate.mjs';

const holds = (outer, inner) => outer.start <= inner.start && inner.end <= outer.end;
const overlaps = (a, b) => a.start < b.end && b.start < a.end;

/**
 * Gives a test of whether changing a span could keep a GPU busy without end. It errs towards yes: the span touches
 * something that a loop's header or an indirect grid depends on, or an `if` around a loop or a `return` ahead of one.
 */
export function hangTest(module, { dispatches }) {
  const analysis = analyse(module);
  const nodes = nodesIn(module);
  if (nodes.some(({ kind }) => kind === 'loop' || kind === 'while')) return () => true;
  const loops = nodes.filter(({ kind }) => kind === 'for');
  const grids = dispatches.map(({ indirect }) => indirect?.buffer);
  const gridVariables = dispatches
    .flatMap(({ bindings }) => bindings.filter(({ buffer }) => grids.includes(buffer)))
    .map(({ variable }) => module.declarations.get(variable));
  const functionOf = (node) => module.items.find((item) => holds(item, node));
  const writtenBy = (node) => node.target ?? (isCallOf(node, /^atomic/) ? node.arguments[0] : undefined);
  const sourcesOf = (declared) => {
    if (declared.kind === 'parameter')
      return nodes.filter((node) => node.callee && analysis.declarationOf(node.callee) === functionOf(declared));
    return [declared, ...nodes.filter((node) => writtenBy(node) && variableOf(writtenBy(node), analysis) === declared)];
  };

  const exits = nodes.filter(
    (node) => node.kind === 'return' && loops.some((loop) => loop.end > node.start && holds(functionOf(node), loop)),
  );
  const headers = loops.flatMap(({ initializer, condition, update }) => [initializer, condition, update]);
  const relevant = new Set([...headers.filter(Boolean), ...exits, ...gridVariables.flatMap(sourcesOf)]);
  let readsSharedMemory = false;
  // A set's iterator also visits what is added meanwhile.
  for (const node of relevant) {
    for (const outer of nodes) if (outer.kind === 'if' && holds(outer, node)) relevant.add(outer.condition);
    for (const inner of nodesIn(node)) {
      const declared = inner.kind === 'identifier' && analysis.declarationOf(inner);
      if (!declared) continue;
      readsSharedMemory ||= isShared(analysis.typeOf(inner)) && !gridVariables.includes(declared);
      for (const source of sourcesOf(declared)) relevant.add(source);
    }
  }
  // Any barrier or store may then matter, even through another variable that has the same buffer.
  return (span) => readsSharedMemory || [...relevant].some((node) => overlaps(node, span));
}
