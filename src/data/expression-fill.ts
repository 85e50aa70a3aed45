import { ROWS } from '../space/column-loops.js';
import { columnEvaluator, type Inputs } from '../space/columns.js';
import { Expression } from '../space/expression.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import type { TextureShape } from '../spec/job/texture-spec.js';
import type { Config, Value } from '../spec/schema.js';
import { at } from '../util/collections.js';
import { type ElementType, unrepresentable, writeElements } from './scalars.js';
import { type Level, levelsOf, texelOf } from './texture-formats.js';

export interface ExpressionSource {
  kind: 'expression';
  expression: ExpressionSpec;
  /** The job's values that it reads. */
  scope: Config;
  pointer: string;
}

export const INDEX_NAME = 'i';
/** What a texture's fill also sees, unless the job has names of its own like these. */
export const TEXEL_NAMES = ['x', 'y', 'z', 'c', 'mipLevel'];

interface Shape {
  type: ElementType;
  length: number;
  texture?: TextureShape;
}

export function writeExpression(source: ExpressionSource, shape: Shape, target: ArrayBuffer): void {
  evaluateRows(source, shape, (values, start) => writeElements(shape.type, values, target, start));
}

/** Evaluates the expression for each element. `write` gives how many values came before the first that did not fit. */
export function evaluateRows(
  { expression: spec, scope, pointer }: ExpressionSource,
  { type, length, texture }: Shape,
  write: (values: Float64Array, start: number) => number,
): void {
  const indexes = new Float64Array(ROWS);
  const texels = TEXEL_NAMES.map(() => new Float64Array(ROWS));
  // Of two like names the later wins.
  const inputs: Inputs = new Map<string, Value | Float64Array>([
    ...TEXEL_NAMES.map((name, axis) => [name, at(texels, axis)] as const),
    ...Object.entries(scope),
    [INDEX_NAME, indexes],
  ]);
  const expression = new Expression(spec, new Map([...inputs.keys()].map((name, slot) => [name, slot])), pointer);
  const inColumns = typeof spec === 'string' ? columnEvaluator(expression.parse(), inputs) : undefined;
  const rowByRow = rowEvaluator(expression, inputs);
  const locateNextRows = texture && texelCounter(texture, texels);
  for (let start = 0; start < length; start += ROWS) {
    for (let row = 0; row < ROWS; row++) indexes[row] = start + row;
    locateNextRows?.();
    const count = Math.min(ROWS, length - start);
    const values = inColumns?.().subarray(0, count) ?? rowByRow(count);
    const written = write(values, start);
    if (written < count)
      throw expression.fault(`at i = ${start + written}, ${unrepresentable(type, at(values, written))}`);
  }
}

/** Works out the first `count` rows one at a time, for the expressions that columns cannot serve. */
function rowEvaluator(expression: Expression, inputs: Inputs): (count: number) => Float64Array {
  const given = [...inputs.values()];
  const slots = given.map((input) => (input instanceof Float64Array ? 0 : input));
  const varying = [...expression.reads].filter((slot) => given[slot] instanceof Float64Array);
  const values = new Float64Array(ROWS);
  return (count) => {
    for (let row = 0; row < count; row++) {
      for (const slot of varying) slots[slot] = (given[slot] as Float64Array)[row] as number;
      values[row] = expression.number(slots);
    }
    return values.subarray(0, count);
  };
}

/** Each call fills the columns of `TEXEL_NAMES` for the next rows. Counting is quicker than dividing. */
function texelCounter(shape: TextureShape, columns: Float64Array[]): () => void {
  const channels = texelOf(shape.format).channels.length;
  const levels = levelsOf(shape);
  const [xs, ys, zs, cs, ms] = columns as [Float64Array, Float64Array, Float64Array, Float64Array, Float64Array];
  let [x, y, z, channel, mipLevel] = [0, 0, 0, 0, 0];
  let [width, height, depth] = shape.size;
  return () => {
    for (let row = 0; row < ROWS; row++) {
      xs[row] = x;
      ys[row] = y;
      zs[row] = z;
      cs[row] = channel;
      ms[row] = mipLevel;
      if (++channel < channels) continue;
      channel = 0;
      if (++x < width) continue;
      x = 0;
      if (++y < height) continue;
      y = 0;
      if (++z < depth || mipLevel + 1 === levels.length) continue;
      z = 0;
      [width, height, depth] = (levels[++mipLevel] as Level).size;
    }
  };
}
