import type { Binding } from '../job/kernel.js';
import { integersOf } from './integers.js';
import { type Declaration, type Outline, ReflectionError } from './outline.js';
import { accessesFrom } from './use-graph.js';

/** A variable that a dispatch must bind. */
export interface Resource extends Omit<Binding, 'buffer'> {
  declaration: Declaration;
  /** Both err towards true: a pointer or an atomic counts as a read and a write. */
  isRead: boolean;
  isWritten: boolean;
}

/** The variables that an entry point uses, itself or through the functions that it calls. */
export function resourcesOf(module: Outline, entryPoint: Declaration): Resource[] {
  const integers = integersOf(module);
  return [...accessesFrom(module, entryPoint)]
    .sort(([left], [right]) => left.name.start - right.name.start)
    .map(([declaration, { isRead, isWritten }]) => ({
      variable: declaration.name.text,
      group: integers.of(declaration.attributes.get('group') ?? [], declaration.name),
      binding: integers.of(declaration.attributes.get('binding') ?? [], declaration.name),
      type: bindingType(declaration),
      declaration,
      isRead,
      isWritten: isWritten && declaration.qualifiers.includes('read_write'),
    }));
}

function bindingType({ name, qualifiers: [addressSpace, access] }: Declaration): Binding['type'] {
  if (addressSpace === 'uniform') return 'uniform';
  if (addressSpace === 'storage') return access === 'read_write' ? 'storage' : 'read-only-storage';
  throw new ReflectionError(`"${name.text}" is not a uniform or storage buffer, so it cannot be bound.`, name.start);
}
