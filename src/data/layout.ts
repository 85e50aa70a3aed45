import { at } from '../util/collections.js';
import { type ElementType, SCALARS } from './scalars.js';

/**
 * What the bytes of a buffer hold. `offset` counts from the start of the struct or array element around it, and bytes
 * that no scalar covers are padding. Vectors and matrices are arrays here.
 */
export type DataLayout = ScalarLayout | ArrayLayout | StructLayout;

interface Extent {
  /** On a struct's member. */
  name?: string;
  offset: number;
  size: number;
}

export interface ScalarLayout extends Extent {
  type: ElementType;
}

export interface ArrayLayout extends Extent {
  stride: number;
  element: DataLayout;
}

export interface StructLayout extends Extent {
  members: DataLayout[];
}

export function scalarArray(type: ElementType, size: number, offset = 0): ArrayLayout {
  const { bytes } = SCALARS[type];
  return { offset, size, stride: bytes, element: { offset: 0, size: bytes, type } };
}

export function childrenOf(layout: DataLayout): DataLayout[] {
  if ('type' in layout) return [];
  return 'members' in layout ? layout.members : [layout.element];
}

/** One for all the elements of an array. */
export function scalarsOf(layout: DataLayout): ScalarLayout[] {
  return 'type' in layout ? [layout] : childrenOf(layout).flatMap(scalarsOf);
}

/** Is given `count` adjacent scalars, of which the first is at byte `offset`. */
export type RunVisitor = (scalar: ScalarLayout, offset: number, count: number) => void;

/** Visits, in order, the scalars that start at or after byte `from` and end by byte `to`. */
export function forEachRun(layout: DataLayout, from: number, to: number, visit: RunVisitor, base = 0): void {
  const start = base + layout.offset;
  if ('type' in layout) {
    if (start >= from && start + layout.size <= to) visit(layout, start, 1);
    return;
  }
  if ('members' in layout) {
    for (const member of layout.members) forEachRun(member, from, to, visit, start);
    return;
  }
  const { element, stride } = layout;
  const end = Math.min(to, start + layout.size);
  const skipped = Math.max(0, from - start) / stride;
  if ('type' in element) {
    const first = start + Math.ceil(skipped) * stride;
    if (first + stride <= end) visit(element, first, Math.floor((end - first) / stride));
    return;
  }
  for (let next = start + Math.floor(skipped) * stride; next < end; next += stride)
    forEachRun(element, from, end, visit, next);
}

export interface Place {
  scalar: ScalarLayout;
  /** As WGSL would reach it from the variable, such as "[3].position[1]". */
  path: string;
  /** The names in the path, such as "position". Empty outside a struct. */
  member: string;
}

/** The scalar that starts at a byte. */
export function placeAt(layout: DataLayout, byte: number): Place {
  let [path, current, inside] = ['', layout, byte];
  const names: string[] = [];
  while (!('type' in current)) {
    if ('members' in current) {
      current = current.members.findLast(({ offset }) => offset <= inside) ?? at(current.members, 0);
      inside -= current.offset;
      if (current.name === undefined) continue;
      path += `.${current.name}`;
      names.push(current.name);
    } else {
      path += `[${Math.floor(inside / current.stride)}]`;
      inside %= current.stride;
      current = current.element;
    }
  }
  return { scalar: current, path, member: names.join('.') };
}
