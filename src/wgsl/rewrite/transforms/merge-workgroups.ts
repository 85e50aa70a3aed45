import { DEFAULT_LIMITS } from '../../../spec/job/target-spec.js';
import type { Config } from '../../../spec/schema.js';
import { onceEach } from '../../../util/collections.js';
import { AXES, cooperationIn, subgroupUseIn } from '../../flow/workgroup-use.js';
import { usedBy } from '../../reflect/use-graph.js';
import { workgroupBytesOf } from '../../reflect/workgroup-memory.js';
import { detach, type Invocation, sizeOf } from '../detach.js';
import type { Kernel } from '../kernel.js';
import { dependenceIn } from '../merge/independence.js';
import { LANE_COUNTS, MOST_LANES } from '../merge/lanes.js';
import { privateObstacle, withLocalPrivates } from '../merge/private-variables.js';
import { mergedWorkgroup, WORKGROUP_INPUTS } from '../merge/workgroups.js';
import { hidingObstacle } from '../text/hidden-names.js';
import { product, regroupingObstacle, withEntryPoint } from '../tiling.js';
import { type Transform, Unwritable } from '../transform.js';

/**
 * For kernels whose invocations work together: has each workgroup do several of the original's. They pass each barrier
 * together, and share the workgroup memory that would hold the same in them all, such as one operand's tile.
 */
export const mergeWorkgroups: Transform = {
  action: 'merge workgroups',
  obstacle(kernel) {
    if (axesOf(kernel).length === 0) return undefined;
    return (
      subgroupUseIn(kernel.flow) ??
      regroupingObstacle(kernel) ??
      hidingObstacle(kernel, ['workgroupBarrier', 'atomicStore']) ??
      dependenceIn(kernel) ??
      privateObstacle(kernel)
    );
  },
  choices(kernel) {
    const names = axesOf(kernel).map(nameOf);
    return {
      parameters: Object.fromEntries(names.map((name) => [name, LANE_COUNTS])),
      unchanged: Object.fromEntries(names.map((name) => [name, 1])),
      restrictions: names.length > 1 ? [`${names.map((name) => `{${name}}`).join(' * ')} <= ${MOST_LANES}`] : [],
    };
  },
  isChosen: (config) => product(countsOf(config)) > 1,
  apply(kernel, config, original) {
    const [size, merged] = [sizeOf(kernel), countsOf(config)];
    const invocation = mergeableInvocation(kernel);
    const { body, helpers, isFused } = mergedWorkgroup(invocation, size, merged);
    const counts = axesOf(original).map((axis) => merged[axis]);
    const tiling = { size, merged, firstId: 'corner' } as const;
    const written = withEntryPoint(kernel, invocation, tiling, body, helpers);
    const note = `${counts.join(' x ')} workgroups ${isFused ? 'merged into' : 'run one after another in'} each`;
    return withinMemory(written.noting(note), original, product(merged));
  },
};

/** A host that ran the original may not have asked for the workgroup memory that the copies take. */
function withinMemory(merged: Kernel, original: Kernel, copies: number): Kernel {
  const bytesOf = ({ module, entryPoint }: Kernel): number => workgroupBytesOf(module, usedBy(module, entryPoint));
  const before = bytesOf(original);
  const sure = Math.max(DEFAULT_LIMITS.maxComputeWorkgroupStorageSize as number, before);
  const bytes = before * copies > sure ? bytesOf(merged) : 0;
  if (!(bytes > sure)) return merged;
  if (merged.usage.keepsGrid)
    throw new Unwritable(
      `It would need ${bytes} bytes of workgroup memory, and its host is only sure to have ${sure}.`,
    );
  return merged.noting(`it needs a maxComputeWorkgroupStorageSize of ${bytes}`);
}

const mergeableInvocation = onceEach((kernel: Kernel): Invocation => {
  const detached = detach(kernel, WORKGROUP_INPUTS);
  return { ...detached, kernel: withLocalPrivates(detached.kernel, detached.name) };
});

/** Those along which some dispatch has several workgroups. Other kernels have their threads merged instead. */
function axesOf({ flow, usage }: Kernel): number[] {
  const hasSeveral = (axis: number): boolean =>
    usage.grids.some((grid) => (grid.length === 0 ? axis === 0 : (grid[axis] ?? 1) > 1));
  return cooperationIn(flow) ? [...AXES.keys()].filter(hasSeveral) : [];
}

function nameOf(axis: number): string {
  return `groups_${AXES[axis]}`;
}

function countsOf(config: Config): number[] {
  return AXES.map((_, axis) => Number(config[nameOf(axis)] ?? 1));
}
