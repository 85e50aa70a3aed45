import type { BufferSpec, ScalarType } from '../../spec/job/buffer-spec.js';
import { quote } from '../../util/suggest.js';
import { type Layout, layoutOf } from '../../wgsl/reflect/layout.js';
import { type Outline, ReflectionError } from '../../wgsl/syntax/outline.js';
import { BufferChoice } from './buffer-choice.js';
import type { DispatchBindings } from './dispatch-bindings.js';

/** Describes the buffers whose numbers the shader would read, or a check would compare, as another kind. */
export function typeMismatches(
  allBindings: DispatchBindings[],
  module: Outline,
  buffers: Record<string, BufferSpec>,
): string[] {
  const all = allBindings
    .flatMap(({ resources }) => resources)
    .flatMap(({ variable, declaration, supply }) =>
      supply instanceof BufferChoice ? supply.options.map(({ name }) => ({ variable, declaration, buffer: name })) : [],
    );
  const uses = new Map(all.map((use) => [`${use.variable} ${use.buffer}`, use]));
  return [...uses.values()].flatMap(({ variable, buffer, declaration }) => {
    const { type, scratch } = buffers[buffer] as BufferSpec;
    try {
      const declared = type && !scratch ? elementType(layoutOf(module, declaration)) : undefined;
      if (!type || !declared || agree(type, declared)) return [];
      return `Buffer ${quote(buffer)} is ${type}, but the variable ${quote(variable)} holds ${declared}.`;
    } catch (error) {
      if (error instanceof ReflectionError) return [];
      throw error;
    }
  });
}

/** Undefined for a struct, which may mix types. */
function elementType(layout: Layout): ScalarType | undefined {
  if (layout.kind === 'struct') return undefined;
  return layout.kind === 'scalar' ? layout.type : elementType(layout.element);
}

/** Halves are often packed into words, and the two kinds of integer have the same bits. */
function agree(buffer: ScalarType, variable: ScalarType): boolean {
  return buffer === variable || (buffer !== 'f32' && (variable === 'u32' || variable === 'i32'));
}
