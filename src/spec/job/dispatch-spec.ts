import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { bounded, Closed, Dictionary, Name } from '../schema.js';
import { ExpressionSpec } from './buffer-spec.js';

const BufferNames = Type.Array(Name, { minItems: 1, ...bounded('maxItems', 'buffers') });

export const BufferChoiceSpec = Type.Union([Name, BufferNames, Closed({ of: BufferNames, index: ExpressionSpec })], {
  description:
    'A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own.',
});
export type BufferChoiceSpec = Static<typeof BufferChoiceSpec>;

const launchFields = {
  workgroups: Type.Optional(Type.Array(ExpressionSpec, { minItems: 1, maxItems: 3 })),
  indirect: Type.Optional(
    Closed(
      { buffer: BufferChoiceSpec, offset: Type.Optional(ExpressionSpec) },
      { description: 'In place of workgroups: three u32 counts, at an offset in bytes (default 0).' },
    ),
  ),
  entryPoint: Type.Optional(Name),
  bind: Type.Optional(Dictionary(BufferChoiceSpec, { description: 'Variable name to buffer.' })),
  values: Type.Optional(
    Dictionary(Type.Unknown(), { description: 'Variable name to a value of its own, in place of a buffer.' }),
  ),
  repeat: Type.Optional(
    Type.Union(ExpressionSpec.anyOf, { description: 'How often to launch it. Its other fields see r, from 0.' }),
  ),
  as: Type.Optional(Type.String({ ...Name, description: 'Another name for r, which an inner repeat does not hide.' })),
  setup: Type.Optional(
    Type.Boolean({ description: 'Run it once before the others, untimed. It may write only scratch.' }),
  ),
};

/** A dispatch that is no group. */
export const LaunchSpec = Closed(launchFields);

function orGroupOf(member: TSchema): TSchema {
  const description = 'Makes this a group. Its repeat, setup, bind and values apply to all of these.';
  const dispatches = Type.Array(member, { minItems: 1, ...bounded('maxItems', 'dispatches'), description });
  return Closed({ ...launchFields, dispatches: Type.Optional(dispatches) });
}

export interface DispatchSpec extends Static<typeof LaunchSpec> {
  dispatches?: DispatchSpec[];
}

/** Groups nest two deep, which with a dispatch's own repeat gives three loops. */
export const DispatchSpec = Type.Unsafe<DispatchSpec>(orGroupOf(orGroupOf(LaunchSpec)));
