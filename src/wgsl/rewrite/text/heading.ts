import { at } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { tokenize } from '../../syntax/tokens.js';
import { attributeOf } from '../../syntax/tree.js';
import type { GridChange, History, Kernel } from '../kernel.js';

/** The comment that says what was done, and how to dispatch the result. `changed` is its grid, if that differs. */
export function headingOf(original: Kernel, { notes, grid }: History, changed: GridChange | undefined): string {
  const lines = [
    `wgtune rewrote ${original.name}: ${notes.join('; ')}.`,
    ...(changed ? gridAdvice(changed) : ['Dispatch it as before.']),
    ...(grid ? overrideAdvice(original, grid) : []),
  ];
  return lines.map((line) => `// ${line}\n`).join('');
}

function gridAdvice(grid: GridChange): string[] {
  const counts = AXES.map((letter, axis) => {
    const [size, tile] = [at(grid.size, axis), at(grid.tile, axis)];
    if (size % tile === 0) return size === tile ? letter : `${letter} * ${size / tile}`;
    return `ceil(${tile % size === 0 ? `${letter} / ${tile / size}` : `${letter} * ${size} / ${tile}`})`;
  });
  const settings = grid.overrides.flatMap((name, axis) => (name ? `${name} to ${AXES[axis]}` : []));
  return [
    `In place of (x, y, z) workgroups, dispatch (${counts.join(', ')}).`,
    ...(settings.length > 0 ? [`For another grid than the tuned one, also set ${settings.join(' and ')}.`] : []),
  ];
}

/** The original's workgroup size is now written as numbers, so an override that gave it can no longer change it. */
function overrideAdvice({ analysis, entryPoint }: Kernel, { size }: GridChange): string[] {
  const sides = attributeOf(entryPoint, 'workgroup_size')?.arguments ?? [];
  return sides.flatMap((side, axis) =>
    analysis.stageOf(side) === 'override'
      ? `It needs ${tokenize(analysis.textOf(side))
          .map(({ text }) => text)
          .join(' ')} to stay ${size[axis]}.`
      : [],
  );
}
