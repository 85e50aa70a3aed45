import { type Static, Type } from '@sinclair/typebox';
import { PATCH_FORMAT, PATCH_VERSION } from '../apply/format.js';
import { Choice, Closed, Dictionary } from '../spec/schema.js';

const Whole = Type.Integer({ minimum: 0 });
const Grid = Type.Array(Whole, { minItems: 3, maxItems: 3 });
const Constants = Dictionary(Type.Number(), { description: "As in a pipeline's descriptor: by @id, or else by name." });
const ViewDimension = Choice(['1d', '2d', '2d-array', '3d', 'cube', 'cube-array']);

const LayoutEntry = Closed({
  binding: Whole,
  buffer: Type.Optional(Closed({ type: Choice(['uniform', 'storage', 'read-only-storage']), minBindingSize: Whole })),
  sampler: Type.Optional(Closed({ type: Choice(['filtering', 'comparison']) })),
  texture: Type.Optional(
    Closed({
      sampleType: Choice(['float', 'unfilterable-float', 'depth', 'sint', 'uint']),
      viewDimension: ViewDimension,
    }),
  ),
  storageTexture: Type.Optional(
    Closed({
      access: Choice(['write-only', 'read-only', 'read-write']),
      format: Type.String(),
      viewDimension: ViewDimension,
    }),
  ),
});
export type LayoutEntry = Static<typeof LayoutEntry>;

const AutoLayout = Closed(
  { groups: Type.Array(Type.Array(LayoutEntry)), immediateSize: Whole },
  { description: "What layout: 'auto' derives for the original. Absent where that could not be worked out." },
);
export type AutoLayout = Static<typeof AutoLayout>;

const Gpu = Closed({
  vendor: Type.String(),
  architecture: Type.String(),
  name: Type.String(),
  software: Type.Boolean(),
});
export type Gpu = Static<typeof Gpu>;

const Variant = Closed({
  gpu: Gpu,
  originalWorkgroups: Grid,
  speedup: Type.Number({ exclusiveMinimum: 0 }),
  source: Type.String(),
  overrides: Constants,
  workgroups: Grid,
  requires: Closed({ limits: Dictionary(Type.Number()), features: Type.Array(Type.String()) }),
  checksum: Type.Optional(Type.Integer({ description: 'Of the variant as it was compiled on its GPU.' })),
});
export type Variant = Static<typeof Variant>;

const PatchKernel = Closed({
  name: Type.String(),
  source: Type.String(),
  entryPoint: Type.String(),
  isOnlyEntryPoint: Type.Boolean({ description: 'If true, a pipeline need not name it.' }),
  constants: Constants,
  layout: Type.Optional(AutoLayout),
  variants: Type.Array(Variant),
});
export type PatchKernel = Static<typeof PatchKernel>;

export const Patch = Closed({
  format: Type.Literal(PATCH_FORMAT),
  version: Type.Literal(PATCH_VERSION),
  kernels: Type.Array(PatchKernel),
});
export type Patch = Static<typeof Patch>;
