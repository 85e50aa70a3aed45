import { type Static, Type } from '@sinclair/typebox';
import { onceEach } from '../../util/collections.js';
import { LIMITS } from '../limits.js';
import { bounded, Closed, Config, Dictionary, Name, Value } from '../schema.js';
import { ExpressionSpec } from './buffer-spec.js';
import { DispatchSpec } from './dispatch-spec.js';
import { SourceName, Text } from './source-spec.js';

export { Text };

export const ParameterRange = Closed(
  {
    from: Type.Number(),
    to: Type.Number(),
    step: Type.Optional(Type.Number({ exclusiveMinimum: 0, description: 'Default 1.' })),
    factor: Type.Optional(Type.Number({ exclusiveMinimum: 1 })),
  },
  { description: 'Values from one end to the other, both included, by a step or by a factor.' },
);
export type ParameterRange = Static<typeof ParameterRange>;

const kernelFields = {
  source: Type.Optional(Text),
  sourceName: Type.Optional(SourceName),
  prelude: Type.Optional(
    Type.Union(Text.anyOf, { description: "WGSL that is put before the source, and before each dispatch's own." }),
  ),
  preludeName: Type.Optional(Type.String({ ...SourceName, description: "The prelude's path, for diagnostics." })),
  derived: Type.Optional(Dictionary(ExpressionSpec, { maxProperties: LIMITS.names })),
  dispatches: Type.Array(DispatchSpec, {
    minItems: 1,
    ...bounded('maxItems', 'dispatches'),
    description: 'In order; together they are the timed unit.',
  }),
};

/** An engine without a name or parameters. */
export const KernelSpec = Closed(kernelFields);
export type KernelSpec = Static<typeof KernelSpec>;

export const VariantSpec = Closed({
  config: Dictionary(Value, bounded('maxProperties', 'parameters')),
  source: Text,
  sourceName: kernelFields.sourceName,
  dispatches: Type.Optional(kernelFields.dispatches),
});

const Extents = Type.Array(ExpressionSpec, { minItems: 1, maxItems: 3 });

export const WorkgroupSizeSpec = Type.Union([Extents, Dictionary(Extents, { maxProperties: LIMITS.names })], {
  description: "Replaces the arguments of the source's @workgroup_size: in every entry point, or in those named.",
});
export type WorkgroupSizeSpec = Static<typeof WorkgroupSizeSpec>;

export const RewriteSpec = Type.Union([Type.Boolean(), Type.Literal('drop-in')], {
  description: 'Also search rewritten forms of the source. With "drop-in", only those that keep its grid.',
});
export type RewriteMode = Exclude<Static<typeof RewriteSpec>, false>;

export const EngineSpec = Closed({
  name: Name,
  ...kernelFields,
  dispatches: Type.Optional(kernelFields.dispatches),
  variants: Type.Optional(
    Type.Array(VariantSpec, {
      minItems: 1,
      maxItems: LIMITS.variants,
      description: 'In place of source: one source for each config.',
    }),
  ),
  parameters: Type.Optional(
    Dictionary(
      Type.Union([Type.Array(Value, { minItems: 1, ...bounded('maxItems', 'parameterValues') }), ParameterRange]),
      bounded('maxProperties', 'parameters'),
    ),
  ),
  workgroupSize: Type.Optional(WorkgroupSizeSpec),
  restrictions: Type.Optional(Type.Array(ExpressionSpec, { maxItems: LIMITS.restrictions })),
  default: Type.Optional(Config),
  rewrite: Type.Optional(RewriteSpec),
});
export type EngineSpec = Static<typeof EngineSpec>;

/** Every case of a job asks for the same lines. */
const joined = onceEach((lines: string[]) => lines.join('\n'));

export function wholeText(text: Text): string {
  return (Array.isArray(text) ? joined(text) : text).replace(/^\uFEFF/, '');
}

/** Whether a parameter is one of the rewriter's. Only an engine with `rewrite` has those. */
export function isRewriteParameter(name: string): boolean {
  return name.startsWith('rw_');
}
