import type { Expression, Identifier } from '../syntax/tree.js';
import {
  type ArrayType,
  commonScalar,
  isFloat,
  SCALARS,
  type Scalar,
  SUFFIXES,
  type Texture,
  type Type,
  UNKNOWN,
  vectorOf,
  withinTypeDepth,
  withScalar,
} from './types.js';

/** How to read template arguments. */
export interface Arguments {
  typeNamed(expression: Expression): Type;
  countOf(expression: Expression): Pick<ArrayType, 'count' | 'countText'>;
}

const SCALAR = /^(?:bool|[fiu]32|f16)$/;
const VECTOR_OR_MATRIX = /^(?:vec|mat([234])x)([234])([fhiu]?)$/;
const TEXTURE = /^texture_(?:(storage|depth)_)?(?:multisampled_)?(1d|2d|2d_array|3d|cube|cube_array|external)$/;

export function defaultAccess(space: string): string {
  return space === 'function' || space === 'private' || space === 'workgroup' ? 'read_write' : 'read';
}

/** The type that a name such as `vec4<f32>` stands for, where the module does not declare that name. */
export function predeclaredType({ name, templateArguments }: Identifier, read: Arguments): Type | undefined {
  if (SCALAR.test(name)) return SCALARS[name as Scalar['name']];
  if (name === 'sampler' || name === 'sampler_comparison') return { kind: 'sampler', name };
  const [first, second, third] = templateArguments;
  if (name.startsWith('texture_')) return texture(name, first, second, read);
  if (name === 'ptr' && second) {
    const [space, store] = [wordOf(first) ?? '', read.typeNamed(second)];
    if (store.kind === 'pointer') return undefined;
    return { kind: 'pointer', space, access: wordOf(third) ?? defaultAccess(space), store };
  }
  if (name === 'array' && first) {
    const element = read.typeNamed(first);
    if (element.kind === 'pointer') return undefined;
    return withinTypeDepth({ kind: 'array', element, ...(second ? read.countOf(second) : { count: 'runtime' }) });
  }
  const [, columns, rows, suffix = ''] = VECTOR_OR_MATRIX.exec(name) ?? [];
  if (!rows && name !== 'atomic') return undefined;
  const element = SUFFIXES[suffix] ?? (first && read.typeNamed(first));
  if (element?.kind !== 'scalar') return undefined;
  return rows ? vectorOrMatrix(columns, rows, element) : { kind: 'atomic', element };
}

/** The type that `vec2(…)`, `mat2x2(…)` or `array(…)` takes from its arguments. */
export function inferredType({ name, templateArguments }: Identifier, given: readonly Type[]): Type | undefined {
  if (templateArguments.length > 0) return undefined;
  const [, columns, rows] = VECTOR_OR_MATRIX.exec(name) ?? [];
  if (!rows && name !== 'array') return undefined;
  const [first] = given;
  const scalar = first ? commonScalar(given) : SCALARS['abstract-int'];
  if (rows) {
    if (!scalar) return UNKNOWN;
    return vectorOrMatrix(columns, rows, columns && !isFloat(scalar) ? SCALARS['abstract-float'] : scalar);
  }
  if (!first || first.kind === 'pointer') return UNKNOWN;
  const element = scalar ? withScalar(first, scalar) : (given.find(({ kind }) => kind === 'unknown') ?? first);
  return withinTypeDepth({ kind: 'array', element, count: given.length });
}

function vectorOrMatrix(columns: string | undefined, rows: string, element: Scalar): Type {
  if (!columns) return vectorOf(Number(rows), element);
  return { kind: 'matrix', columns: Number(columns), rows: Number(rows), element };
}

function texture(
  name: string,
  first: Expression | undefined,
  second: Expression | undefined,
  read: Arguments,
): Texture | undefined {
  const [, family, shape] = TEXTURE.exec(name) ?? [];
  if (!shape) return undefined;
  const dimension = shape === 'external' ? '2d' : (shape as Texture['dimension']);
  if (family === 'depth' || shape === 'external') return { kind: 'texture', name, dimension, sampled: SCALARS.f32 };
  if (family === 'storage') {
    const [format, access] = [wordOf(first), wordOf(second)];
    if (!format || !access) return undefined;
    const sampled = format.endsWith('uint') ? SCALARS.u32 : format.endsWith('sint') ? SCALARS.i32 : SCALARS.f32;
    return { kind: 'texture', name, dimension, sampled, format, access };
  }
  const sampled = first && read.typeNamed(first);
  return sampled?.kind === 'scalar' ? { kind: 'texture', name, dimension, sampled } : undefined;
}

function wordOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'identifier' ? expression.name : undefined;
}
