import { type Static, Type } from '@sinclair/typebox';
import { DispatchSpec } from './dispatch-spec.js';
import { Choice, Closed, Config, Dictionary } from './schema.js';

export const Binding = Closed({
  variable: Type.String(),
  group: Type.Integer(),
  binding: Type.Integer(),
  type: Choice(['uniform', 'storage', 'read-only-storage']),
  buffer: Type.String(),
});
export type Binding = Static<typeof Binding>;

export const Kernel = Closed({
  engine: Type.String(),
  config: Config,
  problem: Config,
  source: Type.String({ description: 'WGSL with every value baked in.' }),
  dispatches: Type.Array(DispatchSpec),
  bindings: Type.Array(Type.Array(Binding), { description: 'What each dispatch binds.' }),
  buffers: Dictionary(
    Closed({
      bytes: Type.Integer(),
      base64: Type.Optional(Type.String({ description: 'The packed contents of a value.' })),
    }),
  ),
});
export type Kernel = Static<typeof Kernel>;
