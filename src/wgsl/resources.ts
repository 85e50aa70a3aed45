import type { Binding } from '../job/kernel.js';
import { integersOf } from './integers.js';
import { type Declaration, type Outline, ReflectionError } from './outline.js';

/** A variable that a dispatch must bind. */
export interface Resource extends Omit<Binding, 'buffer'> {
  declaration: Declaration;
  /** Both err towards true: a pointer or an atomic counts as a read and a write. */
  isRead: boolean;
  isWritten: boolean;
}

/** The variables that an entry point uses, itself or through the functions that it calls. */
export function resourcesOf(module: Outline, entryPoint: Declaration): Resource[] {
  const reached = new Set([entryPoint]);
  const [read, written] = [new Set<Declaration>(), new Set<Declaration>()];
  for (const { uses } of reached) {
    for (const { name, how } of uses) {
      const used = module.declarations.get(name);
      if (!used) continue;
      reached.add(used);
      if (how === 'read' || how === 'updated') read.add(used);
      if (how === 'written' || how === 'updated') written.add(used);
    }
  }
  const integers = integersOf(module);
  return [...reached]
    .filter(({ kind, attributes }) => kind === 'var' && attributes.has('group') && attributes.has('binding'))
    .sort((left, right) => left.name.start - right.name.start)
    .map((declaration) => ({
      variable: declaration.name.text,
      group: integers.of(declaration.attributes.get('group') ?? [], declaration.name),
      binding: integers.of(declaration.attributes.get('binding') ?? [], declaration.name),
      type: bindingType(declaration),
      declaration,
      isRead: read.has(declaration),
      isWritten: written.has(declaration) && declaration.qualifiers.includes('read_write'),
    }));
}

function bindingType({ name, qualifiers: [addressSpace, access] }: Declaration): Binding['type'] {
  if (addressSpace === 'uniform') return 'uniform';
  if (addressSpace === 'storage') return access === 'read_write' ? 'storage' : 'read-only-storage';
  throw new ReflectionError(`"${name.text}" is not a uniform or storage buffer, so it cannot be bound.`, name.start);
}
