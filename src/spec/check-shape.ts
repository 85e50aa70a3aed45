import type { TSchema } from '@sinclair/typebox';
import { type TypeCheck, TypeCompiler } from '@sinclair/typebox/compiler';
import { Errors, type ValueError, ValueErrorType } from '@sinclair/typebox/errors';
import { minBy } from '../util/collections.js';
import { quote, suggest } from '../util/suggest.js';
import { type FieldError, keysOf } from './invalid.js';
import { LIMITS, type SettableLimit, stateLimit } from './limits.js';
import { SET_BY } from './schema.js';

const UNITS = new Map([
  [ValueErrorType.ArrayMaxItems, 'items'],
  [ValueErrorType.StringMaxLength, 'characters'],
  [ValueErrorType.ObjectMaxProperties, 'entries'],
]);

/** Makes a function that gives a value's faults against a schema. It coerces and strips nothing. */
export function shapeChecker(schema: TSchema): (value: unknown) => FieldError[] {
  let checker: TypeCheck<TSchema> | undefined;
  return (value) => {
    checker ??= TypeCompiler.Compile(schema);
    if (checker.Check(value)) return [];
    const byPointer = new Map<string, FieldError>();
    for (const error of explain(checker.Errors(value), '')) {
      if (!byPointer.has(error.pointer)) byPointer.set(error.pointer, error);
      if (byPointer.size >= LIMITS.reportedErrors) break;
    }
    return [...byPointer.values()];
  };
}

function* explain(errors: Iterable<ValueError>, base: string): Generator<FieldError> {
  const missing: FieldError[] = [];
  for (const error of errors) {
    const pointer = base + error.path;
    const meant = error.type === ValueErrorType.Union ? intendedVariant(error) : undefined;
    if (meant) yield* explain(Errors(meant, error.value), pointer);
    else if (error.value !== undefined || pointer === '') yield { pointer, message: describe(error) };
    else missing.push({ pointer, message: `The field ${quote(lastKey(pointer))} is required. Add it.` });
  }
  // A misspelt field is also a missing one, and the misspelling says more, so it goes first.
  yield* missing;
}

/**
 * The variant of a union that has the value's JSON type, and most of its fields, the required ones
 * counting twice: its errors say more than the union's.
 */
function intendedVariant({ schema, value }: ValueError): TSchema | undefined {
  const matching: TSchema[] = schema.anyOf.filter(
    (variant: TSchema) => variant.type === jsonType(value) && !('const' in variant),
  );
  if (matching.length === 1) return matching[0];
  const shared = ({ properties = {}, required = [] }: TSchema): number =>
    [...Object.keys(properties), ...required].filter((field) => Object.hasOwn(value as object, field)).length;
  const likeliest = minBy(matching, (variant) => -shared(variant));
  return likeliest && shared(likeliest) > 0 ? likeliest : undefined;
}

function describe({ type, schema, value, path, message }: ValueError): string {
  const limit = (schema as { [SET_BY]?: SettableLimit })[SET_BY];
  const unit = UNITS.get(type);
  if (limit && unit) return `This has ${sizeOf(value as string | object)} ${unit}. ${stateLimit(limit)}`;
  const fields = Object.keys(schema.properties ?? {});
  switch (type) {
    case ValueErrorType.ObjectAdditionalProperties:
      return `Unknown field ${quote(lastKey(path))}. ${suggest(lastKey(path), fields)}`;
    case ValueErrorType.Union:
      return describeUnion(schema.anyOf, value);
    case ValueErrorType.StringPattern:
      return `${show(value)} is not in the right form. Use: ${schema.description}`;
    case ValueErrorType.ObjectMinProperties:
    case ValueErrorType.ObjectMaxProperties:
      return schema.maxProperties === 1 ? `Give exactly one of ${fields.join(', ')}.` : `${message}.`;
    default:
      return `${message}, but found ${show(value)}.`;
  }
}

function describeUnion(variants: TSchema[], value: unknown): string {
  if (typeof value === 'string' && variants.every((variant) => 'const' in variant)) {
    const choices = variants.map((variant) => variant.const);
    return `Unknown value ${quote(value)}. ${suggest(value, choices)}`;
  }
  const fields = variants.flatMap(({ required }) => required?.[0] ?? []);
  if (jsonType(value) === 'object' && fields.length > 1) return `Give one of the fields ${fields.join(', ')}.`;
  const expected = [...new Set(variants.map((variant) => ('const' in variant ? quote(variant.const) : variant.type)))];
  return `Expected ${expected.join(' or ')}, but found ${show(value)}.`;
}

function sizeOf(value: string | object): number {
  return typeof value === 'string' || Array.isArray(value) ? value.length : Object.keys(value).length;
}

function jsonType(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function show(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return jsonType(value) === 'object' ? 'an object' : String(value === undefined ? 'nothing' : value);
}

function lastKey(pointer: string): string {
  return keysOf(pointer).at(-1) ?? '';
}
