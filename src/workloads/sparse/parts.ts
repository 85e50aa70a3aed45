import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { EngineSpec } from '../../spec/job/engine-spec.js';
import { type Expansion, shaderText } from '../workload.js';
import type { Triangle } from './levels.js';
import type { ArrayName, Prepared } from './prepare.js';
import type { Kind } from './reference.js';

type Part = NonNullable<Expansion['parts']>[number];
export type Stored = Record<ArrayName, { type: 'u32' | 'f32'; length: number; blob: string }>;

const LEVEL_ROWS = 'levelStart[r + 1] - levelStart[r]';

/** One invocation for each row, folded into y where x cannot hold them all. */
function workgroupsFor(rows: string): string[] {
  const groups = `ceil((${rows}) / WG)`;
  const layers = `ceil(${groups} / limits.maxComputeWorkgroupsPerDimension)`;
  return [`ceil(${groups} / ${layers})`, layers];
}

function engine(kind: Kind, files: string[], dispatch: NonNullable<EngineSpec['dispatches']>[number]): EngineSpec {
  return {
    name: kind,
    source: ['rows', ...files].map((file) => shaderText(`${file}.wgsl`, import.meta.url)).join('\n'),
    parameters: { WG: { from: 64, to: 1024, step: 64 } },
    dispatches: [dispatch],
  };
}

export function stages(kind: Kind, { levelStart, verify }: Prepared, stored: Stored): Part[] {
  const input = (name: ArrayName): BufferSpec => {
    const { blob, ...shape } = stored[name];
    return { ...shape, fill: { blob } };
  };
  const output = (name: ArrayName): BufferSpec => {
    const { blob, ...shape } = stored[name];
    return { ...shape, expect: { blob } };
  };
  const byLevel = (triangle: Triangle, files: string[], buffers: Part['buffers']): Omit<Part, 'name'> => ({
    tables: { levelStart: levelStart[triangle] },
    buffers: {
      level: { value: { first: 'levelStart[r]', count: LEVEL_ROWS } },
      rows: input(`${triangle}Rows`),
      columns: input('columns'),
      ...buffers,
    },
    engines: [engine(kind, files, { repeat: levelStart[triangle].length - 1, workgroups: workgroupsFor(LEVEL_ROWS) })],
  });
  const solve = (triangle: Triangle, rhs: ArrayName): Part => ({
    name: `${triangle}-solve`,
    problem: { LOWER: triangle === 'lower' },
    ...byLevel(triangle, ['solve'], {
      ...(kind === 'dilu' ? { values: input('values'), inverses: input('factors') } : { values: input('factors') }),
      rhs: input(rhs),
      solution: output(`${triangle}Solution`),
    }),
    verify: verify[triangle],
  });
  const factorised: Part['buffers'] =
    kind === 'dilu'
      ? { values: input('values'), inverses: output('factors') }
      : { values: { ...input('values'), ...output('factors') } };
  return [
    {
      name: 'reorder',
      buffers: {
        // No row waits for another, so they are all one level.
        level: { value: { first: 0, count: 'ROWS' } },
        rows: input('lowerRows'),
        naturalStart: input('naturalStart'),
        natural: input('natural'),
        values: output('values'),
      },
      engines: [engine(kind, ['reorder'], { workgroups: workgroupsFor('ROWS') })],
      verify: { atol: 0, rtol: 0 },
    },
    {
      name: 'factorise',
      ...byLevel('lower', ['elimination', kind], { slots: input('slots'), ...factorised }),
      verify: verify.factors,
    },
    solve('lower', 'rhs'),
    solve('upper', 'lowerSolution'),
  ];
}
