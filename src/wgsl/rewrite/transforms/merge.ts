import type { Config, Value } from '../../../spec/schema.js';
import { at, onceEach } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { type Invocation, sizeOf } from '../detach.js';
import { isLoop } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { dependenceIn, isRepeatable } from '../merge/independence.js';
import { LANE_COUNTS, MOST_LANES } from '../merge/lanes.js';
import { privateObstacle, withLocalPrivates } from '../merge/private-variables.js';
import { mergedThread } from '../merge/thread.js';
import { axesInUse, invocationOf, product, tilingObstacle, withEntryPoint } from '../tiling.js';
import type { Transform } from '../transform.js';

/** With fewer, a thread at the edge that runs its lanes one by one is not much slower than the rest. */
const LEAST_LANES_FOR_EDGES = 4;

/** Has each thread do several of the original's invocations, with their loops fused so that they share loads. */
export const merge: Transform = {
  action: 'merge threads',
  obstacle: (kernel) => tilingObstacle(kernel) ?? dependenceIn(kernel) ?? privateObstacle(kernel),
  choices(kernel) {
    const names = axesInUse(kernel).map((axis) => `merge_${AXES[axis]}`);
    const lanes = names.map((name) => `{${name}}`).join(' * ');
    const flags = [...(names.includes('merge_x') ? ['strided'] : []), ...(canMergeEdges(kernel) ? ['edges'] : [])];
    const parameters = Object.fromEntries<Value[]>([
      ...names.map((name): [string, Value[]] => [name, LANE_COUNTS]),
      ...flags.map((name): [string, Value[]] => [name, [false, true]]),
    ]);
    const restrictions = [
      names.length > 1 && `${lanes} <= ${MOST_LANES}`,
      flags.includes('strided') && '{merge_x} > 1 || !{strided}',
      flags.includes('edges') && `${lanes} >= ${LEAST_LANES_FOR_EDGES} || !{edges}`,
    ];
    const unchanged = Object.fromEntries(Object.entries(parameters).map(([name, values]) => [name, at(values, 0)]));
    return { parameters, unchanged, restrictions: restrictions.filter((each) => each !== false) };
  },
  isChosen: (config) => product(countsOf(config)) > 1,
  apply(shaped, config, original) {
    const { kernel, size } = shaped.history.untiled ?? { kernel: shaped, size: sizeOf(shaped) };
    const tiling = { size, merged: countsOf(config), isStrided: config.strided === true };
    const invocation = mergeableInvocation(kernel);
    const { body, helpers } = mergedThread(invocation, tiling, config.edges === true && canMergeEdges(original));
    const counts = axesInUse(original).map((axis) => tiling.merged[axis]);
    const note = `${counts.join(' x ')} invocations in each thread${config.strided ? ', strided' : ''}`;
    return withEntryPoint(kernel, invocation, tiling, body, helpers).with([], {
      notes: [...shaped.history.notes, note],
    });
  },
};

const mergeableInvocation = onceEach((kernel: Kernel): Invocation => {
  const detached = invocationOf(kernel);
  return { ...detached, kernel: withLocalPrivates(detached.kernel, detached.name) };
});

function countsOf(config: Config): number[] {
  return AXES.map((letter) => Number(config[`merge_${letter}`] ?? 1));
}

function canMergeEdges(kernel: Kernel): boolean {
  return kernel.finder(isLoop)(kernel.entryPoint.body) && isRepeatable(kernel);
}
