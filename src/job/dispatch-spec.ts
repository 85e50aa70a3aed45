import { type Static, Type } from '@sinclair/typebox';
import { ExpressionSpec } from './buffer-spec.js';
import { Closed, Dictionary, Name } from './schema.js';

export const DispatchSpec = Closed({
  workgroups: Type.Array(ExpressionSpec, { minItems: 1, maxItems: 3 }),
  entryPoint: Type.Optional(Name),
  bind: Type.Optional(Dictionary(Name, { description: 'Variable name to buffer name.' })),
  repeat: Type.Optional(
    Type.Union(ExpressionSpec.anyOf, {
      description: 'How often to launch it. Its workgroups and values see r, from 0.',
    }),
  ),
  setup: Type.Optional(
    Type.Boolean({ description: 'Run it once before the others, untimed. It may write only scratch.' }),
  ),
});
export type DispatchSpec = Static<typeof DispatchSpec>;
