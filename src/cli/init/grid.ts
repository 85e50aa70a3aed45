import { own } from '../../util/collections.js';
import { grouped } from './expressions.js';
import type { Launch } from './launch.js';
import { isPerThread } from './names.js';
import type { Sizes } from './sizes.js';
import type { Space } from './space.js';

export function workgroupsFor({ size, axes }: Launch, sizes: Sizes, space: Space): (string | number)[] {
  if (axes.length === 0) return [1];
  const isFlat = axes.length === 1;
  const perThread = isFlat ? Object.keys(space.parameters).filter(isPerThread) : [];
  // The job does not name a constant that it leaves alone.
  const withValues = (tile: string): string => tile.replace(/\w+/g, (name) => `${own(space.spare, name)?.[0] ?? name}`);
  return axes.map(({ bound, tile, isPerWorkgroup }, axis) => {
    const named = bound && sizes.nameOf(bound);
    const hasRows = sizes.elements.includes('*');
    const countsRows = hasRows && (isPerWorkgroup || /rows/i.test(tile ?? ''));
    const extent = named || (isFlat ? (countsRows ? sizes.rows : sizes.elements) : (sizes.along(axis) as string));
    if (isPerWorkgroup && hasRows) return extent;
    const share = tile ? withValues(tile) : [size[axis] as string, ...perThread].map(grouped).join(' * ');
    return share === '1' ? extent : `ceil(${extent} / ${grouped(share)})`;
  });
}

/** What to check where the shader shows neither what a workgroup covers nor where their ids end. */
export function doubtAbout({ entry, axes }: Launch, sizes: Sizes): string | undefined {
  const isShown = axes.every(({ bound, isPerWorkgroup }) => !isPerWorkgroup || (bound && sizes.nameOf(bound)));
  if (isShown) return undefined;
  return `${entry.declaration.name.text} does not show how many workgroups it needs. Give it the count that your host code does.`;
}
