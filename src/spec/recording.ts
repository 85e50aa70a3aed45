// The files that `wgtune replay` reads.
import { Type } from '@sinclair/typebox';

const AnyValue = Type.Union([Type.Number(), Type.String(), Type.Boolean()]);

/** Each row is a value for each parameter, then a time in ms, or null for a failure. */
export const MeasuredSpace = Type.Object({
  kernel: Type.Optional(Type.String()),
  parameters: Type.Record(Type.String(), Type.Array(AnyValue)),
  rows: Type.Array(Type.Array(Type.Unknown())),
});

export const TrialList = Type.Object({
  items: Type.Array(
    Type.Object({
      engine: Type.String(),
      config: Type.Record(Type.String(), AnyValue),
      timeMs: Type.Optional(Type.Number({ minimum: 0 })),
      case: Type.Optional(Type.Unknown()),
      part: Type.Optional(Type.Unknown()),
    }),
  ),
});
