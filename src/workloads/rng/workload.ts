import { invalid } from '../../spec/invalid.js';
import type { Expansion, Workload } from '../workload.js';
import {
  DISTRIBUTIONS,
  ELEMENT_BYTES,
  exists,
  GENERATOR_NAMES,
  type GeneratorName,
  TYPES,
  type Variate,
} from './catalogue.js';
import { Output, PoissonArguments, RngFields, SeedArguments } from './fields.js';
import { DEFAULT_SEED } from './generators/generator.js';
import { allowedShapes, type Grid, partOf } from './part.js';
import { SHAPE_RULES } from './shapes.js';

/** The matrix of rocRAND's tuning benchmark. */
const DEFAULTS = {
  lambdas: [10],
  threads: [64, 128, 256, 512, 1024],
  blocks: [64, 128, 256, 512, 1024, 2048],
  minGridSize: 32_768,
  bytes: 512 * 2 ** 20,
};

const TIMED_RUNS = 3;
/** On a software adapter, and on the host, mt19937's jumps take minutes at the largest shapes. */
const TIMEOUT_SECONDS = 600;

const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

function seedText(seed: RngFields['seed']): string {
  if (seed === undefined) return DEFAULT_SEED;
  if (BigInt(seed) >= 2n ** 64n) throw invalid('/workload/seed', 'A seed has at most 64 bits.');
  return `0x${BigInt(seed).toString(16)}`;
}

function generatorsOf({ generators, offset }: RngFields): GeneratorName[] {
  const isAble = (generator: GeneratorName): boolean => !offset || SHAPE_RULES[generator].hasOffset;
  const unable = generators?.find((generator) => !isAble(generator));
  if (unable) throw invalid('/workload/offset', `${unable} has no offset. Leave out the offset, or that generator.`);
  return distinct(generators ?? GENERATOR_NAMES).filter(isAble);
}

function variatesOf(generator: GeneratorName, fields: RngFields): Variate[] {
  const { types = TYPES, distributions = DISTRIBUTIONS, lambdas = DEFAULTS.lambdas } = fields;
  return distinct(types)
    .flatMap((type) =>
      distinct(distributions).flatMap((distribution) =>
        (distribution === 'poisson' ? distinct(lambdas) : [0]).map((lambda) => ({
          generator,
          type,
          distribution,
          lambda,
        })),
      ),
    )
    .filter(exists);
}

function noShape(generators: GeneratorName[], grid: Grid): Error {
  if (Math.max(...grid.threads) * Math.max(...grid.blocks) < grid.minGridSize) {
    const message = `No shape has threads * blocks of ${grid.minGridSize} or more. Lower minGridSize, or add a larger shape.`;
    return invalid('/workload/minGridSize', message);
  }
  const needs = generators.map((generator) => `${generator} needs ${SHAPE_RULES[generator].filter?.restriction}`);
  return invalid(
    '/workload/threads',
    `No shape of ${grid.minGridSize} threads or more is allowed: ${needs.join('; ')}.`,
  );
}

function expand(fields: RngFields): Expansion {
  const {
    bytes = DEFAULTS.bytes,
    offset = 0,
    host = false,
    saveStates = false,
    minGridSize = DEFAULTS.minGridSize,
  } = fields;
  const threads = distinct(fields.threads ?? DEFAULTS.threads);
  const grid = { threads, blocks: distinct(fields.blocks ?? DEFAULTS.blocks), minGridSize };

  const withCases = generatorsOf(fields).filter((generator) => variatesOf(generator, fields).length > 0);
  if (withCases.length === 0) {
    const rules = 'poisson is for u32, normal and log-normal for floats, and u64 for the 64-bit Threefry generators';
    throw invalid('/workload/types', `No generator has these types in these distributions: ${rules}.`);
  }
  const generators = withCases.filter((generator) => allowedShapes(generator, grid).length > 0);
  if (generators.length === 0) throw noShape(withCases, grid);

  const variates = generators.flatMap((generator) => variatesOf(generator, fields));
  const uneven = variates.find(({ type }) => bytes % ELEMENT_BYTES[type] !== 0)?.type;
  if (uneven) {
    const advice = `Give a multiple of ${ELEMENT_BYTES[uneven]}, or types without it.`;
    throw invalid('/workload/bytes', `${bytes} bytes are not a whole number of ${uneven}. ${advice}`);
  }

  return {
    problem: { BYTES: bytes, SEED: seedText(fields.seed), OFFSET: offset },
    parts: generators.map((generator) => partOf(generator, variatesOf(generator, fields), grid, { host, saveStates })),
    throughput: { bytes: 'BYTES' },
    // The checked run has warmed the kernel up.
    timing: { strategy: 'fixed-average', iterations: TIMED_RUNS, warmupIterations: 0, timeoutSeconds: TIMEOUT_SECONDS },
    search: { strategy: 'exhaustive' },
  };
}

export const rng: Workload<typeof RngFields> = {
  description: "rocRAND's eleven generators in every type and distribution, with one launch shape chosen for each.",
  fields: RngFields,
  expand,
  hostArguments: { 'rng-seeds': SeedArguments, 'rng-poisson': PoissonArguments, 'rng-output': Output },
};
