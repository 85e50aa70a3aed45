import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { EngineSpec } from '../../spec/job/engine-spec.js';
import { at } from '../../util/collections.js';
import { type Expansion, shaderText } from '../workload.js';
import { GENERATORS, type GeneratorName, type Grouping, groupingOf, type Variate } from './catalogue.js';
import type { Shape } from './generators/generator.js';
import { KERNELS, type Kernel } from './kernels.js';
import { MAX_TABLE_LAMBDA, POISSON_WORDS } from './poisson.js';
import { SHAPE_RULES } from './shapes.js';

export type Part = NonNullable<Expansion['parts']>[number];

export interface Grid {
  threads: number[];
  blocks: number[];
  minGridSize: number;
}

interface Options {
  host: boolean;
  saveStates: boolean;
}

const COMMON_SHADERS = ['common', 'floats', 'distributions'];

export function allowedShapes(generator: GeneratorName, grid: Grid): Shape[] {
  const { filter } = SHAPE_RULES[generator];
  return grid.threads
    .flatMap((threads) => grid.blocks.map((blocks) => ({ threads, blocks })))
    .filter((shape) => shape.threads * shape.blocks >= grid.minGridSize && (filter?.allows(shape) ?? true));
}

/** An expression that gives each case its side of the grouping. */
function byCase(variates: Variate[], side: keyof Grouping): string {
  const usual = groupingOf(at(variates, 0))[side];
  const exceptions = variates
    .filter((variate) => groupingOf(variate)[side] !== usual)
    .map((each) => `TYPE == '${each.type}' && DISTRIBUTION == '${each.distribution}' ? ${groupingOf(each)[side]} : `);
  return [...new Set(exceptions), usual].join('');
}

/** The shader sees neither `blocks` nor the size, so launch shapes and sizes share pipelines. */
function engineOf(generator: GeneratorName, variates: Variate[], grid: Grid, saveStates: boolean): EngineSpec {
  const { outputWords, raw } = GENERATORS[generator];
  const { shaders, derived, setup } = KERNELS[generator];
  const { usual, filter } = SHAPE_RULES[generator];
  const isUsual = ({ threads, blocks }: Shape): boolean => threads === usual.threads && blocks === usual.blocks;
  return {
    name: generator,
    source: [...COMMON_SHADERS, ...shaders]
      .map((name) => shaderText(`shaders/${name}.wgsl`, import.meta.url))
      .join('\n'),
    parameters: { threads: grid.threads, blocks: grid.blocks },
    derived: {
      IS_WIDE: outputWords === 2,
      IS_MRG: raw !== undefined,
      IS_CHEAP: "DISTRIBUTION == 'uniform' && TYPE != 'f64'",
      HAS_ALIAS_TABLE: `LAMBDA <= ${MAX_TABLE_LAMBDA}`,
      IN_WORDS: byCase(variates, 'inWords'),
      OUT_WORDS: byCase(variates, 'outWords'),
      ...derived,
      STORES: 'ceil(BYTES / (4 * STORE_WORDS))',
      WHOLE_STORES: 'BYTES % (4 * STORE_WORDS) == 0',
      SAVES_STATES: saveStates,
      STREAMS: setup?.streams ?? 0,
    },
    restrictions: [`threads * blocks >= ${grid.minGridSize}`, ...(filter ? [filter.restriction] : [])],
    ...(allowedShapes(generator, grid).some(isUsual) && { default: { ...usual } }),
    dispatches: [...(setup?.dispatches ?? []), { entryPoint: 'generate', workgroups: ['blocks'] }],
  };
}

/** `Launch` in common.wgsl. */
function launchOf({ offset: { streams, outputs } = { streams: '1', outputs: 1 } }: Kernel): BufferSpec {
  const stride = `(${streams} * ${outputs})`;
  const skip = `(OFFSET - OFFSET % ${stride}) / ${stride}`;
  return {
    value: {
      stores: 'STORES',
      streams: 'STREAMS',
      skip: [`${skip} % pow(2, 32)`, `floor(${skip} / pow(2, 32))`],
      turn: `OFFSET % (${streams})`,
      lastMask: 'pow(256, (BYTES - 1) % 4 + 1) - 1',
    },
  };
}

function buffersOf(generator: GeneratorName, { host: timed, saveStates }: Options): Record<string, BufferSpec> {
  const kernel = KERNELS[generator];
  const { setup, ignoresShape } = kernel;
  // mtgp32's seeds are its states, and a counter has none.
  const stateWords = setup
    ? `${setup.stateWords} * STREAMS`
    : generator === 'mtgp32' && GENERATORS[generator].seedWords;
  const scratch = (length: string | number): BufferSpec => ({ type: 'u32', length, scratch: true });
  const seeding = { generator: 'GENERATOR', seed: 'SEED' };
  const variate = { type: 'TYPE', distribution: 'DISTRIBUTION', lambda: 'LAMBDA' };
  // Equal arguments let all shapes share one expected output.
  const shape = ignoresShape ? { threads: 1, blocks: 1 } : { threads: 'threads', blocks: 'blocks' };
  const output = { ...seeding, ...variate, bytes: 'BYTES', offset: 'OFFSET', ...shape };
  const table = (length: number, name: string, values: Record<string, string>): BufferSpec => ({
    type: 'u32',
    length,
    fill: { host: { function: name, arguments: values } },
  });
  return {
    out: {
      type: 'u32',
      length: 'ceil(BYTES / 4)',
      expect: { host: { function: 'rng-output', arguments: output, ...(timed && { timed }) } },
    },
    launch: launchOf(kernel),
    seeds: table(GENERATORS[generator].seedWords, 'rng-seeds', seeding),
    poisson: table(POISSON_WORDS, 'rng-poisson', { lambda: 'LAMBDA' }),
    ...(setup && stateWords && { states: scratch(stateWords) }),
    ...(saveStates && stateWords && { nextStates: scratch(stateWords) }),
    ...(setup?.hasLevels && { level: { value: 'r' } }),
  };
}

export function partOf(generator: GeneratorName, variates: Variate[], grid: Grid, options: Options): Part {
  const { tables } = KERNELS[generator];
  return {
    name: generator,
    problem: { GENERATOR: generator },
    cases: variates.map(({ type, distribution, lambda }) => ({
      TYPE: type,
      DISTRIBUTION: distribution,
      LAMBDA: lambda,
    })),
    ...(tables && { tables }),
    buffers: buffersOf(generator, options),
    engines: [engineOf(generator, variates, grid, options.saveStates)],
  };
}
