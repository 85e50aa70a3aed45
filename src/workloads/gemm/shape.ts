import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed } from '../../spec/schema.js';

const Size = (description: string) => Type.Integer({ minimum: 1, maximum: 2 ** 30, description });
const Scale = (description: string) => Type.Number({ minimum: -1e30, maximum: 1e30, description });
const leading = (matrix: string) =>
  Size(`The stride between the rows of ${matrix} as stored, or its columns. Default: packed.`);

/** C = alpha * op(A) * op(B) + beta * C. */
export const Shape = Closed({
  m: Size('Rows of op(A) and of C.'),
  n: Size('Columns of op(B) and of C.'),
  k: Size('Columns of op(A), and rows of op(B).'),
  type: Choice(['f32', 'f16'], { description: 'Default f32. Sums are kept in f32 under both.' }),
  transA: Type.Boolean({ description: 'A is stored k by m.' }),
  transB: Type.Boolean({ description: 'B is stored n by k.' }),
  transC: Type.Boolean({ description: 'C is stored n by m.' }),
  columnMajor: Type.Boolean({ description: 'Default false: rows are contiguous.' }),
  lda: leading('A'),
  ldb: leading('B'),
  ldc: leading('C'),
  alpha: Scale('Default 1.'),
  beta: Scale('Default 0, which ignores what C held.'),
});
export type Shape = Static<typeof Shape>;
