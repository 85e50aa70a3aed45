import { sum } from '../../util/collections.js';
import type { Declared } from '../semantics/scopes.js';
import type { Module, Node, ValueDeclaration } from '../syntax/tree.js';
import { ReflectionError } from './error.js';
import { layoutOf } from './layout.js';

/** WebGPU counts each workgroup variable in whole blocks of this many bytes. */
const BLOCK_BYTES = 16;

type WorkgroupVariable = ValueDeclaration & { qualifiers: ['workgroup'] };

export function isWorkgroupVariable(declared: Declared | Node | undefined): declared is WorkgroupVariable {
  return declared?.kind === 'var' && declared.qualifiers[0] === 'workgroup';
}

/** The workgroup memory among these declarations. NaN where a variable's type is not known. */
export function workgroupBytesOf(module: Module, used: readonly Declared[]): number {
  return sum(used.filter(isWorkgroupVariable).map((variable) => bytesOf(module, variable)));
}

function bytesOf(module: Module, variable: ValueDeclaration): number {
  try {
    return BLOCK_BYTES * Math.ceil(layoutOf(module, variable).size / BLOCK_BYTES);
  } catch (error) {
    if (error instanceof ReflectionError) return Number.NaN;
    throw error;
  }
}
