import type { Declared } from '../semantics/scopes.js';
import { loaded, SCALARS } from '../semantics/types.js';
import {
  type Expression,
  type For,
  type Node,
  type ValueDeclaration,
  walk,
  withoutParentheses,
} from '../syntax/tree.js';
import { exactNumberOf } from './exact-constants.js';
import { jumpsOutOf } from './jumps.js';
import type { Kernel } from './kernel.js';
import { isReadOnly } from './read-only.js';
import { braced, insideOf } from './text/render.js';

/** Arithmetic on numbers below this is the same in i32, in u32 and here. */
const SMALL = 2 ** 31;
const MOST_LETS_FOLLOWED = 32;

/** `for (var k = first; k < bound; k += step)`, where only the header changes `k`, and nothing changes `bound`. */
export interface CountedLoop {
  node: For;
  counter: ValueDeclaration;
  bound: Expression;
  /** `<=`, in place of `<`. */
  isInclusive: boolean;
  step: number;
  /** The counter's values as WGSL, where they are known and no more than `most`. */
  values(most: number): string[] | undefined;
  trips: number | undefined;
}

export function countedLoop(kernel: Kernel, node: Node): CountedLoop | undefined {
  if (node.kind !== 'for' || node.initializer?.kind !== 'var' || !node.condition) return undefined;
  // The copies would lose a `@diagnostic`.
  if (node.attributes.length > 0 || node.body.attributes.length > 0) return undefined;
  const { analysis } = kernel;
  const counter = node.initializer;
  const isCounter = (given: Expression): boolean => {
    const expression = withoutParentheses(given);
    return expression.kind === 'identifier' && analysis.declarationOf(expression) === counter;
  };
  const type = loaded(analysis.typeOfDeclared(counter));
  const test = withoutParentheses(node.condition);
  if (type !== SCALARS.i32 && type !== SCALARS.u32) return undefined;
  if (test.kind !== 'binary' || (test.operator !== '<' && test.operator !== '<=') || !isCounter(test.left))
    return undefined;
  const step = stepOf(kernel, node, isCounter);
  const jumps = jumpsOutOf(node.body);
  if (!step || step < 0 || step >= SMALL / 256 || jumps.has('break') || jumps.has('continue')) return undefined;
  const changed = assignedIn(kernel, node.body);
  if (changed.has(counter) || kernel.flow.effects.addressed.has(counter)) return undefined;
  if (!isInvariant(kernel, test.right, changed.add(counter))) return undefined;

  const isInclusive = test.operator === '<=';
  const [first, bound] = [
    counter.initializer ? knownInteger(kernel, counter.initializer) : 0,
    knownInteger(kernel, test.right),
  ];
  const end = bound === undefined || bound + step >= SMALL ? undefined : bound + Number(isInclusive);
  const trips = first === undefined || end === undefined ? undefined : Math.max(0, Math.ceil((end - first) / step));
  // Without its body, the kernel might lose a binding from its automatic layout.
  if (trips === 0) return undefined;
  const values = (most: number): string[] | undefined =>
    trips === undefined || trips > most
      ? undefined
      : Array.from({ length: trips }, (_, trip) => `${Number(first) + trip * step}${type === SCALARS.u32 ? 'u' : 'i'}`);
  return { node, counter, bound: test.right, isInclusive, step, trips, values };
}

/** One trip of a loop, with its counter at `value`. */
export function tripOf(
  { module }: Kernel,
  { node: { body }, counter }: CountedLoop,
  value: string | undefined,
): string {
  const { start, end } = insideOf(body);
  const [name, statements] = [counter.name.text, module.text.slice(start, end).trim()];
  if (value === undefined) return braced([statements]);
  const hidesCounter = body.statements.some((statement) => 'name' in statement && statement.name.text === name);
  return braced([`let ${name} = ${value};`, hidesCounter ? braced([statements]) : statements]);
}

function stepOf(kernel: Kernel, { update }: For, isCounter: (expression: Expression) => boolean): number | undefined {
  if (update?.kind === 'increment') return update.operator === '++' && isCounter(update.target) ? 1 : undefined;
  if (update?.kind !== 'assignment' || !isCounter(update.target)) return undefined;
  if (update.operator) return update.operator === '+' ? knownInteger(kernel, update.value) : undefined;
  const sum = withoutParentheses(update.value);
  return sum.kind === 'binary' && sum.operator === '+' && isCounter(sum.left)
    ? knownInteger(kernel, sum.right)
    : undefined;
}

export function assignedIn({ flow }: Kernel, root: Node): Set<Declared> {
  const assigned = new Set<Declared>();
  walk(root, (node) => {
    const target =
      node.kind === 'assignment' || node.kind === 'increment' ? flow.effects.rootOf(node.target) : undefined;
    if (target) assigned.add(target);
  });
  return assigned;
}

function isInvariant(kernel: Kernel, expression: Expression, changed: ReadonlySet<Declared>): boolean {
  const { analysis, flow } = kernel;
  let isSteady = flow.effects.isPure(expression);
  walk(expression, (node) => {
    if (node.kind === 'call' && flow.effects.builtinOf(node) === 'arrayLength') return false;
    const declared = node.kind === 'identifier' ? analysis.declarationOf(node) : undefined;
    if (!declared) return true;
    const type = analysis.typeOfDeclared(declared);
    const isLocal = type.kind === 'reference' && type.space === 'function';
    const mayChange = isLocal ? changed.has(declared) || flow.effects.addressed.has(declared) : !isReadOnly(type);
    if (mayChange || declared.kind === 'fn') isSteady = false;
    return true;
  });
  return isSteady;
}

/** The value of a constant, or of sums and products of `let`s that hold constants. An override may be given another. */
export function knownInteger(kernel: Kernel, expression: Expression): number | undefined {
  const { analysis } = kernel;
  let letsLeft = MOST_LETS_FOLLOWED;
  const of = (given: Expression): number => {
    const node = withoutParentheses(given);
    const type = loaded(analysis.typeOf(node));
    if (type !== SCALARS.i32 && type !== SCALARS.u32 && type !== SCALARS['abstract-int']) return Number.NaN;
    const value = analysis.stageOf(node) === 'const' ? exactNumberOf(analysis, node) : compute(node);
    return Math.abs(value) < SMALL && (value >= 0 || type !== SCALARS.u32) ? value : Number.NaN;
  };
  const compute = (node: Expression): number => {
    if (node.kind === 'identifier') {
      const declared = analysis.declarationOf(node);
      return declared?.kind === 'let' && declared.initializer && letsLeft-- > 0 ? of(declared.initializer) : Number.NaN;
    }
    if (node.kind === 'unary') return node.operator === '-' ? -of(node.operand) : Number.NaN;
    if (node.kind === 'call') {
      const isCast = /^[iu]32$/.test(kernel.flow.effects.builtinOf(node) ?? '') && node.arguments.length === 1;
      return isCast ? of(node.arguments[0] as Expression) : Number.NaN;
    }
    if (node.kind !== 'binary') return Number.NaN;
    const [left, right] = [of(node.left), of(node.right)];
    const results = {
      '+': left + right,
      '-': left - right,
      '*': left * right,
      '/': Math.trunc(left / right),
      '%': left % right,
    };
    return results[node.operator as keyof typeof results] ?? Number.NaN;
  };
  const value = of(expression);
  return Number.isNaN(value) ? undefined : value + 0;
}
