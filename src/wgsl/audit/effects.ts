import { cached } from '../../util/collections.js';
import { isWorkgroupVariable } from '../reflect/workgroup-memory.js';
import type { Analysis } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { type Call, type Expression, type FunctionDeclaration, type Node, walk } from '../syntax/tree.js';

/** Built-ins that change memory or wait for other invocations. */
const HAS_EFFECT = /^(?:atomic(?!Load$)|workgroupUniformLoad$|textureStore$|subgroupMatrixStore$|\w+Barrier$)/;

/** What an index, a member, `*`, `&` or parentheses apply to. */
export function baseOf(expression: Expression): Expression | undefined {
  if (expression.kind === 'index' || expression.kind === 'member') return expression.base;
  if (expression.kind === 'parenthesized') return expression.inner;
  const isPointerOperator = expression.kind === 'unary' && (expression.operator === '*' || expression.operator === '&');
  return isPointerOperator ? expression.operand : undefined;
}

/** What the functions that some entry points reach can change. */
export class Effects {
  readonly functions = new Set<FunctionDeclaration>();
  /** Variables that are assigned to, in whole or in part. */
  readonly assigned = new Set<Declared>();
  /** Variables whose address is taken, and which may therefore change unseen. */
  readonly addressed = new Set<Declared>();
  /** Workgroup variables that an atomic such as `atomicAdd` updates. */
  readonly updated = new Set<Declared>();
  /** The textures that `textureStore` is given. */
  readonly storedTextures = new Set<Declared>();
  private readonly withEffects = new Set<FunctionDeclaration>();
  /** One entry for each call. */
  private readonly callers = new Map<FunctionDeclaration, FunctionDeclaration[]>();
  private readonly roots = new Map<Declared, Declared | undefined>();

  constructor(
    private readonly analysis: Analysis,
    entryPoints: readonly FunctionDeclaration[],
  ) {
    for (const entryPoint of entryPoints) this.functions.add(entryPoint);
    const { callers } = this;
    // Both sets grow while they are gone through.
    for (const fn of this.functions) walk(fn.body, (node) => this.note(node, fn));
    for (const fn of this.withEffects) for (const caller of callers.get(fn) ?? []) this.withEffects.add(caller);
  }

  /** How often each function is inlined into these entry points, all together. */
  copiesIn(entryPoints: readonly FunctionDeclaration[]): Map<FunctionDeclaration, number> {
    const callees = new Map<FunctionDeclaration, FunctionDeclaration[]>();
    for (const [fn, callers] of this.callers) for (const caller of callers) cached(callees, caller, () => []).push(fn);
    const copies = new Map(entryPoints.map((fn) => [fn, 1]));
    const callsLeft = new Map([...this.callers].map(([fn, callers]) => [fn, callers.length]));
    // A function joins once all its callers have been counted.
    const counted = [...this.functions].filter((fn) => !callsLeft.has(fn));
    for (const caller of counted) {
      for (const fn of callees.get(caller) ?? []) {
        copies.set(fn, (copies.get(fn) ?? 0) + (copies.get(caller) ?? 0));
        callsLeft.set(fn, (callsLeft.get(fn) ?? 0) - 1);
        if (callsLeft.get(fn) === 0) counted.push(fn);
      }
    }
    return copies;
  }

  /** The variable or parameter that an access leads into, through any `let` that holds a pointer or a texture. */
  rootOf(expression: Expression): Declared | undefined {
    const base = baseOf(expression);
    if (base) return this.rootOf(base);
    const declared = expression.kind === 'identifier' ? this.analysis.declarationOf(expression) : undefined;
    return declared && (this.roots.get(declared) ?? declared);
  }

  /** The name of the built-in that is called, if it is one. */
  builtinOf({ callee }: Call): string | undefined {
    return this.analysis.isBuiltin(callee) ? callee.name : undefined;
  }

  isUpdate(call: Call): boolean {
    return /^atomic(?!Load$|Store$|Compare)/.test(this.builtinOf(call) ?? '') && call.arguments.length === 2;
  }

  hasEffect(call: Call): boolean {
    const declared = this.analysis.declarationOf(call.callee);
    return declared ? declared.kind === 'fn' && this.withEffects.has(declared) : HAS_EFFECT.test(call.callee.name);
  }

  /** Whether it may be worked out twice. */
  isPure(root: Node): boolean {
    let isPure = true;
    walk(root, (node) => {
      if (node.kind === 'call' && this.hasEffect(node)) isPure = false;
    });
    return isPure;
  }

  private note(node: Node, fn: FunctionDeclaration): void {
    const { analysis } = this;
    if (
      node.kind === 'let' &&
      node.initializer &&
      ['pointer', 'texture'].includes(analysis.typeOfDeclared(node).kind)
    ) {
      this.roots.set(node, this.rootOf(node.initializer));
    } else if (node.kind === 'assignment' || node.kind === 'increment') {
      const root = this.rootOf(node.target);
      if (root) this.assigned.add(root);
      if (root?.kind !== 'var' || analysis.isAtModuleScope(root)) this.withEffects.add(fn);
    } else if (node.kind === 'unary' && node.operator === '&') {
      const root = this.rootOf(node);
      if (root) this.addressed.add(root);
    } else if (node.kind === 'identifier') {
      const declared = analysis.declarationOf(node);
      if (declared?.kind !== 'fn') return;
      this.functions.add(declared);
      cached(this.callers, declared, () => []).push(fn);
    } else if (node.kind === 'unparsed' || (node.kind === 'call' && HAS_EFFECT.test(this.builtinOf(node) ?? ''))) {
      this.withEffects.add(fn);
      if (node.kind === 'call') this.noteTarget(node);
    }
  }

  private noteTarget(call: Call): void {
    const root = call.arguments[0] && this.rootOf(call.arguments[0]);
    if (root?.kind !== 'var') return;
    if (this.isUpdate(call) && isWorkgroupVariable(root)) this.updated.add(root);
    if (this.builtinOf(call) === 'textureStore') this.storedTextures.add(root);
  }
}
