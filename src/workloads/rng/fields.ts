import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { Choice, Closed } from '../../spec/schema.js';
import { DISTRIBUTIONS, GENERATOR_NAMES, TYPES } from './catalogue.js';
import { DEFAULT_SEED } from './generators/generator.js';

const MAX_LIST = 64;

const GeneratorField = Choice(GENERATOR_NAMES);
const TypeField = Choice(TYPES);
const DistributionField = Choice(DISTRIBUTIONS);
const Threads = Type.Integer({ minimum: 1, maximum: 1024 });
const Blocks = Type.Integer({ minimum: 1, maximum: 65_535 });
const MAX_LAMBDA = 1e9;
const Lambda = Type.Number({ exclusiveMinimum: 0, maximum: MAX_LAMBDA });
const Bytes = Type.Integer({ minimum: 1, maximum: 2 ** 32, description: 'Of each case. Default 512 MiB.' });
const Offset = Type.Integer({
  minimum: 0,
  maximum: Number.MAX_SAFE_INTEGER,
  description: 'Outputs to skip. mtgp32 and mt19937 have none.',
});

function List<T extends TSchema>(item: T, description: string) {
  return Type.Optional(Type.Array(item, { minItems: 1, maxItems: MAX_LIST, description }));
}

export const RngFields = Closed({
  generators: List(GeneratorField, 'Default: all. Each is a part.'),
  types: List(TypeField, 'Default: all. Only the 64-bit Threefry generators have u64.'),
  distributions: List(DistributionField, 'Default: all. poisson is for u32; normal and log-normal are for floats.'),
  lambdas: List(Lambda, 'One Poisson case each. Default 10.'),
  threads: List(Threads, 'Threads in a workgroup. Default: powers of two from 64 to 1024.'),
  blocks: List(Blocks, 'Workgroups. Default: powers of two from 64 to 2048.'),
  minGridSize: Type.Optional(Type.Integer({ minimum: 0, description: 'The least threads * blocks. Default 32768.' })),
  bytes: Type.Optional(Bytes),
  seed: Type.Optional(
    Type.Union(
      [
        Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER }),
        Type.String({ pattern: '^(0[xX][0-9a-fA-F]{1,16}|[0-9]{1,20})$' }),
      ],
      { description: 'Up to 64 bits: a number, or text such as "0x0123456789abcdef". Default: rocRAND\'s.' },
    ),
  ),
  offset: Type.Optional(Offset),
  saveStates: Type.Optional(
    Type.Boolean({ description: "Write the streams' last states to nextStates, in the timed run." }),
  ),
  host: Type.Optional(Type.Boolean({ description: "Also time the host's generator." })),
});
export type RngFields = Static<typeof RngFields>;

// What the host functions take.
const SeedText = Type.String({ pattern: `^(0x[0-9a-f]{1,16}|${DEFAULT_SEED})$` });
export const SeedArguments = Closed({ generator: GeneratorField, seed: SeedText });
export type SeedArguments = Static<typeof SeedArguments>;

const LambdaOrZero = Type.Number({ minimum: 0, maximum: MAX_LAMBDA });
export const PoissonArguments = Closed({ lambda: LambdaOrZero });
export type PoissonArguments = Static<typeof PoissonArguments>;

export const Output = Closed({
  ...SeedArguments.properties,
  type: TypeField,
  distribution: DistributionField,
  lambda: LambdaOrZero,
  bytes: Bytes,
  offset: Offset,
  threads: Threads,
  blocks: Blocks,
});
export type Output = Static<typeof Output>;
