import { cached, sum } from '../../util/collections.js';
import { type ScalarName, spell, type Type } from '../semantics/types.js';
import { MODES } from './layout.js';

/** Larger values would be copied whole, in and out of a helper. */
const MAX_SCALARS = 64;

/** Far from usual data, yet finite, as what a device really gives is. As a loop's count, an integer soon runs out. */
const PAST_THE_END: Partial<Record<ScalarName, [low: string, high: string]>> = {
  f32: ['-3e4f', '3e4f'],
  f16: ['-200h', '200h'],
  i32: ['-1021i', '1021i'],
  u32: ['1u', '1021u'],
  bool: ['false', 'true'],
};

const BITS: Partial<Record<ScalarName, { from(value: string): string; to(bits: string): string }>> = {
  f16: { from: (value) => `bitcast<u32>(f32(${value}))`, to: (bits) => `f16(bitcast<f32>(${bits}))` },
  bool: { from: (value) => `u32(${value})`, to: (bits) => `${bits} != 0u` },
};

/** What a vector, matrix or array is a row of. `count` is undefined where only the device knows it, or nobody. */
export function elementsOf(type: Type): { element: Type; count: number | undefined } | undefined {
  if (type.kind === 'vector') return { element: type.element, count: type.size };
  if (type.kind === 'matrix')
    return { element: { kind: 'vector', size: type.rows, element: type.element }, count: type.columns };
  if (type.kind !== 'array') return undefined;
  return { element: type.element, count: typeof type.count === 'number' ? type.count : undefined };
}

const scalarCounts = new WeakMap<Type, number>();

/** Locations are counted in scalars. NaN for a type whose size is not known. */
export function scalarCount(type: Type): number {
  if (type.kind === 'scalar' || type.kind === 'atomic') return 1;
  const row = elementsOf(type);
  if (row) return (row.count ?? Number.NaN) * scalarCount(row.element);
  if (type.kind !== 'struct') return Number.NaN;
  return cached(scalarCounts, type, () => sum(type.members.map((member) => scalarCount(member.type))));
}

export function hasHelpers(type: Type): boolean {
  return scalarCount(type) <= MAX_SCALARS && spell(type) !== undefined;
}

/** WGSL has no generic functions, so each of these is written once for each type that needs it. */
export class TypedHelpers {
  private readonly names = new Map<string, string>();
  private readonly functions: string[] = [];

  get code(): string {
    return this.functions.join('\n');
  }

  /** `(value, isChanged)`: the value, or else one that a read past the end might give. */
  changed(type: Type): string {
    return this.define('changed', type, 'isChanged: bool', () => {
      const scalar = type.kind === 'vector' ? type.element : type;
      if (scalar.kind !== 'scalar')
        return this.byPart(type, (part, at) => `${this.changed(part)}(value${at}, isChanged)`);
      const [low, high] = PAST_THE_END[scalar.name] ?? [];
      const other = `${spell(type)}(select(${low}, ${high}, wgtune_control.mode == ${MODES.high}u))`;
      return `return select(value, select(${other}, ${spell(type)}(), wgtune_control.mode == ${MODES.zero}u), isChanged);`;
    });
  }

  /** As `changed`, for a texel. NVIDIA's driver gives wrong texels where a `select` follows each of several loads. */
  changedTexel(type: Type): string {
    const body = (): string => `if (isChanged) { return ${this.changed(type)}(${spell(type)}(), true); } return value;`;
    return this.define('changedTexel', type, 'isChanged: bool', body);
  }

  /** `(value, before, access, location)`: records an access, or gives the value that a race's other outcome would. */
  watched(type: Type): string {
    return this.define('watched', type, `before: ${spell(type)}, access: wgtune_Access, location: u32`, () => {
      if (type.kind !== 'scalar') {
        return this.byPart(
          type,
          (part, at, offset) => `${this.watched(part)}(value${at}, before${at}, access, location + ${offset})`,
        );
      }
      const { from, to } = BITS[type.name] ?? {
        from: (value: string) => `bitcast<u32>(${value})`,
        to: (bits: string) => `bitcast<${type.name}>(${bits})`,
      };
      return `return ${to(`wgtune_access(${from('value')}, ${from('before')}, access, location)`)};`;
    });
  }

  /** `(value)`: counts the barrier that gave it. */
  afterBarrier(type: Type): string {
    return this.define('afterBarrier', type, '', () => 'wgtune_passBarrier(); return value;');
  }

  /** `()`: the barrier, counted. */
  barrier(builtin: string): string {
    return this.once(builtin, (name) => `fn ${name}() { ${builtin}(); wgtune_passBarrier(); }`);
  }

  private byPart(type: Type, call: (part: Type, accessor: string, offset: string) => string): string {
    const row = elementsOf(type);
    const steps: string[] = [];
    if (row) {
      const step = call(row.element, '[at]', `at * ${scalarCount(row.element)}u`);
      steps.push(`for (var at = 0u; at < ${row.count}u; at++) { result[at] = ${step}; }`);
    }
    let offset = 0;
    for (const { name, type: member } of type.kind === 'struct' ? type.members : []) {
      steps.push(`result.${name} = ${call(member, `.${name}`, `${offset}u`)};`);
      offset += scalarCount(member);
    }
    return `var result = value; ${steps.join(' ')} return result;`;
  }

  private define(purpose: string, type: Type, parameters: string, body: () => string): string {
    const spelt = spell(type);
    return this.once(
      `${purpose} ${spelt}`,
      (name) => `fn ${name}(value: ${spelt}, ${parameters}) -> ${spelt} { ${body()} }`,
    );
  }

  private once(key: string, write: (name: string) => string): string {
    const known = this.names.get(key);
    if (known) return known;
    const name = `wgtune_${this.names.size}`;
    this.names.set(key, name);
    this.functions.push(write(name));
    return name;
  }
}
