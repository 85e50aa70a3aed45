import type { BufferSpec, ScalarType } from '../../spec/job/buffer-spec.js';
import { own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import { type Layout, layoutOf } from '../../wgsl/reflect/layout.js';
import type { Module } from '../../wgsl/syntax/tree.js';
import type { Dispatch } from '../program.js';
import { BufferChoice } from './buffer-choice.js';
import type { DispatchBindings } from './dispatch-bindings.js';

/** A uniform or storage variable, with a buffer that a config binds to it. */
export interface BoundVariable {
  variable: string;
  buffer: string;
  layout: Layout;
}

/** Those that are written come first, and the last to be launched is the first of them. */
export function boundVariables(dispatches: Dispatch[], all: DispatchBindings[], module: Module): BoundVariable[] {
  const resources = all.flatMap((bindings) => bindings.resources);
  const declarations = new Map(resources.map(({ variable, declaration }) => [variable, declaration]));
  const written = new Set(resources.flatMap(({ variable, isWritten }) => (isWritten ? variable : [])));
  const bindings = dispatches.flatMap((dispatch) =>
    dispatch.bindings.filter(({ format, sampler }) => !format && !sampler),
  );
  const pairs = new Map(bindings.reverse().map((binding) => [`${binding.variable} ${binding.buffer}`, binding]));
  return [...pairs.values()]
    .sort((left, right) => Number(written.has(right.variable)) - Number(written.has(left.variable)))
    .flatMap(({ variable, buffer }) => {
      const declaration = declarations.get(variable);
      try {
        return declaration ? { variable, buffer, layout: layoutOf(module, declaration) } : [];
      } catch (error) {
        if (error instanceof ReflectionError) return [];
        throw error;
      }
    });
}

export function layoutsOf(variables: BoundVariable[], buffer: string): Layout[] {
  return variables.flatMap((each) => (each.buffer === buffer ? each.layout : []));
}

/** The slots that decide which buffers are bound. */
export function choiceSlots(all: DispatchBindings[]): number[] {
  return all.flatMap(({ resources }) =>
    resources.flatMap(({ supply }) => (supply instanceof BufferChoice ? supply.reads : [])),
  );
}

/** Describes the buffers whose numbers the shader would read, or a check would compare, as another kind. */
export function typeMismatches(variables: BoundVariable[], buffers: Record<string, BufferSpec>): string[] {
  return variables.flatMap(({ variable, buffer, layout }) => {
    const { type, scratch } = own(buffers, buffer) ?? {};
    const declared = elementType(layout);
    if (!type || scratch || !declared || agree(type, declared)) return [];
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
