import type { Binding } from '../../spec/results/kernel.js';
import { onceEach, own } from '../../util/collections.js';
import { analyse } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { loaded } from '../semantics/types.js';
import type { FunctionDeclaration, Module, ValueDeclaration } from '../syntax/tree.js';
import { wholeArgument } from './attributes.js';
import { ReflectionError } from './error.js';
import { accessesFrom, usedBy } from './use-graph.js';

/** A variable that a dispatch must bind. */
export interface Resource extends Omit<Binding, 'buffer' | 'format' | 'sampler'> {
  /** A storage texture's, as the source spells it. */
  format?: string;
  /** What a sampled texture is read as. */
  sampled?: string;
  /** It is a `sampler_comparison`. */
  compares?: boolean;
  declaration: ValueDeclaration;
  /** Both err towards true: a pointer or an atomic counts as a read and a write. */
  isRead: boolean;
  isWritten: boolean;
}

const BOUND_TEXTURE = /^texture_(?:storage_|depth_)?(?:1d|2d|2d_array|3d|cube|cube_array)$/;
const ACCESS: Record<string, Binding['access']> = { write: 'write-only', read: 'read-only', read_write: 'read-write' };

/** The variables that an entry point uses, itself or through the functions that it calls. */
export function resourcesOf(module: Module, entryPoint: FunctionDeclaration): Resource[] {
  return [...accessesFrom(module, entryPoint)]
    .sort(([left], [right]) => left.name.start - right.name.start)
    .map(([declaration, { isRead, isWritten }]) => ({
      variable: declaration.name.text,
      group: wholeArgument(module, declaration, 'group') ?? 0,
      binding: wholeArgument(module, declaration, 'binding') ?? 0,
      declaration,
      isRead,
      isWritten: isWritten && declaration.qualifiers.includes('read_write'),
      ...bindingOf(module, declaration),
    }));
}

function isImmediate(declared: Declared): declared is ValueDeclaration {
  return declared.kind === 'var' && declared.qualifiers[0] === 'immediate';
}

const hasImmediates = onceEach(({ declarations }: Module) => [...declarations.values()].some(isImmediate));

/** The `var<immediate>` that an entry point uses. WGSL allows it one. */
export function immediateOf(module: Module, entryPoint: FunctionDeclaration): ValueDeclaration | undefined {
  return hasImmediates(module) ? usedBy(module, entryPoint).find(isImmediate) : undefined;
}

function bindingOf(module: Module, declaration: ValueDeclaration): Pick<Resource, 'type'> & Partial<Resource> {
  const { name, qualifiers } = declaration;
  const [addressSpace, mode] = qualifiers;
  if (addressSpace === 'uniform') return { type: 'uniform' };
  if (addressSpace === 'storage') return { type: mode === 'read_write' ? 'storage' : 'read-only-storage' };
  const type = loaded(analyse(module).typeOfDeclared(declaration));
  if (type.kind === 'sampler') return { type: 'sampler', ...(type.name !== 'sampler' && { compares: true }) };
  if (type.kind === 'texture' && BOUND_TEXTURE.test(type.name)) {
    const viewDimension = type.dimension.replace('_', '-') as Binding['viewDimension'];
    const depth = type.name.startsWith('texture_depth') && ({ sampleType: 'depth' } as const);
    if (!type.access) return { type: 'texture', viewDimension, sampled: type.sampled.name, ...depth };
    const access = own(ACCESS, type.access);
    const [isRead, isWritten] = [access !== 'write-only', access !== 'read-only'];
    if (access) return { type: 'storage-texture', viewDimension, format: type.format, access, isRead, isWritten };
  }
  const kinds = 'a uniform or storage buffer, a sampler, or a texture that is neither multisampled nor external';
  throw new ReflectionError(`"${name.text}" is not ${kinds}, so it cannot be bound.`, name.start);
}
