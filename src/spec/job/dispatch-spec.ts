import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';
import { bounded, Closed, Dictionary, Name } from '../schema.js';
import { ExpressionSpec } from './buffer-spec.js';
import { SourceName, Text } from './source-spec.js';

const BufferNames = Type.Array(Name, { minItems: 1, ...bounded('maxItems', 'buffers') });

export const BufferChoiceSpec = Type.Union([Name, BufferNames, Closed({ of: BufferNames, index: ExpressionSpec })], {
  description:
    'A buffer, or one level of it as "sums[r + 1]"; a list, indexed by r modulo its length; or a list with an index of its own.',
});
export type BufferChoiceSpec = Static<typeof BufferChoiceSpec>;

export const RangeSpec = Closed(
  { buffer: BufferChoiceSpec, offset: Type.Optional(ExpressionSpec), size: Type.Optional(ExpressionSpec) },
  { description: 'A range of a buffer, in bytes. By default it starts at 0, and goes to the end.' },
);
export type RangeSpec = Static<typeof RangeSpec>;

export const ViewSpec = Closed(
  {
    texture: BufferChoiceSpec,
    baseMipLevel: Type.Optional(ExpressionSpec),
    mipLevelCount: Type.Optional(ExpressionSpec),
    baseArrayLayer: Type.Optional(ExpressionSpec),
    arrayLayerCount: Type.Optional(ExpressionSpec),
  },
  { description: 'Some levels and layers of a texture. By default, as many as the variable can take.' },
);
export type ViewSpec = Static<typeof ViewSpec>;

const BufferOrRange = Type.Union([...BufferChoiceSpec.anyOf, RangeSpec]);

export const BindSpec = Type.Union([...BufferChoiceSpec.anyOf, RangeSpec, ViewSpec], {
  description: `${BufferChoiceSpec.description} Or a range of a buffer, or a view of a texture.`,
});
export type BindSpec = Static<typeof BindSpec>;

const launchFields = {
  workgroups: Type.Optional(Type.Array(ExpressionSpec, { minItems: 1, maxItems: 3 })),
  indirect: Type.Optional(
    Closed(
      { buffer: BufferChoiceSpec, offset: Type.Optional(ExpressionSpec) },
      { description: 'In place of workgroups: three u32 counts, at an offset in bytes (default 0).' },
    ),
  ),
  entryPoint: Type.Optional(Name),
  source: Type.Optional(Type.Union(Text.anyOf, { description: "A shader of its own, in place of the engine's." })),
  sourceName: Type.Optional(SourceName),
  overrides: Type.Optional(
    Dictionary(ExpressionSpec, {
      maxProperties: LIMITS.names,
      description: 'The name of an override to its value, for this dispatch alone.',
    }),
  ),
  clear: Type.Optional(
    Type.Union([...BufferOrRange.anyOf], { description: 'In place of workgroups: sets a buffer or a range to zeros.' }),
  ),
  copy: Type.Optional(
    Closed(
      { from: BufferOrRange, to: BufferOrRange },
      { description: 'In place of workgroups: copies a buffer or a range to another buffer.' },
    ),
  ),
  bind: Type.Optional(Dictionary(BindSpec, { description: 'Variable name to buffer.' })),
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
  const description =
    'Makes this a group. Its repeat, setup, source, overrides, bind and values apply to all of these.';
  const dispatches = Type.Array(member, { minItems: 1, ...bounded('maxItems', 'dispatches'), description });
  return Closed({ ...launchFields, dispatches: Type.Optional(dispatches) });
}

export interface DispatchSpec extends Static<typeof LaunchSpec> {
  dispatches?: DispatchSpec[];
}

/** Groups nest two deep, which with a dispatch's own repeat gives three loops. */
export const DispatchSpec = Type.Unsafe<DispatchSpec>(orGroupOf(orGroupOf(LaunchSpec)));
