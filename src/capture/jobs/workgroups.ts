import type { EngineSpec } from '../../spec/job/engine-spec.js';
import { at } from '../../util/collections.js';
import {
  AXES,
  builtinsNeeded,
  cooperationIn,
  GLOBAL_ID,
  hasGuard,
  workgroupSizeOf,
} from '../../wgsl/flow/workgroup-use.js';
import type { Shader } from './shader.js';

/** By the number of axes that a grid has. */
const SIDES = [
  [32, 64, 128, 256, 512, 1024],
  [1, 2, 4, 8, 16, 32, 64],
  [1, 2, 4, 8, 16, 32],
];
/** Fewer invocations than a subgroup leave part of the GPU idle. */
const LEAST_INVOCATIONS = 32;

/** How a job launches a captured dispatch. */
export interface Workgroups {
  problem: Record<string, number>;
  engine: Pick<EngineSpec, 'parameters' | 'workgroupSize' | 'restrictions' | 'default'>;
  counts: (string | number)[];
  /** Why the shape is not tuned, as the end of a sentence that starts with "it". */
  reliance?: string;
}

/** Makes the workgroup's shape a parameter, unless the kernel relies on it. */
export function workgroupsFor(shader: Shader, grid: number[], limits: Record<string, number>): Workgroups {
  const size = workgroupSizeOf(shader.flow.analysis, shader.entryPoint);
  if (!size) return withFixedShape(shader, grid, 'has a size that wgtune cannot work out');
  const extents = size.map((side, axis) => side * at(grid, axis));
  const reliance = relianceOn(shader, extents);
  if (reliance) return withFixedShape(shader, grid, reliance);

  const axes = AXES.map((letter, axis) => {
    const suffix = letter.toUpperCase();
    const [extent, side] = [at(extents, axis), at(size, axis)];
    const most = limits[`maxComputeWorkgroupSize${suffix}`] ?? side;
    return {
      extent,
      side,
      most,
      threads: shader.unusedName(`THREADS_${suffix}`),
      name: shader.unusedName(`WG_${suffix}`),
    };
  }).slice(0, extents.findLastIndex((extent) => extent > 1) + 1);
  const tuned = axes.filter(({ extent }) => extent > 1);
  const mostInvocations = limits.maxComputeInvocationsPerWorkgroup ?? Number.POSITIVE_INFINITY;
  const isGuarded = hasGuard(shader.flow);
  const sidesOf = ({ extent, side, most }: (typeof axes)[number]): number[] => {
    const fits = (each: number): boolean =>
      each <= Math.min(most, mostInvocations) &&
      Math.ceil(extent / each) <= (limits.maxComputeWorkgroupsPerDimension ?? extent) &&
      // Without a guard, an invocation past the application's last would go out of bounds.
      (isGuarded ? each < 2 * extent : extent % each === 0);
    return [...new Set([...at(SIDES, tuned.length - 1).filter(fits), side])].sort((left, right) => left - right);
  };
  const least = Math.min(LEAST_INVOCATIONS, at(size, 0) * at(size, 1) * at(size, 2));
  const product = tuned.map(({ name }) => name).join(' * ');
  return {
    problem: Object.fromEntries(tuned.map(({ threads, extent }) => [threads, extent])),
    engine: {
      parameters: Object.fromEntries(tuned.map((axis) => [axis.name, sidesOf(axis)])),
      workgroupSize: axes.map(({ extent, name }) => (extent > 1 ? name : 1)),
      ...(tuned.length > 1 && { restrictions: [`${least} <= ${product} <= limits.maxComputeInvocationsPerWorkgroup`] }),
      default: Object.fromEntries(tuned.map(({ name, side }) => [name, side])),
    },
    counts: axes.map(({ extent, threads, name }) => (extent > 1 ? `ceil(${threads} / ${name})` : 1)),
  };
}

function relianceOn({ flow }: Shader, extents: number[]): string | undefined {
  if (extents.every((extent) => extent === 1)) return 'runs as one invocation';
  const flatAxes = AXES.filter((_, axis) => extents[axis] === 1);
  const needed = builtinsNeeded(flow, flatAxes);
  const other = [...needed].find((builtin) => builtin !== GLOBAL_ID);
  const idFault = needed.has(GLOBAL_ID) ? undefined : 'does the same in every invocation';
  return cooperationIn(flow) ?? (other ? `uses ${other}` : idFault);
}

function withFixedShape(shader: Shader, grid: number[], reliance: string): Workgroups {
  const counts = grid.slice(
    0,
    Math.max(
      0,
      grid.findLastIndex((count) => count !== 1),
    ) + 1,
  );
  const names = counts.map((_, axis) => shader.unusedName(`WORKGROUPS_${at(AXES, axis).toUpperCase()}`));
  const problem = Object.fromEntries(names.map((name, axis) => [name, at(counts, axis)]));
  return { problem, engine: { default: {} }, counts: names, reliance };
}
