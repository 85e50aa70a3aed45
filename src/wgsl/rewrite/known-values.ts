import { range } from '../../util/collections.js';
import { ReflectionError } from '../reflect/error.js';
import { type Layout, layoutOf } from '../reflect/layout.js';
import {
  type Expression,
  type FunctionDeclaration,
  forEachChild,
  type Node,
  type ValueDeclaration,
} from '../syntax/tree.js';
import { LOWEST_I32, LOWEST_I32_TEXT } from '../transform/literals.js';
import type { Kernel } from './kernel.js';

const MOST_LETS_FOLLOWED = 8;

/** An expression that reads a whole number, or a vector of them, whose value is the same in every dispatch. */
export interface KnownValue {
  node: Expression;
  fn: FunctionDeclaration;
  /** The same read, as it is written at module scope. */
  path: string;
  /** As WGSL. */
  value: string;
  isVector: boolean;
}

/** A part of a bound variable. */
interface Part {
  variable: ValueDeclaration;
  path: string;
  layout: Layout;
  offset: number;
}

/** The reads of integer uniforms and of array lengths. Floats are left out, as they change from call to call. */
export function knownValues(kernel: Kernel): KnownValue[] {
  const found: KnownValue[] = [];
  for (const fn of kernel.flow.effects.functions) {
    const visit = (node: Node, parent: Node): void => {
      const isAddressed = parent.kind === 'unary' && parent.operator === '&';
      if (isAddressed && partAt(kernel, node)) return;
      const known = node.kind === 'call' ? lengthAt(kernel, node) : integerAt(kernel, node);
      if (known) found.push({ node: node as Expression, fn, ...known });
      else forEachChild(node, visit);
    };
    forEachChild(fn.body, visit);
  }
  return found;
}

type Known = Omit<KnownValue, 'node' | 'fn'>;

function lengthAt(kernel: Kernel, call: Extract<Node, { kind: 'call' }>): Known | undefined {
  const [argument] = kernel.flow.effects.builtinOf(call) === 'arrayLength' ? call.arguments : [];
  const part = argument && partAt(kernel, argument);
  const bytes = part && kernel.usage.bytesOf(part.variable.name.text);
  if (!part || bytes === undefined || part.layout.kind !== 'sequence') return undefined;
  const length = Math.floor((bytes - part.offset) / part.layout.stride);
  return length > 0 ? { path: `arrayLength(&${part.path})`, value: `${length}u`, isVector: false } : undefined;
}

function integerAt(kernel: Kernel, node: Node): Known | undefined {
  const part = partAt(kernel, node);
  if (!part || part.variable.qualifiers.includes('read_write')) return undefined;
  const { layout, offset, path } = part;
  const { kind } = kernel.analysis.typeOf(node as Expression);
  const contents = kernel.usage.contentsOf(part.variable.name.text);
  const scalar = layout.kind === 'sequence' && isVector(kernel, node as Expression) ? layout.element : layout;
  if (kind === 'pointer' || !contents || offset + layout.size > contents.length) return undefined;
  if (scalar.kind !== 'scalar' || (scalar.type !== 'i32' && scalar.type !== 'u32')) return undefined;
  const view = new DataView(contents.buffer, contents.byteOffset);
  const numbers = range(layout.size / 4).map((index) => {
    if (scalar.type === 'u32') return `${view.getUint32(offset + 4 * index, true)}u`;
    const number = view.getInt32(offset + 4 * index, true);
    return number === LOWEST_I32 ? LOWEST_I32_TEXT : `${number}i`;
  });
  const value = scalar === layout ? numbers.join() : `vec${numbers.length}(${numbers.join(', ')})`;
  return { path, value, isVector: scalar !== layout };
}

function isVector({ analysis }: Kernel, node: Expression): boolean {
  const type = analysis.typeOf(node);
  return (type.kind === 'reference' || type.kind === 'pointer' ? type.store : type).kind === 'vector';
}

function partAt(kernel: Kernel, node: Node, letsLeft = MOST_LETS_FOLLOWED): Part | undefined {
  switch (node.kind) {
    case 'identifier': {
      const declared = kernel.analysis.declarationOf(node);
      if (declared?.kind === 'var') return wholeOf(kernel, declared);
      const copied =
        declared?.kind === 'let' && declared.initializer && letsLeft > 0
          ? partAt(kernel, declared.initializer, letsLeft - 1)
          : undefined;
      // A `let` that holds a number gets it from its own initializer.
      return copied && copied.layout.kind !== 'scalar' && !isVector(kernel, node) ? copied : undefined;
    }
    case 'parenthesized':
      return partAt(kernel, node.inner, letsLeft);
    case 'unary':
      return node.operator === '&' || node.operator === '*' ? partAt(kernel, node.operand, letsLeft) : undefined;
    case 'member': {
      const [base, name] = [partAt(kernel, node.base, letsLeft), node.member.text];
      if (base?.layout.kind !== 'struct')
        return name.length === 1 ? elementOf(base, 'xyzwrgba'.indexOf(name) % 4, `.${name}`) : undefined;
      const member = base.layout.members.find((each) => each.name === name);
      return (
        member && { ...base, path: `${base.path}.${name}`, layout: member.layout, offset: base.offset + member.offset }
      );
    }
    case 'index': {
      const base = partAt(kernel, node.base, letsLeft);
      const index =
        base && kernel.analysis.stageOf(node.index) === 'const' ? kernel.analysis.numberOf(node.index) : undefined;
      return index === undefined ? undefined : elementOf(base, index, `[${index}]`);
    }
    default:
      return undefined;
  }
}

function elementOf(base: Part | undefined, index: number, suffix: string): Part | undefined {
  if (base?.layout.kind !== 'sequence' || index < 0) return undefined;
  return {
    ...base,
    path: base.path + suffix,
    layout: base.layout.element,
    offset: base.offset + index * base.layout.stride,
  };
}

function wholeOf({ module }: Kernel, variable: ValueDeclaration): Part | undefined {
  if (!['uniform', 'storage', 'immediate'].includes(variable.qualifiers[0] ?? '')) return undefined;
  try {
    return { variable, path: variable.name.text, layout: layoutOf(module, variable), offset: 0 };
  } catch (error) {
    if (error instanceof ReflectionError) return undefined;
    throw error;
  }
}
