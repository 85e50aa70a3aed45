import { onceEach } from '../../util/collections.js';
import type { Declaration, Outline } from '../syntax/outline.js';

/** What is done to a variable. */
export interface Access {
  isRead: boolean;
  isWritten: boolean;
}

interface Vertex {
  /** The declarations that this one mentions. */
  next: Vertex[];
  /** Those of them that are bound variables. */
  accesses: (Access & { variable: Declaration })[];
  /** The last walk that came here. Thousands of entry points may share most of a module, and a set is far slower. */
  lastWalk?: object;
}

function isBound({ kind, attributes }: Declaration): boolean {
  return kind === 'var' && attributes.has('group') && attributes.has('binding');
}

const graphOf = onceEach(({ declarations }: Outline): Map<Declaration, Vertex> => {
  const graph = new Map<Declaration, Vertex>();
  for (const declaration of declarations.values())
    graph.set(declaration, { next: [], accesses: [], lastWalk: undefined });
  for (const [{ uses }, { next, accesses }] of graph) {
    for (const { name, how } of uses) {
      const used = declarations.get(name);
      if (!used) continue;
      next.push(graph.get(used) as Vertex);
      if (!isBound(used)) continue;
      const isUpdated = how === 'updated';
      accesses.push({ variable: used, isRead: isUpdated || how === 'read', isWritten: isUpdated || how === 'written' });
    }
  }
  return graph;
});

/** The bound variables that an entry point uses, itself or through whatever it mentions. */
export function accessesFrom(module: Outline, entryPoint: Declaration): Map<Declaration, Access> {
  const found = new Map<Declaration, Access>();
  const pending = [graphOf(module).get(entryPoint) as Vertex];
  for (let vertex = pending.pop(); vertex; vertex = pending.pop()) {
    if (vertex.lastWalk === found) continue;
    vertex.lastWalk = found;
    for (const next of vertex.next) pending.push(next);
    for (const { variable, isRead, isWritten } of vertex.accesses) {
      const known = found.get(variable) ?? { isRead, isWritten };
      known.isRead ||= isRead;
      known.isWritten ||= isWritten;
      found.set(variable, known);
    }
  }
  return found;
}
