import type { Binding } from '../../spec/results/kernel.js';
import { own } from '../../util/collections.js';
import { type Declaration, type Outline, ReflectionError } from '../syntax/outline.js';
import { splitList, type Token } from '../syntax/tokens.js';
import { integersOf } from './integers.js';
import { accessesFrom } from './use-graph.js';

/** A variable that a dispatch must bind. */
export interface Resource extends Omit<Binding, 'buffer' | 'format' | 'sampler'> {
  /** A storage texture's, as the source spells it. */
  format?: string;
  /** What a sampled texture is read as. */
  sampled?: string;
  declaration: Declaration;
  /** Both err towards true: a pointer or an atomic counts as a read and a write. */
  isRead: boolean;
  isWritten: boolean;
}

const ACCESS: Record<string, Binding['access']> = { write: 'write-only', read: 'read-only', read_write: 'read-write' };

/** The variables that an entry point uses, itself or through the functions that it calls. */
export function resourcesOf(module: Outline, entryPoint: Declaration): Resource[] {
  const integers = integersOf(module);
  return [...accessesFrom(module, entryPoint)]
    .sort(([left], [right]) => left.name.start - right.name.start)
    .map(([declaration, { isRead, isWritten }]) => ({
      variable: declaration.name.text,
      group: integers.of(declaration.attributes.get('group') ?? [], declaration.name),
      binding: integers.of(declaration.attributes.get('binding') ?? [], declaration.name),
      declaration,
      isRead,
      isWritten: isWritten && declaration.qualifiers.includes('read_write'),
      ...bindingOf(module, declaration),
    }));
}

function bindingOf(
  module: Outline,
  { name, qualifiers, type }: Declaration,
): Pick<Resource, 'type'> & Partial<Resource> {
  const [addressSpace, mode] = qualifiers;
  if (addressSpace === 'uniform') return { type: 'uniform' };
  if (addressSpace === 'storage') return { type: mode === 'read_write' ? 'storage' : 'read-only-storage' };
  const tokens = withoutAliases(module, type);
  const typeName = tokens[0]?.text ?? '';
  if (typeName === 'sampler') return { type: 'sampler' };
  const [, isStorage, dimension] = /^texture_(storage_)?(1d|2d|2d_array|3d)$/.exec(typeName) ?? [];
  const viewDimension = dimension?.replace('_', '-') as Binding['viewDimension'];
  const [first, second = ''] = splitList(tokens.slice(2, -1)).map((item) => withoutAliases(module, item)[0]?.text);
  if (viewDimension && !isStorage) return { type: 'texture', viewDimension, sampled: first };
  const access = own(ACCESS, second);
  if (viewDimension && access) {
    const [isRead, isWritten] = [access !== 'write-only', access !== 'read-only'];
    return { type: 'storage-texture', viewDimension, format: first, access, isRead, isWritten };
  }
  const kinds = 'a uniform or storage buffer, a sampler, or a 1d, 2d, 2d_array or 3d texture';
  throw new ReflectionError(`"${name.text}" is not ${kinds}, so it cannot be bound.`, name.start);
}

function withoutAliases({ declarations }: Outline, type: Token[]): Token[] {
  const seen = new Set<Declaration>();
  for (let tokens = type; ; ) {
    const declared = declarations.get(tokens[0]?.text ?? '');
    if (declared?.kind !== 'alias' || seen.has(declared)) return tokens;
    seen.add(declared);
    tokens = declared.initializer;
  }
}
