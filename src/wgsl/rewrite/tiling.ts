import { at, onceEach, range } from '../../util/collections.js';
import type { Edit } from '../edited-text.js';
import { AXES, cooperationIn, GLOBAL_ID, mentionedInputs, workgroupSizeOf } from '../flow/workgroup-use.js';
import type { Parameter } from '../syntax/tree.js';
import type { GridChange, Kernel } from './kernel.js';
import { waitingIn } from './merge/independence.js';
import { asPlainFunction } from './text/copy-functions.js';
import { hidingObstacle } from './text/hidden-names.js';
import { braced, inserting, opening, replacing } from './text/render.js';

/** Along each axis. */
export interface Tiling {
  /** The new workgroup's size. */
  size: number[];
  /** How many of the original's invocations each thread does. */
  merged: number[];
  /** Whether a thread's invocations lie a workgroup's width apart, and not side by side. */
  isStrided: boolean[];
}

/** The original's entry point as a plain function, which does any one invocation from its global id. */
export interface Invocation {
  kernel: Kernel;
  name: string;
  /** What a call gives after the id, with its comma. */
  moreArguments: string;
}

/** Those that the new entry point calls. */
const BUILTIN_FUNCTIONS = ['all', 'any', 'max', 'min', 'select'];

export function vector(components: readonly (number | string)[]): string {
  return `vec3u(${components.join(', ')})`;
}

export function product(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total * each, 1);
}

export function sizeOf(kernel: Kernel): number[] {
  return workgroupSizeOf(kernel.analysis, kernel.entryPoint) as number[];
}

/** The axes along which some dispatch has more than one invocation. */
export function axesInUse(kernel: Kernel): number[] {
  const size = sizeOf(kernel);
  const isUsed = (axis: number): boolean =>
    at(size, axis) > 1 || kernel.usage.grids.some((grid) => (grid.length === 0 ? axis === 0 : (grid[axis] ?? 1) !== 1));
  return range(AXES.length).filter(isUsed);
}

/** Why its invocations cannot be grouped in another way. */
export function tilingObstacle(kernel: Kernel): string | undefined {
  if (!workgroupSizeOf(kernel.analysis, kernel.entryPoint)) return 'has a workgroup size that wgtune cannot work out';
  const unknown = mentionedInputs(kernel.flow).find(({ builtin }) => !derive(builtin, 'id', [1, 1, 1], 'workgroups'));
  return (
    cooperationIn(kernel.flow) ??
    (unknown && `uses the built-in value "${unknown.builtin}"`) ??
    waitingIn(kernel) ??
    hidingObstacle(kernel, BUILTIN_FUNCTIONS) ??
    (axesInUse(kernel).length === 0 ? 'runs as one invocation' : undefined)
  );
}

/** A built-in value as the original would have seen it. */
function derive(builtin: string, id: string, size: number[], workgroups: string): string | undefined {
  const [x = 1, y = 1, z = 1] = size;
  if (builtin === GLOBAL_ID) return id;
  if (builtin === 'num_workgroups') return workgroups;
  if (builtin === 'workgroup_id') return `${id} / ${vector(size)}`;
  if (builtin === 'local_invocation_id') return `${id} % ${vector(size)}`;
  if (builtin !== 'local_invocation_index') return undefined;
  const terms = [`${id}.x % ${x}u`, y > 1 && `${id}.y % ${y}u * ${x}u`, z > 1 && `${id}.z % ${z}u * ${x * y}u`];
  return terms.filter(Boolean).join(' + ');
}

/** Makes a plain function of the entry point, and leaves in its place one that only calls it. */
export const detach = onceEach((kernel: Kernel): Invocation => {
  const { entryPoint, analysis } = kernel;
  const inputs = mentionedInputs(kernel.flow);
  const mentioned = new Set(inputs.map(({ parameter }) => parameter));
  const ownParameter = (wanted: string): Parameter | undefined =>
    inputs.find(({ builtin, member }) => builtin === wanted && !member)?.parameter;
  const [ownId, ownCount] = [ownParameter(GLOBAL_ID), ownParameter('num_workgroups')];
  const fresh = kernel.namer();
  const id = ownId?.name.text ?? fresh('global_id');
  const workgroups = ownCount?.name.text ?? fresh('workgroups');
  const lets = entryPoint.parameters
    .filter((parameter) => mentioned.has(parameter) && parameter !== ownId && parameter !== ownCount)
    .map((parameter) => {
      const own = inputs.filter((input) => input.parameter === parameter);
      const values = own.map(({ builtin }) => derive(builtin, id, sizeOf(kernel), workgroups)).join(', ');
      return `let ${parameter.name.text} = ${own[0]?.member ? `${analysis.textOf(parameter.type)}(${values})` : values};`;
    });
  const needsCount = inputs.some(({ builtin }) => builtin === 'num_workgroups');
  const name = fresh(`${kernel.name}_invocation`);
  const standIn = `fn ${kernel.name}() { ${name}(vec3u()${needsCount ? ', vec3u()' : ''}); }`;
  const edits = [
    ...asPlainFunction(kernel, [`${id}: vec3u`, ...(needsCount ? [`${workgroups}: vec3u`] : [])]),
    replacing(entryPoint.name, name),
    opening(entryPoint.body, lets),
    inserting(entryPoint.end, `\n\n${standIn}`),
  ];
  return { kernel: kernel.with(edits), name, moreArguments: needsCount ? `, extent / ${vector(sizeOf(kernel))}` : '' };
});

/**
 * Writes the entry point for a tiling. `body` sees `first`, the id of the thread's first invocation, and `extent`, the
 * number of invocations that the original had along each axis. No invocation beyond those is ever run.
 */
export function withEntryPoint(
  original: Kernel,
  { kernel }: Invocation,
  tiling: Tiling,
  body: string[],
  helpers: string[] = [],
): Kernel {
  const size = sizeOf(original);
  const tile = tiling.size.map((side, axis) => side * at(tiling.merged, axis));
  const { keepsGrid, grids } = kernel.usage;
  const fresh = kernel.namer();
  const overrides = AXES.map((letter, axis) =>
    keepsGrid || at(size, axis) % at(tile, axis) === 0 ? undefined : fresh(`original_workgroups_${letter}`),
  );
  const spacing = tiling.merged.map((count, axis) => (tiling.isStrided[axis] ? 1 : count));
  const parameters = [
    '@builtin(workgroup_id) workgroup_id: vec3u',
    '@builtin(local_invocation_id) local_id: vec3u',
    '@builtin(num_workgroups) workgroups: vec3u',
  ];
  const statements = [
    ...extentLines({ size, tile, overrides }, keepsGrid),
    `let first = workgroup_id * ${vector(tile)} + local_id${product(spacing) > 1 ? ` * ${vector(spacing)}` : ''};`,
    'if (any(first >= extent)) { return; }',
    ...body,
  ];
  const declarations = overrides.flatMap((name, axis) =>
    name ? `override ${name}: u32 = ${grids[0]?.[axis] ?? 1};` : [],
  );
  const entryPoint = `@compute ${sizeAttribute(tiling.size)}\nfn ${kernel.name}(\n${parameters.join(',\n')},\n) ${braced(statements)}`;
  const edit: Edit = replacing(
    kernel.entryPoint,
    [...helpers, declarations.join('\n'), entryPoint].filter(Boolean).join('\n\n'),
  );
  return kernel.with([edit], { untiled: { kernel: original, size: tiling.size }, grid: { size, tile, overrides } });
}

function sizeAttribute(size: number[]): string {
  const count = size.findLastIndex((side) => side > 1) + 1;
  return `@workgroup_size(${size.slice(0, count || 1).join(', ')})`;
}

function extentLines({ size, tile, overrides }: GridChange, keepsGrid: boolean): string[] {
  if (keepsGrid) return [`let extent = workgroups * ${vector(size)};`];
  if (!overrides.some(Boolean)) return [`let extent = workgroups * ${vector(tile)};`];
  const stated = overrides.map((name, axis) => (name ? `${name} * ${size[axis]}` : `covered.${AXES[axis]}`));
  return [
    `let covered = workgroups * ${vector(tile)};`,
    `let stated = ${vector(stated)};`,
    '// A count that was stated for another grid is ignored.',
    `let extent = select(covered, stated, covered - stated < ${vector(tile)});`,
  ];
}
