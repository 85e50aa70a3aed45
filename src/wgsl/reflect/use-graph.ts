import { onceEach } from '../../util/collections.js';
import { type Analysis, analyse } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { attributeOf, forEachChild, type Module, type Node, type ValueDeclaration } from '../syntax/tree.js';

/** What is done to a variable. */
export interface Access {
  isRead: boolean;
  isWritten: boolean;
}

const READ: Access = { isRead: true, isWritten: false };
const WRITTEN: Access = { isRead: false, isWritten: true };
const UPDATED: Access = { isRead: true, isWritten: true };

/** Pointers are not followed, so any other counts as a read and a write. */
const THROUGH_POINTER = new Map([
  ['arrayLength', { isRead: false, isWritten: false }],
  ['atomicStore', WRITTEN],
  ['subgroupMatrixStore', WRITTEN],
]);

interface Vertex {
  declaration: Declared;
  /** The declarations that this one mentions. */
  next: Vertex[];
  /** Those of them that are bound variables. */
  accesses: (Access & { variable: ValueDeclaration })[];
  /** The last walk that came here. Thousands of entry points may share most of a module, and a set is far slower. */
  lastWalk?: object;
}

function merge<K>(accesses: Map<K, Access>, key: K, { isRead, isWritten }: Access): void {
  const known = accesses.get(key);
  if (!known) accesses.set(key, { isRead, isWritten });
  else [known.isRead, known.isWritten] = [known.isRead || isRead, known.isWritten || isWritten];
}

/** The module-scope declarations that one mentions, with what it would do to a variable. */
function mentionedIn(module: Module, root: Node): Map<Declared, Access> {
  const analysis = analyse(module);
  const found = new Map<Declared, Access>();
  let access = READ;
  const visit = (node: Node, parent: Node): void => {
    const outer = access;
    access = accessTo(node, parent, outer, analysis);
    const declared = node.kind === 'identifier' && module.declarations.get(node.name);
    if (declared && analysis.declarationOf(node) === declared) merge(found, declared, access);
    forEachChild(node, visit);
    access = outer;
  };
  forEachChild(root, visit);
  return found;
}

function accessTo(child: Node, parent: Node, toParent: Access, analysis: Analysis): Access {
  if (child.kind === 'unary' && child.operator === '&') {
    const isDirect = parent.kind === 'call' && child === parent.arguments[0] && analysis.isBuiltin(parent.callee);
    return (isDirect && THROUGH_POINTER.get(parent.callee.name)) || UPDATED;
  }
  switch (parent.kind) {
    case 'assignment':
      return child !== parent.target ? READ : parent.operator ? UPDATED : WRITTEN;
    case 'increment':
    case 'unparsed':
      return UPDATED;
    case 'unary':
      return parent.operator === '&' ? toParent : READ;
    case 'index':
      return child === parent.base ? toParent : READ;
    case 'member':
    case 'parenthesized':
      return toParent;
    default:
      return READ;
  }
}

const graphOf = onceEach((module: Module): Map<Declared, Vertex> => {
  const graph = new Map<Declared, Vertex>();
  const bound = new Set<Declared>();
  for (const declaration of module.declarations.values()) {
    graph.set(declaration, { declaration, next: [], accesses: [], lastWalk: undefined });
    if (attributeOf(declaration, 'group') && attributeOf(declaration, 'binding')) bound.add(declaration);
  }
  for (const [declaration, { next, accesses }] of graph) {
    for (const [used, access] of mentionedIn(module, declaration)) {
      next.push(graph.get(used) as Vertex);
      if (used.kind === 'var' && bound.has(used)) accesses.push({ ...access, variable: used });
    }
  }
  return graph;
});

/** The bound variables that an entry point uses, itself or through whatever it mentions. */
export function accessesFrom(module: Module, entryPoint: Declared): Map<ValueDeclaration, Access> {
  const found = new Map<ValueDeclaration, Access>();
  const pending = [graphOf(module).get(entryPoint) as Vertex];
  for (let vertex = pending.pop(); vertex; vertex = pending.pop()) {
    if (vertex.lastWalk === found) continue;
    vertex.lastWalk = found;
    for (const next of vertex.next) pending.push(next);
    for (const access of vertex.accesses) merge(found, access.variable, access);
  }
  return found;
}

/** An entry point, and all the module-scope declarations that it statically uses. */
export function usedBy(module: Module, entryPoint: Declared): Declared[] {
  const reached = new Set([graphOf(module).get(entryPoint) as Vertex]);
  for (const vertex of reached) for (const next of vertex.next) reached.add(next);
  return [...reached].map(({ declaration }) => declaration);
}
