import { type Static, Type } from '@sinclair/typebox';
import { LaunchSpec } from '../job/dispatch-spec.js';
import { SamplerSpec, TextureFormat, TextureShape } from '../job/texture-spec.js';
import { Choice, Closed, Config, Dictionary } from '../schema.js';
import { Notice } from './job.js';
import { Requirements } from './requirements.js';

export const Binding = Closed({
  variable: Type.String(),
  group: Type.Integer(),
  binding: Type.Integer(),
  type: Choice(['uniform', 'storage', 'read-only-storage', 'texture', 'storage-texture', 'sampler']),
  buffer: Type.String(),
  offset: Type.Optional(Type.Integer({ description: 'With size: the range that is bound, in bytes.' })),
  size: Type.Optional(Type.Integer()),
  format: Type.Optional(TextureFormat),
  viewDimension: Type.Optional(Choice(['1d', '2d', '2d-array', 'cube', 'cube-array', '3d'])),
  baseMipLevel: Type.Optional(
    Type.Integer({ description: 'With the next three: the view. Absent where that is the whole texture.' }),
  ),
  mipLevelCount: Type.Optional(Type.Integer()),
  baseArrayLayer: Type.Optional(Type.Integer()),
  arrayLayerCount: Type.Optional(Type.Integer()),
  sampleType: Type.Optional(Choice(['depth'], { description: 'Set where the variable is a depth texture.' })),
  access: Type.Optional(Choice(['write-only', 'read-only', 'read-write'], { description: 'Of a storage texture.' })),
  sampler: Type.Optional(SamplerSpec),
});
export type Binding = Static<typeof Binding>;

export const Kernel = Closed({
  engine: Type.String(),
  config: Config,
  problem: Config,
  requires: Requirements,
  source: Type.String({ description: "WGSL with every value baked in: the engine's, or else the first dispatch's." }),
  warnings: Type.Optional(
    Type.Array(Notice, { description: 'What the audit found of this config. Absent where it was not audited.' }),
  ),
  dispatches: Type.Array(LaunchSpec),
  bindings: Type.Array(Type.Array(Binding), { description: 'What each dispatch binds.' }),
  immediates: Type.Optional(
    Type.Array(
      Closed({
        dispatch: Type.Integer({ description: 'A position in dispatches.' }),
        variable: Type.String(),
        buffer: Type.String(),
        size: Type.Integer({ description: "The pipeline layout's immediateSize: so many of the buffer's bytes." }),
      }),
      { description: 'What to pass to setImmediates. Absent where no dispatch uses a var<immediate>.' },
    ),
  ),
  buffers: Dictionary(
    Closed({
      bytes: Type.Integer(),
      base64: Type.Optional(Type.String({ description: 'The packed contents of a value.' })),
      texture: Type.Optional(TextureShape),
      sampler: Type.Optional(SamplerSpec),
    }),
  ),
});
export type Kernel = Static<typeof Kernel>;
