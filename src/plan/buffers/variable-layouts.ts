import { type Contents, dataBytes, isMixed, isNumeric, type Source } from '../../data/contents.js';
import { type DataLayout, forEachRun, type ScalarLayout, scalarArray, scalarsOf } from '../../data/layout.js';
import { storedType } from '../../data/member-fill.js';
import { type ElementType, SCALARS, unrepresentable } from '../../data/scalars.js';
import { below, invalid } from '../../spec/invalid.js';
import type { BufferSpec, Fill } from '../../spec/job/buffer-spec.js';
import { onceEach, sum } from '../../util/collections.js';
import type { Layout } from '../../wgsl/reflect/layout.js';
import type { SharedBuffer } from '../program.js';
import { bufferPointer, integerTolerance } from './buffers.js';
import { joinLayouts } from './join-layouts.js';

/** Structs that nest can name a vast number of members in a few lines. Such a buffer is taken by its own type. */
const MAX_MEMBERS = 4096;

/** A variable's layout, and the bytes of a buffer that it is bound to. Without a `range`, that is all of them. */
export interface PlacedLayout {
  variable: string;
  layout: Layout;
  range?: { offset: number; size: number };
}

/** Gives a buffer its variable's layout, where that changes how it is filled or compared. */
export function withLayout(
  name: string,
  spec: BufferSpec,
  buffer: SharedBuffer,
  variables: () => PlacedLayout[],
): SharedBuffer {
  const { contents, check } = buffer;
  if (contents.texture || spec.expect?.host || !(check || isNumeric(contents.source))) return buffer;
  const placed = variables();
  const layout = placed.some(({ range }) => range)
    ? joinRanges(contents, placed, check?.unordered ?? false)
    : chooseLayout(
        contents,
        placed.map((each) => each.layout),
      );
  if (!layout) return buffer;
  if ((spec.atol || spec.rtol) && scalarsOf(layout).every(isInteger)) throw integerTolerance(name, spec);
  if (!isMixed({ ...contents, layout }))
    return check && (check.unordered || hasPadding(layout)) ? { check, contents: { ...contents, layout } } : buffer;
  const typed = (role: 'fill' | 'expect', source: Source): Source =>
    forMembers(spec[role], { ...contents, source }, layout, bufferPointer(name, role));
  return {
    contents: { ...contents, layout, source: typed('fill', contents.source) },
    check: check?.expected ? { ...check, expected: typed('expect', check.expected) } : check,
  };
}

/**
 * Whether a variable's members decide what a buffer's bytes are. In a plain array they do not: shaders keep floats in
 * atomic integers, and pairs of halves in words.
 */
function typesBuffer(variable: Layout, buffer: ElementType): boolean {
  if (!isWithinLimit(variable) || !hasSeveralMembers(variable)) return false;
  return buffer !== 'f16' || !scalarsOf(convert(variable, 0)).every(isInteger);
}

function isInteger({ type }: ScalarLayout): boolean {
  return SCALARS[type].bounds !== undefined;
}

function partsOf(layout: Layout): Layout[] {
  if (layout.kind === 'scalar') return [];
  return layout.kind === 'struct' ? layout.members.map((member) => member.layout) : [layout.element];
}

const isWithinLimit = onceEach((variable: Layout): boolean => {
  const parts = [variable];
  for (const part of parts) if (parts.push(...partsOf(part).slice(0, MAX_MEMBERS)) > MAX_MEMBERS) return false;
  return true;
});

function hasSeveralMembers(layout: Layout): boolean {
  const parts = partsOf(layout);
  return parts.length > 1 || parts.some(hasSeveralMembers);
}

/** `variables` are those that the buffer is bound to, the most trusted first. */
function chooseLayout(contents: Contents, variables: Layout[]): DataLayout | undefined {
  const bytes = dataBytes(contents);
  const typing = variables.find((each) => typesBuffer(each, contents.type));
  const variable = typing ?? variables[0];
  if (!variable || !isWithinLimit(variable)) return undefined;
  const layout = convert(variable, bytes, typing ? undefined : contents.type);
  if (!typing && isMixed({ ...contents, layout })) return undefined;
  if (!(layout.size < bytes)) return layout;
  return { offset: 0, size: bytes, members: [layout, scalarArray(contents.type, bytes - layout.size, layout.size)] };
}

/** Each range is typed by its variable, even a plain array: one buffer often holds both floats and integers. */
function joinRanges(contents: Contents, variables: PlacedLayout[], isUnordered: boolean): DataLayout | undefined {
  const bytes = dataBytes(contents);
  const readable = variables.filter(({ layout }) => isWithinLimit(layout));
  const isStruct = ({ layout }: PlacedLayout): number => Number(typesBuffer(layout, contents.type));
  const pieces = readable
    .toSorted((left, right) => Number(!left.range) - Number(!right.range) || isStruct(right) - isStruct(left))
    .flatMap((each): DataLayout[] => {
      const { offset, size: given } = each.range ?? { offset: 0, size: bytes };
      const size = Math.min(given, bytes - offset);
      const own = convert(each.layout, size);
      const isPacked = contents.type === 'f16' && scalarsOf(own).every(isInteger);
      const layout = isPacked || !(each.range || isStruct(each)) ? convert(each.layout, size, contents.type) : own;
      const name = isStruct(each) || isUnordered ? each.variable : undefined;
      return size > 0 ? [{ ...layout, offset, size: Math.min(size, layout.size), name }] : [];
    });
  return joinLayouts(pieces, contents.type, bytes, MAX_MEMBERS);
}

/** A runtime-sized array takes all the `room` that there is. `as` replaces the type of every scalar that can hold it. */
function convert(layout: Layout, room: number, as?: ElementType): DataLayout {
  if (layout.kind === 'scalar') {
    const type = as && SCALARS[as].bytes <= layout.size ? as : layout.type;
    return SCALARS[type].bytes < layout.size ? scalarArray(type, layout.size) : { offset: 0, size: layout.size, type };
  }
  if (layout.kind === 'sequence') {
    const { stride, count, element } = layout;
    const size = count === undefined ? Math.max(0, room) : count * stride;
    return { offset: 0, size, stride, element: convert(element, 0, as) };
  }
  const members = layout.members.map(({ name, offset, layout: member }) => {
    return { ...convert(member, room - offset, as), name, offset };
  });
  return { offset: 0, size: Math.max(layout.size, ...members.map(({ offset, size }) => offset + size)), members };
}

function hasPadding(layout: DataLayout): boolean {
  if ('type' in layout) return false;
  if ('element' in layout) return layout.element.size < layout.stride || hasPadding(layout.element);
  return sum(layout.members.map(({ size }) => size)) < layout.size || layout.members.some(hasPadding);
}

/** Checks a fill against the members that take its numbers. An expression is checked as it is worked out. */
function forMembers(fill: Fill | undefined, contents: Contents, layout: DataLayout, pointer: string): Source {
  const { type: buffer, source } = contents;
  const check = (member: ElementType, number: number, ...place: (string | number)[]): void => {
    if (!unrepresentable(storedType(buffer, member, number), number)) return;
    throw invalid(below(pointer, ...place), unrepresentable(member, number) as string);
  };
  if (source.kind === 'constant')
    for (const { type } of scalarsOf(layout)) check(type, Number(source.value), 'constant');
  if (source.kind === 'values') {
    const { bytes } = SCALARS[buffer];
    forEachRun(layout, 0, source.values.length * bytes, ({ type, size }, offset, count) => {
      for (let byte = offset; byte < offset + count * size; byte += size) {
        const index = Math.floor(byte / bytes);
        check(type, Number(source.values[index]), 'values', index);
      }
    });
  }
  const hasDefaultMax = source.kind === 'random' && fill?.random?.max === undefined;
  return hasDefaultMax ? { ...source, hasDefaultMax } : source;
}
