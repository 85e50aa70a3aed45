import type { ScalarType } from '../../spec/job/buffer-spec.js';
import { onceEach } from '../../util/collections.js';
import { isPowerOfTwo } from '../../util/numbers.js';
import { type Declaration, type Outline, ReflectionError } from '../syntax/outline.js';
import { readAttributes, splitList, type Token } from '../syntax/tokens.js';
import { type Integers, integersOf } from './integers.js';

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

/** WGSL lets an implementation refuse types that nest more than 15 deep. Aliases count here too. */
const MAX_DEPTH = 64;
const SUFFIXES: Record<string, ScalarType> = { f: 'f32', h: 'f16', i: 'i32', u: 'u32' };

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function layoutOf(module: Outline, variable: Declaration): Layout {
  return new TypeReader(module, variable.name).read(variable.type, 0);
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
const structsOf = onceEach((_module: Outline) => new Map<Declaration, Layout>());

class TypeReader {
  private readonly integers: Integers;
  private readonly structs: Map<Declaration, Layout>;

  constructor(
    private readonly module: Outline,
    private readonly variable: Token,
  ) {
    this.integers = integersOf(module);
    this.structs = structsOf(module);
  }

  read(tokens: readonly Token[], depth: number): Layout {
    const name = tokens[0]?.text ?? '';
    if (depth > MAX_DEPTH) throw this.fault(name);
    const declared = this.module.declarations.get(name);
    if (declared?.kind === 'alias') return this.read(declared.initializer, depth + 1);
    if (declared?.kind === 'struct') return this.structs.get(declared) ?? this.readStruct(declared, depth + 1);
    if (Object.values<string>(SUFFIXES).includes(name)) return scalar(name as ScalarType);

    const [first = [], second] = splitList(tokens.slice(2, -1));
    if (name === 'atomic') return this.read(first, depth + 1);
    if (name === 'array') {
      const count = second && this.integers.of(second, this.variable);
      if (count === 0) throw this.fault(name);
      return array(this.read(first, depth + 1), count);
    }
    const [, columns, rows, suffix = ''] = /^(?:vec|mat([234])x)([234])([fhiu]?)$/.exec(name) ?? [];
    if (!rows) throw this.fault(name);
    const component = SUFFIXES[suffix];
    const element = component ? scalar(component) : this.read(first, depth + 1);
    if (element.kind !== 'scalar') throw this.fault(name);
    const column = vector(element, Number(rows));
    return columns ? array(column, Number(columns)) : column;
  }

  private readStruct(struct: Declaration, depth: number): Layout {
    const members: Member[] = [];
    let [end, align] = [0, 1];
    for (const tokens of splitList(struct.type)) {
      const { attributes, next } = readAttributes(tokens, 0);
      const layout = this.read(tokens.slice(next + 2), depth);
      const given = (attribute: 'size' | 'align'): number => {
        const argument = attributes.get(attribute);
        return argument ? Math.max(this.integers.of(argument, struct.name), layout[attribute]) : layout[attribute];
      };
      if (!isPowerOfTwo(given('align'))) throw this.fault(struct.name.text);
      const offset = roundUp(end, given('align'));
      members.push({ name: tokens[next]?.text ?? '', offset, layout });
      end = offset + given('size');
      align = Math.max(align, given('align'));
    }
    if (members.length === 0) throw this.fault(struct.name.text);
    const layout: Layout = { kind: 'struct', members, size: roundUp(end, align), align };
    this.structs.set(struct, layout);
    return layout;
  }

  private fault(typeName: string): ReflectionError {
    const { text, start } = this.variable;
    return new ReflectionError(`The type "${typeName}" in "${text}" cannot be laid out in a buffer.`, start);
  }
}
