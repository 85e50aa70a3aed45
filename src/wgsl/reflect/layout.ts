import type { ScalarType } from '../../spec/job/buffer-spec.js';
import { cached, onceEach } from '../../util/collections.js';
import { isPowerOfTwo } from '../../util/numbers.js';
import { quote } from '../../util/suggest.js';
import { analyse } from '../semantics/analyse.js';
import { isAbstract, loaded, type Struct, spell, type Type } from '../semantics/types.js';
import type { Module, Name, ValueDeclaration } from '../syntax/tree.js';
import { notWhole, wholeArgument } from './attributes.js';
import { ReflectionError } from './error.js';

/** How a type lies in memory, by WGSL's rules. Vectors, matrices and arrays are all sequences. */
export type Layout = { size: number; align: number } & (
  | { kind: 'scalar'; type: ScalarType }
  | { kind: 'sequence'; element: Layout; stride: number; count: number | undefined }
  | { kind: 'struct'; members: Member[] }
);

export interface Member {
  name: string;
  offset: number;
  layout: Layout;
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function layoutOf(module: Module, variable: ValueDeclaration): Layout {
  return new TypeReader(module, variable.name, variable.qualifiers[0] === 'workgroup').read(
    loaded(analyse(module).typeOfDeclared(variable)),
  );
}

function scalar(type: ScalarType): Layout {
  const size = type === 'f16' ? 2 : 4;
  return { kind: 'scalar', type, size, align: size };
}

function vector(element: Layout, count: number): Layout {
  const stride = element.size;
  return { kind: 'sequence', element, count, stride, size: count * stride, align: (count === 2 ? 2 : 4) * stride };
}

/** A runtime-sized array has no count, and the size of one element. */
function array(element: Layout, count: number | undefined): Layout {
  const stride = roundUp(element.size, element.align);
  return { kind: 'sequence', element, count, stride, size: (count ?? 1) * stride, align: element.align };
}

/** Many variables may share one large struct. */
const structsOf = onceEach((_module: Module) => new Map<Struct, Layout>());

class TypeReader {
  constructor(
    private readonly module: Module,
    private readonly variable: Name,
    /** No buffer can hold a bool. In workgroup memory it takes the room of a u32. */
    private readonly allowsBool: boolean,
  ) {}

  read(type: Type): Layout {
    switch (type.kind) {
      case 'scalar':
        if (type.name === 'bool' && this.allowsBool) return scalar('u32');
        if (type.name === 'bool' || isAbstract(type)) break;
        return scalar(type.name as ScalarType);
      case 'atomic':
        return this.read(type.element);
      case 'vector':
        return vector(this.read(type.element), type.size);
      case 'matrix':
        return array(vector(this.read(type.element), type.rows), type.columns);
      case 'array':
        if (type.count === 'unknown') throw notWhole(type.countText ?? '', this.variable);
        return array(this.read(type.element), type.count === 'runtime' ? undefined : type.count);
      case 'struct':
        return cached(structsOf(this.module), type, () => this.readStruct(type));
    }
    throw this.fault(type);
  }

  private readStruct(struct: Struct): Layout {
    const members: Member[] = [];
    let [end, align] = [0, 1];
    for (const { name, type, declaration } of struct.members) {
      const layout = this.read(type);
      const given = (attribute: 'size' | 'align'): number =>
        Math.max((declaration && wholeArgument(this.module, declaration, attribute)) ?? 0, layout[attribute]);
      if (!isPowerOfTwo(given('align'))) throw this.fault(struct);
      const offset = roundUp(end, given('align'));
      members.push({ name, offset, layout });
      end = offset + given('size');
      align = Math.max(align, given('align'));
    }
    if (members.length === 0) throw this.fault(struct);
    return { kind: 'struct', members, size: roundUp(end, align), align };
  }

  private fault(type: Type): ReflectionError {
    const { text, start } = this.variable;
    const name = spell(type);
    const culprit = name ? `The type ${quote(name)} in` : 'The type of';
    return new ReflectionError(`${culprit} "${text}" cannot be laid out in a buffer.`, start);
  }
}

export function scalarTypesIn(layout: Layout): ScalarType[] {
  if (layout.kind === 'scalar') return [layout.type];
  if (layout.kind === 'sequence') return scalarTypesIn(layout.element);
  return [...new Set(layout.members.flatMap((member) => scalarTypesIn(member.layout)))];
}
