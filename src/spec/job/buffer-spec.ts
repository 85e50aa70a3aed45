import { type Static, Type } from '@sinclair/typebox';
import { LIMITS } from '../limits.js';
import { bounded, Choice, Closed, Dictionary, Name } from '../schema.js';
import { SamplerSpec, TextureDimension, TextureFormat } from './texture-spec.js';

export const ExpressionSpec = Type.Union(
  [Type.Number(), Type.Boolean(), Type.String({ minLength: 1, ...bounded('maxLength', 'expressionCharacters') })],
  { description: 'A number, or an expression such as "ceil(N / WG)".' },
);
export type ExpressionSpec = Static<typeof ExpressionSpec>;

export const ScalarType = Choice(['f32', 'f16', 'i32', 'u32']);
export type ScalarType = Static<typeof ScalarType>;

/** JSON has no NaN or infinity, and many writers drop the sign of a zero, so those travel as text. */
export const Scalar = Type.Union([
  Type.Number(),
  Type.Literal('NaN'),
  Type.Literal('Infinity'),
  Type.Literal('-Infinity'),
  Type.Literal('-0'),
]);
export type Scalar = Static<typeof Scalar>;

export const BlobId = Type.String({ pattern: '^[0-9a-f]{64}$', description: 'The id from POST /v1/blobs.' });

export const HostCall = Closed(
  {
    function: Name,
    arguments: Type.Optional(Dictionary(ExpressionSpec, { maxProperties: LIMITS.names })),
    timed: Type.Optional(
      Type.Boolean({ description: "In an expect: also time the host, for each case's hostGbPerSecond." }),
    ),
  },
  { description: "One of wgtune's own functions, which fills a buffer or checks an output on the host." },
);
export type HostCall = Static<typeof HostCall>;

export const Fill = Closed(
  {
    constant: Type.Optional(ExpressionSpec),
    random: Type.Optional(
      Closed(
        {
          min: Type.Optional(Type.Number({ description: 'Default 0.' })),
          max: Type.Optional(Type.Number({ description: 'Default 1 for floats, 100 for integers (which reach it).' })),
          seed: Type.Optional(Type.Integer({ minimum: 0, description: "Default: derived from the buffer's name." })),
        },
        { description: 'Uniform values.' },
      ),
    ),
    expression: Type.Optional(ExpressionSpec),
    values: Type.Optional(Type.Array(Scalar)),
    base64: Type.Optional(Type.String({ description: 'Little-endian bytes.' })),
    blob: Type.Optional(BlobId),
    npy: Type.Optional(Type.String({ ...BlobId, description: 'The id of a NumPy .npy file, from POST /v1/blobs.' })),
    host: Type.Optional(HostCall),
  },
  { minProperties: 1, maxProperties: 1, description: 'The contents of a buffer, in exactly one form.' },
);
export type Fill = Static<typeof Fill>;

export const TextureSpec = Closed(
  {
    format: TextureFormat,
    size: Type.Array(ExpressionSpec, { minItems: 1, maxItems: 3, description: 'Width, height, and depth or layers.' }),
    dimension: Type.Optional(TextureDimension),
    mipLevels: Type.Optional(
      Type.Union(ExpressionSpec.anyOf, { description: 'Default 1. The data has the largest level first.' }),
    ),
  },
  { description: "In place of type and length. Its elements are its texels' channels, row by row." },
);
export type TextureSpec = Static<typeof TextureSpec>;

export const BufferSpec = Closed({
  type: Type.Optional(ScalarType),
  length: Type.Optional(ExpressionSpec),
  texture: Type.Optional(TextureSpec),
  sampler: Type.Optional(SamplerSpec),
  fill: Type.Optional(Fill),
  value: Type.Optional(
    Type.Unknown({ description: 'In place of type, length and fill: a struct, vector or scalar of expressions.' }),
  ),
  output: Type.Optional(Type.Boolean({ description: 'The contents after a run are the result, and get checked.' })),
  expect: Type.Optional(Fill),
  atol: Type.Optional(Type.Number({ minimum: 0, description: "For this output, in place of verify's." })),
  rtol: Type.Optional(Type.Number({ minimum: 0, description: "For this output, in place of verify's." })),
  unordered: Type.Optional(
    Type.Boolean({
      description: "The output's elements may come in any order. They are those of the variable's array.",
    }),
  ),
  scratch: Type.Optional(Type.Boolean({ description: 'Working memory, whose length may depend on parameters.' })),
  levels: Type.Optional(
    Type.Union(ExpressionSpec.anyOf, {
      description: 'Makes this many scratch buffers, bound as "name[r]". Their length and fill see level, from 0.',
    }),
  ),
});
export type BufferSpec = Static<typeof BufferSpec>;

export function isOutput(buffer: BufferSpec): boolean {
  return buffer.output === true || buffer.expect !== undefined;
}
