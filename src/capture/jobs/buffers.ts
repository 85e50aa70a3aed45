import { SCALARS } from '../../data/scalars.js';
import { at } from '../../util/collections.js';
import { wholeArgument } from '../../wgsl/reflect/attributes.js';
import { type Layout, layoutOf, scalarTypesIn } from '../../wgsl/reflect/layout.js';
import { attributeOf, type Node, type ValueDeclaration } from '../../wgsl/syntax/tree.js';
import type { BufferSnapshot, DataId, Snapshot, SnapshotBinding, TextureSnapshot } from '../observations.js';
import type { Shader } from './shader.js';
import { isNameable, unpackValue } from './values.js';

/** How a job gets at a snapshot's bytes. */
export interface JobData {
  read(id: DataId): Uint8Array;
  isAllZero(id: DataId): boolean;
  /** The path that a job names them by. */
  file(id: DataId): string;
}

type Fields = Record<string, unknown>;

/** A job's `buffers`, and its dispatch's `bind`. */
export interface JobBuffers {
  buffers: Fields;
  bind: Fields;
}

interface Bound extends SnapshotBinding {
  variable: ValueDeclaration;
}

export function buffersFor(shader: Shader, snapshot: Snapshot, data: JobData): JobBuffers {
  const buffers = new Map<string, Fields>();
  const bind = new Map<string, unknown>();
  const names = new Map<number, string>();
  for (const bound of boundVariables(shader, snapshot)) {
    const { variable, resource: index, range, view } = bound;
    const resource = at(snapshot.resources, index);
    const value = resource.kind === 'buffer' ? namedValue(shader, bound, resource, data) : undefined;
    if (value !== undefined) {
      buffers.set(variable.name.text, { value });
      continue;
    }
    const name = names.get(index) ?? variable.name.text;
    if (!names.has(index)) {
      names.set(index, name);
      if (resource.kind === 'sampler') buffers.set(name, { sampler: resource.descriptor });
      else if (resource.kind === 'texture') buffers.set(name, textureFields(resource, data));
      else buffers.set(name, bufferFields(shader, variable, resource, data));
    }
    if (range) bind.set(variable.name.text, { buffer: name, ...range });
    else if (view) bind.set(variable.name.text, { texture: name, ...view });
    else if (name !== variable.name.text) bind.set(variable.name.text, name);
  }
  for (const variable of shader.used.filter(({ qualifiers }) => qualifiers[0] === 'immediate')) {
    const bytes = snapshot.immediates ? data.read(snapshot.immediates) : new Uint8Array();
    const value = unpackValue(bytes, layoutOf(shader.module, variable));
    if (value === undefined) throw new Error(`Its immediate "${variable.name.text}" holds a NaN that a job cannot.`);
    buffers.set(variable.name.text, { value });
  }
  return { buffers: Object.fromEntries(buffers), bind: Object.fromEntries(bind) };
}

function boundVariables({ module, used }: Shader, { bindings }: Snapshot): Bound[] {
  return used
    .filter((variable) => attributeOf(variable, 'binding'))
    .map((variable) => {
      const [group, binding] = ['group', 'binding'].map((attribute) => wholeArgument(module, variable, attribute));
      const found = bindings.find((each) => each.group === group && each.binding === binding);
      if (!found) throw new Error(`Nothing was recorded for its variable "${variable.name.text}".`);
      return { ...found, variable };
    });
}

/** A uniform, or a small block of settings in a storage buffer, member by member. */
function namedValue(shader: Shader, { variable, range }: Bound, buffer: BufferSnapshot, data: JobData): unknown {
  if (variable.qualifiers.includes('read_write')) return undefined;
  const layout = layoutOf(shader.module, variable);
  const isSettings = variable.qualifiers[0] === 'uniform' || layout.kind !== 'sequence';
  if (!isSettings || !isNameable(layout)) return undefined;
  return unpackValue(data.read(buffer.before).subarray(range?.offset ?? 0), layout);
}

function bufferFields(shader: Shader, variable: ValueDeclaration, buffer: BufferSnapshot, data: JobData): Fields {
  const type = bufferType(layoutOf(shader.module, variable));
  const fill = (id: DataId): Fields => (data.isAllZero(id) ? { constant: 0 } : { file: data.file(id) });
  return {
    type,
    length: buffer.bytes / SCALARS[type].bytes,
    fill: fill(buffer.before),
    ...(buffer.after && { expect: fill(buffer.after) }),
    ...(buffer.after && isAppendedTo(shader, variable) && { unordered: true }),
  };
}

/** A struct of several types is compared member by member, whichever of them the buffer has. */
function bufferType(layout: Layout): ReturnType<typeof scalarTypesIn>[number] {
  const types = scalarTypesIn(layout);
  return types.find((type) => type !== 'f16') ?? at(types, 0);
}

function textureFields({ format, size, dimension, mipLevels, before, after }: TextureSnapshot, data: JobData): Fields {
  const sizes = dimension === '3d' || size[2] > 1 ? size : size.slice(0, dimension === '1d' ? 1 : 2);
  return {
    texture: { format, size: sizes, ...(sizes.length === 3 && { dimension }), ...(mipLevels > 1 && { mipLevels }) },
    fill: { file: data.file(before) },
    ...(after && { expect: { file: data.file(after) } }),
  };
}

/** Whether an atomic counter decides what goes where, so that the order differs from run to run. */
function isAppendedTo({ flow }: Shader, variable: ValueDeclaration): boolean {
  const stores = flow.actions.filter(
    (node) => node.kind === 'assignment' && flow.effects.rootOf(node.target) === variable,
  );
  const isCounter = (node: Node): boolean => node.kind === 'call' && /^atomic(?:Add|Sub)$/.test(node.callee.name);
  return flow.hasSource(stores, isCounter);
}
