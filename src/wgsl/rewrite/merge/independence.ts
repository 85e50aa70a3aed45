import { cached } from '../../../util/collections.js';
import { quote } from '../../../util/suggest.js';
import { baseOf } from '../../audit/effects.js';
import { isOwnVariable } from '../../flow/value-flow.js';
import type { Declared } from '../../semantics/scopes.js';
import { type Expression, forEachChild, type Node, walk } from '../../syntax/tree.js';
import { isLoop } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { render } from '../text/render.js';

/** A longer index is told by its variables, and not by what they hold. */
const MOST_KEY_CHARACTERS = 2000;

/** The places in one variable that are read and that are written, each as a text which is equal for equal places. */
interface Places {
  read: Set<string>;
  written: Set<string>;
}

/** Why one invocation may depend on another, as the end of a sentence that starts with "it". */
export function dependenceIn(kernel: Kernel): string | undefined {
  const isLoopWithAtomic = (node: Node): boolean => isLoop(node) && usesAtomicResult(node);
  const usesAtomicResult = kernel.finder((node) => {
    let isUsed = false;
    if (node.kind !== 'call-statement' && node.kind !== 'phony')
      forEachChild(node, (child) => (isUsed ||= isAtomic(child)));
    return isUsed;
  });
  if (kernel.finder(isLoopWithAtomic)(kernel.entryPoint.body))
    return 'reads an atomic in a loop, and so may wait for another invocation';
  for (const [variable, { read, written }] of placesIn(kernel)) {
    const regions = new Set([...written].map(regionOf));
    const overlaps = (key: string): boolean =>
      [...regions].some((region) => region.startsWith(regionOf(key)) || key.startsWith(region));
    if ([...read].some((key) => !written.has(key) && overlaps(key)))
      return `reads ${quote(variable.name.text)} where another invocation may write it`;
  }
  return undefined;
}

/** Whether an invocation that is run twice does no more than one that is run once. */
export function isRepeatable(kernel: Kernel): boolean {
  const places = [...placesIn(kernel).values()];
  return (
    !kernel.finder(isAtomic)(kernel.entryPoint.body) &&
    places.every(({ read, written }) => read.size === 0 || written.size === 0)
  );
}

/** Whether a statement or a call can change memory that other invocations see. */
export function writesMemory({ analysis, flow }: Kernel, node: Node): boolean {
  if (node.kind === 'call') return analysis.isBuiltin(node.callee) && flow.effects.hasEffect(node);
  if (node.kind !== 'assignment' && node.kind !== 'increment') return false;
  const type = analysis.typeOf(node.target);
  if (type.kind === 'reference') return type.space !== 'function' && type.space !== 'private';
  const root = flow.effects.rootOf(node.target);
  return !root || !isOwnVariable(root);
}

function isAtomic(node: Node): boolean {
  return node.kind === 'call' && node.callee.name.startsWith('atomic');
}

/** The members that lead to a key's first index. */
function regionOf(key: string): string {
  return key.replace(/\[.*/s, '');
}

function placesIn(kernel: Kernel): Map<Declared, Places> {
  const { analysis, flow } = kernel;
  const places = new Map<Declared, Places>();
  const keys = new Keys(kernel);
  const note = (access: Expression, roles: (keyof Places)[], key = keys.ofAccess(access)): void => {
    const variable = flow.effects.rootOf(access);
    if (variable?.kind !== 'var' || !analysis.isAtModuleScope(variable) || isOwnVariable(variable)) return;
    for (const role of roles) cached(places, variable, () => ({ read: new Set(), written: new Set() }))[role].add(key);
  };
  const visitIndexes = (access: Expression): void => {
    if (access.kind === 'index') visit(access.index);
    const base = baseOf(access);
    if (base) visitIndexes(base);
    else if (access.kind !== 'identifier') visit(access);
  };
  const visit = (node: Node): void => {
    if (node.kind === 'assignment' || node.kind === 'increment') {
      note(node.target, node.kind === 'assignment' && !node.operator ? ['written'] : ['read', 'written']);
      visitIndexes(node.target);
      if (node.kind === 'assignment') visit(node.value);
    } else if (node.kind === 'let' && node.initializer && analysis.typeOfDeclared(node).kind === 'pointer') {
      visitIndexes(node.initializer);
    } else if (node.kind === 'call') {
      const [builtin = '', [first, second]] = [flow.effects.builtinOf(node), node.arguments];
      const isPlace = /^(?:atomic|texture|arrayLength)/.test(builtin);
      if (first && second && /^texture(?:Load|Store)$/.test(builtin))
        note(first, [builtin === 'textureLoad' ? 'read' : 'written'], `[${keys.of(second)}]`);
      // No two invocations' atomic loads are ever taken for the same place.
      else if (first && builtin.startsWith('atomic'))
        note(first, [builtin === 'atomicLoad' ? 'read' : 'written'], `${regionOf(keys.ofAccess(first))}[${builtin}]`);
      for (const argument of node.arguments) {
        const isPointer = analysis.typeOf(argument).kind === 'pointer';
        if (isPointer && !isPlace) note(argument, ['read', 'written']);
        if (isPointer || (isPlace && argument === first)) visitIndexes(argument);
        else visit(argument);
      }
    } else if (node.kind === 'identifier' || baseOf(node as Expression)) {
      // A `let` that holds a copy has no root in memory.
      note(node as Expression, ['read']);
      visitIndexes(node as Expression);
    } else forEachChild(node, visit);
  };
  for (const fn of flow.effects.functions) visit(fn.body);
  return places;
}

/** Writes expressions so that two are equal if they take the same values in one invocation. */
class Keys {
  private readonly known = new Map<Declared, string>();
  private readonly headers = new Map<Declared, Node[]>();

  constructor(private readonly kernel: Kernel) {
    for (const fn of kernel.flow.effects.functions) {
      walk(fn.body, (node) => {
        if (node.kind !== 'for' || node.initializer?.kind !== 'var') return;
        this.headers.set(
          node.initializer,
          [node.initializer.initializer, node.condition, node.update].flatMap((part) => part ?? []),
        );
      });
    }
  }

  /** An access as far as its first index, which tells whose element it is. */
  ofAccess(access: Expression): string {
    const base = baseOf(access);
    const declared = access.kind === 'identifier' ? this.kernel.analysis.declarationOf(access) : undefined;
    if (
      declared?.kind === 'let' &&
      declared.initializer &&
      this.kernel.analysis.typeOfDeclared(declared).kind === 'pointer'
    )
      return this.ofAccess(declared.initializer);
    const before = base ? this.ofAccess(base) : '';
    if (before.endsWith(']')) return before;
    if (access.kind === 'index') return `${before}[${this.of(access.index)}]`;
    return access.kind === 'member' ? `${before}${access.member.text}.` : before;
  }

  of(root: Node): string {
    const text = render(this.kernel.module, root, (node) => {
      const declared = node.kind === 'identifier' ? this.kernel.analysis.declarationOf(node) : undefined;
      return declared && this.ofName(declared);
    });
    return text.replace(/[\s()]|(?<=\d)[iu]\b/g, '');
  }

  /** A `let` stands for its value, and the counters of two loops with one header stand for each other. */
  private ofName(declared: Declared): string {
    const parts = declared.kind === 'let' && declared.initializer ? [declared.initializer] : this.headers.get(declared);
    const own = `#${declared.start}`;
    if (!parts) return own;
    return cached(this.known, declared, () => {
      this.known.set(declared, 'counter');
      const key = parts.map((part) => this.of(part)).join(';');
      return key.length <= MOST_KEY_CHARACTERS ? key : own;
    });
  }
}
