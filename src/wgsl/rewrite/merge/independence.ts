import { cached, onceEach } from '../../../util/collections.js';
import { quote } from '../../../util/suggest.js';
import { baseOf } from '../../audit/effects.js';
import { isOwnVariable } from '../../flow/value-flow.js';
import { isWorkgroupVariable } from '../../reflect/workgroup-memory.js';
import type { Declared } from '../../semantics/scopes.js';
import { loaded, type Type } from '../../semantics/types.js';
import { type Expression, forEachChild, type Node } from '../../syntax/tree.js';
import { countedLoop } from '../counted-loops.js';
import { isLoop } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { Keys } from './place-keys.js';

/** The places in one variable that are read and that are written, each as a text which is equal for equal places. */
interface Places {
  read: Set<string>;
  written: Set<string>;
}

/** Whether a wait ends depends on how invocations are grouped. Gives the end of a sentence that starts with "it". */
export function waitingIn(kernel: Kernel): string | undefined {
  const isLoopWithAtomic = (node: Node): boolean =>
    isLoop(node) && usesAtomicResult(node) && !countedLoop(kernel, node);
  const usesAtomicResult = kernel.finder((node) => {
    let isUsed = false;
    if (node.kind !== 'call-statement' && node.kind !== 'phony')
      forEachChild(node, (child) => (isUsed ||= isAtomic(child)));
    return isUsed;
  });
  return kernel.finder(isLoopWithAtomic)(kernel.entryPoint.body)
    ? 'reads an atomic in a loop, and so may wait for another invocation'
    : undefined;
}

/** Why one invocation may depend on another, as the end of a sentence that starts with "it". */
export function dependenceIn(kernel: Kernel): string | undefined {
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

/** Whether a helper that is given such a value can change memory through it. */
function isWritable(type: Type): boolean {
  return (type.kind === 'pointer' || type.kind === 'texture') && !!type.access?.includes('write');
}

/** The members that lead to a key's first index. */
function regionOf(key: string): string {
  return key.replace(/\[.*/s, '');
}

const placesIn = onceEach((kernel: Kernel): Map<Declared, Places> => {
  const { analysis, flow } = kernel;
  const places = new Map<Declared, Places>();
  const keys = new Keys(kernel);
  const note = (access: Expression, roles: (keyof Places)[], given?: string): void => {
    const variable = flow.effects.rootOf(access);
    if (variable?.kind !== 'var' || !analysis.isAtModuleScope(variable) || isOwnVariable(variable)) return;
    // A workgroup keeps its own memory and barriers however it is merged.
    if (isWorkgroupVariable(variable)) return;
    const key = given ?? keys.ofAccess(access);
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
    } else if (node.kind === 'phony' && analysis.typeOf(node.value).kind === 'pointer') {
      visitIndexes(node.value);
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
        const type = loaded(analysis.typeOf(argument));
        if (!isPlace && isWritable(type)) note(argument, ['read', 'written']);
        if (type.kind === 'pointer' || (isPlace && argument === first)) visitIndexes(argument);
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
});
