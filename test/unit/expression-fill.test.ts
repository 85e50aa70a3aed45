import { Float16Array } from '@petamoriken/float16';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeExpression } from '../../src/data/expression-fill.js';
import { nearestHalfBits } from '../../src/data/half.js';
import { type ElementType, encode, SCALARS, unrepresentable, writeElements } from '../../src/data/scalars.js';
import { locator } from '../../src/data/texture-formats.js';
import { BINARY_OPERATORS, CONSTANTS, FUNCTIONS, UNARY_OPERATORS } from '../../src/formula/operators.js';
import { ROWS } from '../../src/space/column-loops.js';
import { columnEvaluator } from '../../src/space/columns.js';
import { Expression } from '../../src/space/expression.js';
import type { TextureShape } from '../../src/spec/job/texture-spec.js';
import type { Config } from '../../src/spec/schema.js';
import { range } from '../../src/util/collections.js';
import { refusal, SEEDED } from './jobs.js';

const NAMES = new Map(['i', 'j', 'N', 'ON'].map((name, slot) => [name, slot]));
const EDGES = [0, -0, 1, -1, 0.5, 2 ** 31, 2 ** 32, 2 ** 52 - 1, 2 ** 52, 2 ** 53 - 1, 1e300, Infinity, Number.NaN];

const operand = fc.oneof(fc.constantFrom(...EDGES), fc.integer({ min: -9, max: 9 }), fc.maxSafeNat(), fc.double());
const rows = fc.array(operand, { minLength: ROWS, maxLength: ROWS }).map((values) => Float64Array.from(values));

/** Every operator and function, so that one which columns lack shows here. */
const arithmetic = fc.letrec<{ any: string }>((tie) => {
  const inner = tie('any');
  const pick = (table: Map<string, unknown>): fc.Arbitrary<string> => fc.constantFrom(...table.keys());
  const call = (name: string, a: string, b: string): string =>
    FUNCTIONS.get(name)?.arity === 1 ? `${name}(${a})` : `${name}(${a}, ${b})`;
  return {
    any: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('i', 'i', 'j', 'j', 'N', 'ON', '0', '3', '.5', '1e13', 'true', ...CONSTANTS.keys()),
      { weight: 4, arbitrary: fc.tuple(inner, pick(BINARY_OPERATORS), inner).map((words) => `(${words.join(' ')})`) },
      fc.tuple(pick(UNARY_OPERATORS), inner).map(([operator, a]) => `(${operator}${a})`),
      fc.tuple(inner, inner, inner).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      fc.tuple(pick(FUNCTIONS), inner, inner).map((words) => call(...words)),
    ),
  };
}).any;

function expectSameInColumns(text: string, i: Float64Array, j: Float64Array): void {
  const expression = new Expression(text, NAMES, '');
  const inputs = new Map(Object.entries({ i, j, N: 7, ON: true }));
  const oneByOne = Array.from(i, (value, row) => expression.number([value, j[row] as number, 7, true]));
  expect([...(columnEvaluator(expression.parse(), inputs)?.() ?? [])]).toEqual(oneByOne);
}

test('columns give exactly the values of one row at a time', () => {
  const [i, j] = fc.sample(rows, { ...SEEDED, numRuns: 2 }) as [Float64Array, Float64Array];
  const agrees = fc.property(arithmetic, (text) => expectSameInColumns(text, i, j));
  fc.assert(agrees, { ...SEEDED, numRuns: 1500 });
});

test.each(['i % j', '(floor(i / j) * j - 1) % j', 'floor(i / 2) % 2**32'])('%s is exact in columns', (text) => {
  const agrees = fc.property(rows, rows, (i, j) => expectSameInColumns(text, i, j));
  fc.assert(agrees, { ...SEEDED, numRuns: 40 });
});

const LENGTH = 2 * ROWS + 88;

function filled(expression: string, scope: Config = {}, texture?: TextureShape): number[] {
  const elements = new Uint32Array(LENGTH);
  const source = { kind: 'expression', expression, scope, pointer: '/fill' } as const;
  writeExpression(source, { type: 'u32', length: LENGTH, texture }, elements.buffer);
  return [...elements];
}

test.each<[string, (i: number) => number]>([
  ['i % 5 == 0 ? 2**23 + i : i * N', (i) => (i % 5 === 0 ? 2 ** 23 + i : i * 3)],
  ['100 < i <= 300', (i) => Number(i > 100 && i <= 300)],
  ['i in (1, 400)', (i) => Number(i === 1 || i === 400)],
  ["T == 'f16' ? i : 0", (i) => i],
  ['i < 2 ? starts[i] : max(i, 300, N)', (i) => [4, 9][i] ?? Math.max(i, 300)],
])('%s fills every element', (text, valueAt) => {
  const scope = { N: 3, T: 'f16', 'starts[]': [4, 9] } as unknown as Config;
  expect(filled(text, scope)).toEqual(range(LENGTH).map(valueAt));
});

test('a fault names the first element that has it, and elements past the end have none', () => {
  expect(refusal(() => filled('299 - i')).message).toContain('at i = 300, -1 does not fit');
  expect(filled(`${LENGTH - 1} - i`).at(-1)).toBe(0);
});

test("a texture's fill sees each element's texel, unless the job has those names", () => {
  const texture: TextureShape = { format: 'rgba32uint', dimension: '3d', size: [5, 3, 10] };
  const places = range(LENGTH).map(locator(texture));
  for (const [axis, name] of ['x', 'y', 'z', 'c'].entries()) {
    expect(filled(name, {}, texture)).toEqual(places.map((place) => place[axis]));
    expect(filled(`max(0, 0, ${name})`, {}, texture)).toEqual(places.map((place) => place[axis]));
    expect(new Set(filled(name, { [name]: 77 }, texture))).toEqual(new Set([77]));
  }
});

test('f16 elements have the bits that Float16Array gives, at every tie and beside it', () => {
  const halves = [...new Float16Array(Uint16Array.from(range(0x7c00)).buffer), 2 ** 16];
  const ties = halves.slice(1).map((half, below) => (half + (halves[below] as number)) / 2);
  const beside = ties.flatMap((tie) => [tie * (1 - 2 ** -40), tie * (1 + 2 ** -40)]);
  const values = [...halves, ...ties, ...beside, ...EDGES, 1e-300].flatMap((value) => [value, -value]);
  const wanted = new Uint16Array(Float16Array.from(values).buffer);
  expect(values.filter((value, index) => nearestHalfBits(value) !== wanted[index])).toEqual([]);
});

test.each(Object.keys(SCALARS) as ElementType[])('%s elements are stored and refused in bulk as one by one', (type) => {
  const { view, bounds = [], norm = { scale: 1 } } = SCALARS[type];
  const ends = [...bounds, -1, 0, 1].flatMap((end) => [-1, -0.4, 0, 0.4, 1].map((steps) => end + steps / norm.scale));
  for (const value of [...ends, ...EDGES]) {
    const [bulk, single] = [new ArrayBuffer(8), new ArrayBuffer(8)];
    const fits = !unrepresentable(type, value);
    if (fits) new view(single, 0, 2)[1] = encode(type, value);
    expect(writeElements(type, Float64Array.of(value), bulk, 1)).toBe(Number(fits));
    expect([...(new view(bulk, 0, 2) as Float32Array)]).toEqual([...(new view(single, 0, 2) as Float32Array)]);
  }
});
