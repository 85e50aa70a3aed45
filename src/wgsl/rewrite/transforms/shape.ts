import type { Config } from '../../../spec/schema.js';
import { at } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { sizeOf } from '../detach.js';
import type { Kernel } from '../kernel.js';
import { axesInUse, invocationOf, product, tilingObstacle, withEntryPoint } from '../tiling.js';
import type { Transform } from '../transform.js';

/** By the number of axes in use. */
const SIDES = [
  [32, 64, 128, 256],
  [1, 2, 4, 8, 16, 32, 64],
  [1, 2, 4, 8, 16, 32],
];
/** From a subgroup, to the most that every device allows. */
const INVOCATIONS = { least: 32, most: 256 };

/** Gives the workgroup another shape. The kernel still sees the ids that it would have had. */
export const shape: Transform = {
  action: "change the workgroup's shape",
  obstacle: tilingObstacle,
  choices(kernel) {
    const [size, axes] = [sizeOf(kernel), axesInUse(kernel)];
    const sidesAlong = (axis: number): number[] =>
      [...new Set([...at(SIDES, axes.length - 1), at(size, axis)])]
        .filter((side) => side <= 64 || axis < 2 || side === size[axis])
        .sort((left, right) => left - right);
    const invocations = axes.map((axis) => `{${nameOf(axis)}}`).join(' * ');
    const [least, most] = [Math.min(INVOCATIONS.least, product(size)), Math.max(INVOCATIONS.most, product(size))];
    // Where the grid stays, the workgroups that it has must be enough.
    const covering = kernel.usage.keepsGrid
      ? axes.map((axis) => `{${nameOf(axis)}} * {merge_${AXES[axis]}=1} >= ${size[axis]}`)
      : [];
    return {
      parameters: Object.fromEntries(axes.map((axis) => [nameOf(axis), sidesAlong(axis)])),
      unchanged: Object.fromEntries(axes.map((axis) => [nameOf(axis), at(size, axis)])),
      restrictions: [...(axes.length > 1 ? [`${least} <= ${invocations} <= ${most}`] : []), ...covering],
    };
  },
  isChosen: (config, original) =>
    AXES.some((_, axis) => nameOf(axis) in config) && String(chosenSize(config, original)) !== String(sizeOf(original)),
  apply(kernel, config) {
    const size = chosenSize(config, kernel);
    const invocation = invocationOf(kernel);
    const tiling = { size, merged: [1, 1, 1] };
    const rewritten = withEntryPoint(kernel, invocation, tiling, [
      `${invocation.name}(first${invocation.moreArguments});`,
    ]);
    return rewritten.noting(
      `workgroups of ${axesInUse(kernel)
        .map((axis) => size[axis])
        .join(' x ')}`,
    );
  },
};

function nameOf(axis: number): string {
  return `size_${AXES[axis]}`;
}

function chosenSize(config: Config, kernel: Kernel): number[] {
  return AXES.map((_, axis) => Number(config[nameOf(axis)] ?? sizeOf(kernel)[axis]));
}
