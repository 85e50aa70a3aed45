import { cached } from '../../util/collections.js';
import { Effects } from '../audit/effects.js';
import { type Analysis, analyse } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { type FunctionDeclaration, type Module, type Node, walk } from '../syntax/tree.js';

const flows = new WeakMap<FunctionDeclaration, ValueFlow>();

export function valueFlow(module: Module, entryPoint: FunctionDeclaration): ValueFlow {
  const known = flows.get(entryPoint);
  // An extended module shares its nodes with the one that it extends.
  if (known?.analysis.module === module) return known;
  const flow = new ValueFlow(analyse(module), entryPoint);
  flows.set(entryPoint, flow);
  return flow;
}

/** Where the values in an entry point and its helpers can come from. It knows no order, and errs towards more sources. */
export class ValueFlow {
  readonly effects: Effects;
  /** What decides a branch or ends a loop. */
  readonly conditions: Node[] = [];
  /** What can have an effect outside the invocation's own variables. */
  readonly actions: Node[] = [];
  private readonly definitions = new Map<Declared, Node[]>();

  constructor(
    readonly analysis: Analysis,
    readonly entryPoint: FunctionDeclaration,
  ) {
    this.effects = new Effects(analysis, [entryPoint]);
    this.forEachNode((node, fn) => this.note(node, fn));
  }

  /** Visits the body of every function that the entry point reaches. */
  forEachNode(visit: (node: Node, fn: FunctionDeclaration) => unknown): void {
    for (const fn of this.effects.functions) walk(fn.body, (node) => visit(node, fn));
  }

  /** Visits these nodes and all that flows into them. Where `visit` gives false, that node's sources are skipped. */
  forEachSource(roots: readonly Node[], visit: (node: Node) => unknown): void {
    const pending = [...roots];
    const followed = new Set<Declared>();
    for (let root = pending.pop(); root; root = pending.pop()) {
      walk(root, (node) => {
        if (visit(node) === false) return false;
        const declared = node.kind === 'identifier' && this.analysis.declarationOf(node);
        if (!declared || followed.has(declared)) return true;
        followed.add(declared);
        for (const definition of this.definitions.get(declared) ?? []) pending.push(definition);
        return true;
      });
    }
  }

  hasSource(roots: readonly Node[], test: (node: Node) => boolean): boolean {
    let isFound = false;
    this.forEachSource(roots, (node) => {
      isFound ||= test(node);
      return !isFound;
    });
    return isFound;
  }

  private define(declared: Declared, node: Node | undefined): void {
    if (node) cached(this.definitions, declared, () => []).push(node);
  }

  private note(node: Node, fn: FunctionDeclaration): void {
    switch (node.kind) {
      case 'let':
      case 'var':
        this.define(node, node.initializer);
        return;
      case 'return':
        this.define(fn, node.value);
        return;
      case 'assignment':
      case 'increment': {
        const root = this.effects.rootOf(node.target);
        if (root && isOwnVariable(root)) this.define(root, node);
        else this.actions.push(node);
        return;
      }
      case 'call': {
        const callee = this.analysis.declarationOf(node.callee);
        if (callee?.kind === 'fn')
          for (const [index, parameter] of callee.parameters.entries()) this.define(parameter, node.arguments[index]);
        else if (this.effects.hasEffect(node)) this.actions.push(node);
        return;
      }
      case 'unparsed':
        this.actions.push(node);
        return;
      case 'switch':
        this.conditions.push(node.selector);
        return;
      case 'if':
      case 'for':
      case 'while':
      case 'break-if':
        if (node.condition) this.conditions.push(node.condition);
    }
  }
}

/** A variable that only its own invocation can see. */
export function isOwnVariable(declared: Declared): boolean {
  if (declared.kind !== 'var') return false;
  const [space] = declared.qualifiers;
  return space === undefined ? declared.attributes.length === 0 : space === 'private' || space === 'function';
}
