import { isDeepStrictEqual } from 'node:util';
import { type DataLayout, scalarArray, scalarsOf } from '../../data/layout.js';
import type { ElementType } from '../../data/scalars.js';

/**
 * The layout of a buffer whose `pieces` each have their own. Of two that overlap the earlier holds, and what none
 * covers is an array of `type`. Undefined where that takes over `mostScalars` kinds of scalar.
 */
export function joinLayouts(
  pieces: DataLayout[],
  type: ElementType,
  bytes: number,
  mostScalars: number,
): DataLayout | undefined {
  const members: DataLayout[] = [];
  const append = (piece: DataLayout): void => {
    const last = members.at(-1);
    if (last && continues(last, piece)) last.size += piece.size;
    else if (piece.size > 0) members.push({ ...piece });
  };
  let end = 0;
  for (const piece of withoutOverlaps(pieces)) {
    if (piece.offset > end) append(scalarArray(type, piece.offset - end, end));
    append(piece);
    end = piece.offset + piece.size;
  }
  if (bytes > end) append(scalarArray(type, bytes - end, end));
  const layout = { offset: 0, size: bytes, members };
  return members.length > 0 && scalarsOf(layout).length <= mostScalars ? layout : undefined;
}

/** In the order of their offsets. */
function withoutOverlaps(pieces: DataLayout[]): DataLayout[] {
  const kept: { piece: DataLayout; rank: number }[] = [];
  const ranked = pieces.map((piece, rank) => ({ piece, rank }));
  for (const next of ranked.sort((left, right) => left.piece.offset - right.piece.offset)) {
    const last = kept.at(-1);
    if (!last || last.piece.offset + last.piece.size <= next.piece.offset) kept.push(next);
    else if (next.rank < last.rank) kept[kept.length - 1] = next;
  }
  return kept.map(({ piece }) => piece);
}

/** Whether an array goes on in the piece right after it. */
function continues(array: DataLayout, next: DataLayout): boolean {
  if (!('element' in array && 'element' in next) || array.size % array.stride !== 0) return false;
  return array.name === next.name && array.stride === next.stride && isDeepStrictEqual(array.element, next.element);
}
