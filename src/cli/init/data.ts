import type { ScalarType } from '../../spec/job/buffer-spec.js';
import { range } from '../../util/collections.js';
import { type Layout, layoutOf, scalarTypesIn } from '../../wgsl/reflect/layout.js';
import { immediateOf, type Resource, resourcesOf } from '../../wgsl/reflect/resources.js';
import type { ValueDeclaration } from '../../wgsl/syntax/tree.js';
import { axisOf, floatFor, isPadding, roleOf } from './names.js';
import { type Shader, tokensOf } from './shader.js';
import type { Sizes } from './sizes.js';

/** A larger one is given as a fill, not member by member. */
const LARGEST_VALUE_BYTES = 256;
const MAKE_SCRATCH = 'write "scratch: true" for "output: true".';

/** A bound variable that some entry point uses. */
export interface Variable extends Resource {
  /** Undefined for a texture or a sampler. */
  layout?: Layout;
  /** One entry point writes it, and a later one reads it. */
  isPassedOn?: boolean;
}

export interface Guess {
  spec: Record<string, unknown>;
  /** What its author should look at. */
  check?: string;
}

/** A job gives a `var<immediate>` its value in the same way. */
function asUniform(declaration: ValueDeclaration): Resource {
  return {
    variable: declaration.name.text,
    type: 'uniform',
    group: 0,
    binding: 0,
    declaration,
    isRead: true,
    isWritten: false,
  };
}

export function variablesOf({ module, entries }: Shader): Variable[] {
  const found = new Map<ValueDeclaration, Variable>();
  for (const entry of entries) {
    const immediate = immediateOf(module, entry.declaration);
    for (const resource of [...resourcesOf(module, entry.declaration), ...(immediate ? [asUniform(immediate)] : [])]) {
      const { declaration, isRead, isWritten } = resource;
      const layout = declaration.qualifiers.length > 0 ? layoutOf(module, declaration) : undefined;
      const known: Variable = found.get(declaration) ?? { ...resource, layout };
      known.isPassedOn ||= found.has(declaration) && known.isWritten && isRead;
      // What an earlier entry point wrote is no input.
      known.isRead ||= isRead && !known.isWritten;
      known.isWritten ||= isWritten;
      found.set(declaration, known);
    }
  }
  return [...found.values()].sort((a, b) => a.declaration.name.start - b.declaration.name.start);
}

/** The runtime-sized array that a type is or ends with, and the bytes before it. */
function tailOf(layout: Layout): { offset: number; stride: number; element: Layout } | undefined {
  const last = layout.kind === 'struct' ? layout.members.at(-1) : { offset: 0, layout };
  const array = last?.layout;
  return last && array?.kind === 'sequence' && array.count === undefined
    ? { ...array, offset: last.offset }
    : undefined;
}

function isValue({ layout, isWritten }: Variable): boolean {
  return layout !== undefined && !isWritten && !tailOf(layout) && layout.size <= LARGEST_VALUE_BYTES;
}

/** The whole numbers in uniforms that are sizes, by their names or because an index is compared with them. */
export function sizeMembers(variables: Variable[], bounds: (string | undefined)[]): string[] {
  const search = (name: string, layout: Layout): string[] => {
    if (layout.kind === 'struct') return layout.members.flatMap((member) => search(member.name, member.layout));
    const isWhole = layout.kind === 'scalar' && !layout.type.startsWith('f');
    return isWhole && (roleOf(name) === 'size' || bounds.includes(name)) ? [name] : [];
  };
  return variables.filter(isValue).flatMap(({ variable, layout }) => search(variable, layout as Layout));
}

function valueFor(name: string, layout: Layout, sizes: Sizes, axis?: number): unknown {
  if (layout.kind === 'struct') {
    const members = layout.members.filter((member) => !isPadding(member.name));
    return Object.fromEntries(members.map((member) => [member.name, valueFor(member.name, member.layout, sizes)]));
  }
  if (layout.kind === 'sequence') {
    return range(layout.count ?? 1).map((index) => valueFor(name, layout.element, sizes, index));
  }
  const role = roleOf(name);
  if (axis !== undefined && role === 'size') return sizes.along(axis) ?? 1;
  if (layout.type.startsWith('f')) return floatFor(name);
  const size = sizes.nameOf(name);
  if (size) return size === '1' ? 1 : size;
  return role === 'stride' && axisOf(name) !== 0 ? sizes.along(0) : role === 'offset' ? 0 : 1;
}

/** Where an array follows a header, the header must hold sizes and not noise. */
function headedFill(layout: Layout & { kind: 'struct' }, scalarBytes: number, sizes: Sizes): object {
  const branches = layout.members.slice(0, -1).flatMap(({ name, offset, layout: member }) => {
    const value = member.kind === 'scalar' && roleOf(name) === 'size' ? sizes.along(0) : valueFor(name, member, sizes);
    const leaves = [value].flat().filter((leaf) => typeof leaf !== 'object');
    return leaves.map((leaf, index) => `i == ${offset / scalarBytes + index} ? ${leaf} : `);
  });
  return { expression: `${branches.join('')}i % 17` };
}

export function guessBuffer(variable: Variable, layout: Layout, shader: Shader, sizes: Sizes): Guess {
  const { variable: name, declaration, isRead, isWritten, isPassedOn } = variable;
  if (isValue(variable)) return { spec: { value: valueFor(name, layout, sizes) }, check: 'The values are guesses.' };
  const tail = tailOf(layout);
  const types = scalarTypesIn(tail?.element ?? layout);
  const type = types.find((each) => each.startsWith('f')) ?? (types[0] as ScalarType);
  const bytes = type === 'f16' ? 2 : 4;
  const times = (count: string, stride: number): string => (stride === bytes ? count : `${count} * ${stride / bytes}`);

  let length: string | number = layout.size / bytes;
  const written = declaration.type?.kind === 'identifier' && declaration.type.templateArguments[1];
  const count = written ? tokensOf(shader.module, written).map(({ text }) => text) : [];
  const isOfSizes = count.length > 0 && count.every((text) => text === '*' || sizes.nameOf(text) === text);
  if (tail) length = `${tail.offset > 0 ? `${tail.offset / bytes} + ` : ''}${times(sizes.elements, tail.stride)}`;
  else if (isOfSizes && layout.kind === 'sequence') length = times(count.join(' '), layout.stride);

  const isCounter = isWritten && new RegExp(`atomic\\w+ \\( & ${name}\\b`).test(shader.text);
  const hasHeader = layout.kind === 'struct' && tail !== undefined && tail.offset > 0;
  const fill = hasHeader ? headedFill(layout, bytes, sizes) : { random: {} };
  const spec = {
    type,
    length,
    ...((isRead || !isWritten) && !isCounter && { fill }),
    ...(isWritten && { output: true }),
  };
  if (scalarTypesIn(layout).length > 1) {
    return { spec, check: `It mixes types, and its numbers are made up. Give it real data: fill: {file: ${name}.bin}` };
  }
  const group = /@ builtin \( workgroup_id \) (\w+)/.exec(shader.text)?.[1];
  if (isWritten && new RegExp(`\\b${name} \\[ ${group} \\. x \\] =`).test(shader.text)) {
    const advice = `If they are partial results, add the dispatch that combines them, and ${MAKE_SCRATCH}`;
    return { spec, check: `It has a result for each workgroup, so other configs may count as wrong. ${advice}` };
  }
  if (isPassedOn && !isRead) {
    return { spec, check: `It goes from one entry point to another. If it is no result, ${MAKE_SCRATCH}` };
  }
  return { spec };
}
