import { onceEach } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { analyse } from '../semantics/analyse.js';
import { type Attribute, attributeOf, type FunctionDeclaration, type Module, type Name } from '../syntax/tree.js';
import { ReflectionError } from './error.js';

export const entryPoints = onceEach(({ declarations }: Module): readonly FunctionDeclaration[] =>
  [...declarations.values()].filter((declared) => declared.kind === 'fn').filter((fn) => attributeOf(fn, 'compute')),
);

/** The argument of an attribute such as `@binding` or `@size`, if the declaration has that attribute. */
export function wholeArgument(
  module: Module,
  declaration: { attributes: Attribute[]; name: Name },
  attributeName: string,
): number | undefined {
  const attribute = attributeOf(declaration, attributeName);
  if (!attribute) return undefined;
  const [argument] = attribute.arguments;
  const value = argument && analyse(module).numberOf(argument);
  if (value !== undefined && Number.isSafeInteger(value) && value >= 0) return value;
  throw notWhole(analyse(module).textOf(argument ?? attribute), declaration.name);
}

export function notWhole(text: string, place: Name): ReflectionError {
  return new ReflectionError(`${quote(text)} cannot be read as a whole number. Use a literal or a const.`, place.start);
}

/** An override's key in a pipeline's `constants`. WebGPU knows one that has an `@id` only by that number. */
export function constantKeyOf(module: Module, name: string): string {
  const declared = module.declarations.get(name);
  return String((declared?.kind === 'override' ? wholeArgument(module, declared, 'id') : undefined) ?? name);
}
