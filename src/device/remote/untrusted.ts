import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { LIMITS } from '../../spec/limits.js';

const MAX_TEXT_CHARACTERS = 8000;
/** PostgreSQL stores neither a NUL nor half a character, and a terminal obeys other control characters. */
const UNSAFE = /[^\P{Cc}\n\t]|\p{Cs}/gu;

/** Parses what a guest sent, with its texts made harmless, and they and its lists cut. */
export function parseUntrusted(json: string): unknown {
  return JSON.parse(json, (_key, value: unknown) => {
    if (typeof value === 'string') return cut(value, MAX_TEXT_CHARACTERS);
    return Array.isArray(value) ? value.slice(0, LIMITS.iterations) : value;
  });
}

export function cut(text: string, characters: number): string {
  return text.slice(0, characters).replace(UNSAFE, ' ');
}

/** Throws where the value does not fit. No number passes that is not finite. */
export function checked<T extends TSchema>(schema: T, value: unknown, what: string): Static<T> {
  if (Value.Check(schema, value)) return value;
  throw new Error(`The page's ${what} is not valid.`);
}

export function Count(maximum = 2 ** 32) {
  return Type.Integer({ minimum: 0, maximum });
}

export const Milliseconds = Type.Number({ minimum: 0, maximum: LIMITS.seconds * 1000 });
