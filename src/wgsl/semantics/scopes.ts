import {
  type Declaration,
  forEachChild,
  type Identifier,
  type Module,
  type Node,
  type Parameter,
} from '../syntax/tree.js';

/** What an identifier can refer to. */
export type Declared = Declaration | Parameter;

/** Attributes whose arguments are words, not expressions. */
const WORD_ATTRIBUTES = new Set(['builtin', 'interpolate', 'diagnostic']);

export function takesWords(node: Node): boolean {
  return node.kind === 'attribute' && WORD_ATTRIBUTES.has(node.name);
}

/** The declaration of each identifier that has one. */
export function resolveNames(module: Module): Map<Identifier, Declared> {
  const resolved = new Map<Identifier, Declared>();
  const locals = new Map<string, Declared | undefined>();
  /** What each local in scope hides, innermost last. */
  const hidden: [string, Declared | undefined][] = [];

  const declare = (local: Declared): void => {
    hidden.push([local.name.text, locals.get(local.name.text)]);
    locals.set(local.name.text, local);
  };

  const visit = (node: Node, parent: Node): void => {
    const { kind } = node;
    if (kind === 'identifier') {
      const declared = locals.get(node.name) ?? module.declarations.get(node.name);
      if (declared) resolved.set(node, declared);
    } else if (kind === 'attribute' && takesWords(node)) return;
    const outer = hidden.length;
    // Parameters are in scope in the body alone, so `f32: f32` names the type.
    if (kind === 'block' && parent.kind === 'fn') parent.parameters.forEach(declare);
    forEachChild(node, visit);
    while (hidden.length > outer) locals.set(...(hidden.pop() as (typeof hidden)[number]));
    // A local's scope starts after its declaration, and ends with the block or `for` that holds it.
    if ((kind === 'let' || kind === 'var' || kind === 'const') && parent !== module) declare(node);
  };

  forEachChild(module, visit);
  return resolved;
}
