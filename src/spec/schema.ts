import { type ObjectOptions, type Static, type TProperties, type TSchema, Type } from '@sinclair/typebox';
import { LIMITS, type SettableLimit } from './limits.js';

/** An object that refuses unknown fields. */
export function Closed<T extends TProperties>(properties: T, options: ObjectOptions = {}) {
  return Type.Object(properties, { ...options, additionalProperties: false });
}

export function Choice<const T extends readonly string[]>(values: T, options: ObjectOptions = {}) {
  return Type.Unsafe<T[number]>(
    Type.Union(
      values.map((value) => Type.Literal(value)),
      options,
    ),
  );
}

/** A record, because TypeBox's compiled check of `additionalProperties` throws where one such object holds another. */
export function Dictionary<T extends TSchema>(value: T, options: ObjectOptions = {}) {
  return Type.Unsafe<Record<string, T['static']>>(
    Type.Record(Type.String(), value, { ...options, additionalProperties: false }),
  );
}

/** Where a schema notes the setting behind its bound. A symbol stays out of the OpenAPI document. */
export const SET_BY = Symbol('setBy');

/** Schema options for a bound that the operator can set, so that a refusal can name its variable. */
export function bounded(keyword: 'maxItems' | 'maxLength' | 'maxProperties', limit: SettableLimit): object {
  return { [keyword]: LIMITS[limit], [SET_BY]: limit };
}

export const Name = Type.String({ minLength: 1, maxLength: LIMITS.nameCharacters });

export function Seconds(description: string) {
  return Type.Number({ exclusiveMinimum: 0, maximum: LIMITS.seconds, description });
}

export const Value = Type.Union([Type.Number(), Type.Boolean(), Type.String(bounded('maxLength', 'sourceCharacters'))]);
export type Value = number | boolean | string;

export const Config = Dictionary(Value, { maxProperties: LIMITS.names });
export type Config = Record<string, Value>;

export function charactersOf(values: Config): number {
  return Object.entries(values).reduce((total, [name, value]) => total + name.length + String(value).length, 0);
}

export const Labels = Type.Union(
  [
    Type.Array(Name, { maxItems: LIMITS.labels }),
    Dictionary(Type.String({ maxLength: LIMITS.nameCharacters }), { maxProperties: LIMITS.labels }),
  ],
  { description: 'Free tags. A map is filtered by "key" or "key=value".' },
);
export type Labels = Static<typeof Labels>;
