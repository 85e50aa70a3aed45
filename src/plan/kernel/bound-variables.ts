import type { BufferSpec, ScalarType } from '../../spec/job/buffer-spec.js';
import { at, cached, onceEach, own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import { type Layout, layoutOf } from '../../wgsl/reflect/layout.js';
import type { Module, ValueDeclaration } from '../../wgsl/syntax/tree.js';
import type { PlacedLayout } from '../buffers/variable-layouts.js';
import type { Dispatch, Transfer } from '../program.js';
import { BufferPart } from './buffer-part.js';
import type { DispatchBindings } from './dispatch-bindings.js';

/** Thousands of copies may each meet thousands of ranges. */
const VARIABLES_PER_COPY = 64;

/** A variable that holds data, with a buffer that a config binds to it. */
export interface BoundVariable extends PlacedLayout {
  buffer: string;
}

const layoutsIn = onceEach((_module: Module) => new Map<ValueDeclaration, { layout?: Layout }>());

/** Undefined where the variable's type cannot be read. */
export function readableLayout(module: Module, declaration: ValueDeclaration): Layout | undefined {
  return cached(layoutsIn(module), declaration, () => {
    try {
      return { layout: layoutOf(module, declaration) };
    } catch (error) {
      if (error instanceof ReflectionError) return {};
      throw error;
    }
  }).layout;
}

/** Those that are written come first, and the last to be launched is the first of them. `origins` go with `dispatches`. */
export function boundVariables(dispatches: Dispatch[], origins: DispatchBindings[]): BoundVariable[] {
  const resources = [...new Set(origins)].flatMap((origin) => origin.resources);
  const written = new Set(resources.flatMap(({ declaration, isWritten }) => (isWritten ? declaration : [])));
  const seen = new Map<ValueDeclaration, Set<string>>();
  const [first, rest]: [BoundVariable[], BoundVariable[]] = [[], []];
  const add = (module: Module, declaration: ValueDeclaration, buffer: string, range?: PlacedLayout['range']): void => {
    const [places, place] = [
      cached(seen, declaration, () => new Set<string>()),
      `${range?.offset} ${range?.size} ${buffer}`,
    ];
    const layout = places.has(place) ? undefined : readableLayout(module, declaration);
    places.add(place);
    if (layout)
      (written.has(declaration) ? first : rest).push({ variable: declaration.name.text, buffer, layout, range });
  };
  for (const [index, { bindings, immediate }] of [...dispatches.entries()].reverse()) {
    const origin = at(origins, index);
    for (const [position, { format, sampler, buffer, offset = 0, size }] of [...bindings.entries()].reverse()) {
      const range = size === undefined ? undefined : { offset, size };
      if (!format && !sampler) add(origin.module, at(origin.resources, position).declaration, buffer, range);
    }
    if (immediate && origin.immediate) add(origin.module, origin.immediate.declaration, immediate.buffer);
  }
  return [...first, ...rest];
}

/** A buffer that is only copied to or from holds what the other side's variables do. */
export function copiedVariables(
  variables: BoundVariable[],
  transfers: Transfer[],
  bytesOf: (buffer: string) => number,
): BoundVariable[] {
  const copied = new Map<string, BoundVariable>();
  const byBuffer = new Map<string, BoundVariable[]>();
  for (const each of variables) cached(byBuffer, each.buffer, () => []).push(each);
  const sides = transfers.flatMap(({ from, to }) =>
    from
      ? [
          { known: from, other: to },
          { known: to, other: from },
        ]
      : [],
  );
  for (const { known, other } of sides.filter(({ other }) => !byBuffer.has(other.buffer))) {
    for (const each of byBuffer.get(known.buffer)?.slice(0, VARIABLES_PER_COPY) ?? []) {
      const { offset, size } = each.range ?? { offset: 0, size: bytesOf(each.buffer) };
      if (offset < known.offset || offset >= known.offset + known.size) continue;
      const skipped = offset - known.offset;
      const range = { offset: other.offset + skipped, size: Math.min(size, known.size - skipped) };
      const key = `${range.offset} ${other.buffer}`;
      const isWhole = !each.range && range.size === bytesOf(other.buffer);
      if (!copied.has(key)) copied.set(key, { ...each, buffer: other.buffer, range: isWhole ? undefined : range });
    }
  }
  return [...copied.values()];
}

export function layoutsOf(variables: BoundVariable[], buffer: string): PlacedLayout[] {
  return variables.filter((each) => each.buffer === buffer);
}

/** The slots that decide which buffers are bound. */
export function choiceSlots(all: DispatchBindings[]): number[] {
  return all.flatMap(({ resources }) =>
    resources.flatMap(({ supply }) => (supply instanceof BufferPart ? supply.choice.reads : [])),
  );
}

/** Describes the buffers whose numbers the shader would read, or a check would compare, as another kind. */
export function typeMismatches(variables: BoundVariable[], buffers: Record<string, BufferSpec>): string[] {
  return variables.flatMap(({ variable, buffer, layout, range }) => {
    const { type, scratch } = own(buffers, buffer) ?? {};
    const declared = elementType(layout);
    // A range is filled and compared by its variable's type.
    if (!type || scratch || range || !declared || agree(type, declared)) return [];
    return `Buffer ${quote(buffer)} is ${type}, but the variable ${quote(variable)} holds ${declared}.`;
  });
}

/** Undefined for a struct of several members, which are filled and compared by their own types. */
function elementType(layout: Layout): ScalarType | undefined {
  if (layout.kind !== 'struct') return layout.kind === 'scalar' ? layout.type : elementType(layout.element);
  const [only, other] = layout.members;
  return only && !other ? elementType(only.layout) : undefined;
}

/** Halves are often packed into words, and the two kinds of integer have the same bits. */
function agree(buffer: ScalarType, variable: ScalarType): boolean {
  return buffer === variable || (buffer !== 'f32' && (variable === 'u32' || variable === 'i32'));
}
