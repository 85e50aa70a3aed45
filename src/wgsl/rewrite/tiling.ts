import { at, onceEach, range } from '../../util/collections.js';
import type { Edit } from '../edited-text.js';
import { AXES, cooperationIn, GLOBAL_ID, mentionedInputs, workgroupSizeOf } from '../flow/workgroup-use.js';
import { detach, type Invocation, isDerivable, sizeOf, vector } from './detach.js';
import type { GridChange, Kernel } from './kernel.js';
import { waitingIn } from './merge/independence.js';
import { hidingObstacle } from './text/hidden-names.js';
import { braced, replacing } from './text/render.js';

/** Along each axis. */
export interface Tiling {
  /** The new workgroup's size. */
  size: number[];
  /** How many of the original's invocations each thread does. */
  merged: number[];
  /** Whether a thread's invocations lie a workgroup's width apart along x, and not side by side. */
  isStrided?: boolean;
  /** With `corner`, `first` is the same for all of a workgroup's threads, so that barriers may follow a test of it. */
  firstId?: 'corner';
}

/** Those that the new entry point calls. */
const BUILTIN_FUNCTIONS = ['all', 'any', 'max', 'min', 'select'];

export function product(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total * each, 1);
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
  return (
    cooperationIn(kernel.flow) ??
    regroupingObstacle(kernel) ??
    (axesInUse(kernel).length === 0 ? 'runs as one invocation' : undefined)
  );
}

/** Why it cannot have a new entry point that runs the original's invocations. */
export function regroupingObstacle(kernel: Kernel): string | undefined {
  if (!workgroupSizeOf(kernel.analysis, kernel.entryPoint)) return 'has a workgroup size that wgtune cannot work out';
  const unknown = mentionedInputs(kernel.flow).find(({ builtin }) => !isDerivable(builtin));
  return (
    (unknown && `uses the built-in value "${unknown.builtin}"`) ??
    waitingIn(kernel) ??
    hidingObstacle(kernel, BUILTIN_FUNCTIONS)
  );
}

/** The function that does one invocation from its global id. */
export const invocationOf = onceEach((kernel: Kernel): Invocation => detach(kernel, [GLOBAL_ID]));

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
  const spacing = tiling.merged.map((count, axis) => (tiling.isStrided && axis === 0 ? 1 : count));
  const offset = tiling.firstId ? '' : ` + local_id${product(spacing) > 1 ? ` * ${vector(spacing)}` : ''}`;
  const parameters = [
    '@builtin(workgroup_id) workgroup_id: vec3u',
    '@builtin(local_invocation_id) local_id: vec3u',
    '@builtin(num_workgroups) workgroups: vec3u',
  ];
  const statements = [
    ...extentLines({ size, tile, overrides }, keepsGrid),
    `let first = workgroup_id * ${vector(tile)}${offset};`,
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
