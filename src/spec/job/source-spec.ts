import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';

export const Text = Type.Union([Type.String(), Type.Array(Type.String())], { description: 'WGSL, whole or as lines.' });
export type Text = Static<typeof Text>;

export const SourceName = Type.String({
  minLength: 1,
  maxLength: LIMITS.pathCharacters,
  description: "The source's path, for diagnostics and relative includes.",
});
