import { describe, expect, test } from 'vitest';
import { gridMatrix } from '../../src/workloads/sparse/generate.js';
import { findLevels } from '../../src/workloads/sparse/levels.js';
import { SPARSE_LIMITS } from '../../src/workloads/sparse/matrix.js';
import { type Prepared, prepare } from '../../src/workloads/sparse/prepare.js';
import { KINDS, type Kind } from '../../src/workloads/sparse/reference.js';
import { type Dense, inMixedUnits, lopsided, readText, tabulate, toDense, toText } from './matrices.js';

const times = (a: Dense, b: Dense): Dense => tabulate(a.length, (y, x) => a[y].reduce((s, v, k) => s + v * b[k][x], 0));
const plus = (a: Dense, b: Dense): Dense => tabulate(a.length, (y, x) => a[y][x] + b[y][x]);
const apply = (a: Dense, v: ArrayLike<number>): number[] => a.map((row) => row.reduce((s, e, k) => s + e * v[k], 0));

/** By Newton's iteration, which shares nothing with the code under test. */
function inverse(a: Dense): Dense {
  const squares = a.flat().reduce((sum, value) => sum + value * value, 0);
  let guess = tabulate(a.length, (y, x) => a[x][y] / squares);
  for (let step = 0; step < 30; step++) {
    const product = times(a, guess);
    guess = times(
      guess,
      tabulate(a.length, (y, x) => (y === x ? 2 : 0) - product[y][x]),
    );
  }
  return guess;
}

/** The two triangular matrices whose product is the preconditioner. */
function triangles(kind: Kind, a: Dense, size: number, { arrays }: Prepared): [Dense, Dense] {
  const side = (y: number, x: number) => Math.sign(Math.floor(x / size) - Math.floor(y / size));
  const only = (dense: Dense, sign: number) => tabulate(a.length, (y, x) => (side(y, x) === sign ? dense[y][x] : 0));
  const factors = tabulate(a.length, (y, x) => {
    const [row, within] = [Math.floor(y / size), (y % size) * size + (x % size)];
    if (kind === 'dilu') return side(y, x) === 0 ? arrays.factors[row * size * size + within] : 0;
    const [, start, , end] = arrays.lowerRows.subarray(4 * arrays.slots[row]);
    const offset = arrays.columns.subarray(start, end).indexOf(Math.floor(x / size));
    return offset < 0 ? 0 : arrays.factors[(start + offset) * size * size + within];
  });
  const diagonal = inverse(only(factors, 0));
  const identity = tabulate(a.length, (y, x) => Number(y === x));
  if (kind === 'ilu0') return [plus(identity, only(factors, -1)), plus(diagonal, only(factors, 1))];
  return [plus(diagonal, only(a, -1)), plus(identity, times(factors, only(a, 1)))];
}

function expectClose(got: ArrayLike<number>, want: ArrayLike<number>): void {
  expect(Math.max(...Array.from(got, (value, index) => Math.abs(value - want[index])))).toBeLessThan(1e-4);
}

describe.each(KINDS)('the host reference for %s', (kind) => {
  test.each([1, 2, 3, 7])('meets the definition with blocks of %i', (size) => {
    // Near 1, so that it is not rescaled.
    const a = lopsided(8, size).map((row) => row.map((value) => value / (4 * size)));
    const prepared = prepare(readText(toText(a), size), kind);
    const [lower, upper] = triangles(kind, a, size, prepared);
    // DILU equals the matrix on its diagonal blocks, and ILU0 wherever the matrix has an entry.
    const isKept = (y: number, x: number) =>
      Math.floor(y / size) === Math.floor(x / size) || (kind === 'ilu0' && a[y][x] !== 0);
    const product = times(lower, upper);
    expectClose(tabulate(a.length, (y, x) => (isKept(y, x) ? product[y][x] : a[y][x])).flat(), a.flat());
    const { rhs, lowerSolution, upperSolution } = prepared.arrays;
    expectClose(apply(lower, lowerSolution), rhs);
    expectClose(apply(upper, upperSolution), lowerSolution);
  });

  test.each([
    ['tiny values', lopsided(30, 3).map((row) => row.map((value) => value * 1e-9))],
    ['mixed units', inMixedUnits(lopsided(30, 3))],
  ])('keeps its tolerances far under the results, with %s', (_, dense) => {
    const { arrays, verify } = prepare(readText(toText(dense), 3), kind);
    const outputs = { factors: arrays.factors, lower: arrays.lowerSolution, upper: arrays.upperSolution };
    for (const [name, values] of Object.entries(outputs)) {
      const magnitudes = values.filter(Boolean).map(Math.abs).sort();
      expect(verify[name].atol).toBeGreaterThan(0);
      expect(verify[name].atol).toBeLessThan(0.01 * magnitudes[Math.floor(magnitudes.length / 10)]);
    }
  });

  test.each([
    [
      [
        [1, 1],
        [1, 0],
      ],
      1,
      /diagonal is missing from row 2\b/,
    ],
    [
      [
        [1, 2],
        [2, 4],
      ],
      1,
      /block of row 2 is singular/,
    ],
    [
      [
        [0.1, 0.7],
        [0.3, 2.1],
      ],
      2,
      /block row 1 \(rows 1 to 2\) is singular/,
    ],
    [
      [
        [1, 0],
        [0, 0],
      ],
      2,
      /block row 1 .* is singular/,
    ],
    [tabulate(200, (y, x) => (y === x ? 1 : y === x + 1 ? 3 : 0)), 1, /lower solve overflows f32 at row \d+/],
  ])('names the row that it cannot work with (%#)', (dense, size, message) => {
    expect(() => prepare(readText(toText(dense), size), kind)).toThrow(message);
  });
});

describe('levels', () => {
  test('of the upper triangle do not come from the lower', () => {
    const matrix = readText(
      toText([
        [1, 1, 0],
        [0, 1, 1],
        [0, 0, 1],
      ]),
    );
    expect(findLevels(matrix, 'lower')).toEqual({ order: Uint32Array.of(0, 1, 2), starts: Uint32Array.of(0, 3) });
    expect(findLevels(matrix, 'upper')).toEqual({ order: Uint32Array.of(2, 1, 0), starts: Uint32Array.of(0, 1, 2, 3) });
  });

  test('of a grid are its diagonal planes', () => {
    const matrix = gridMatrix([4, 3, 2], 1);
    const cell = (index: number) => [index % 4, Math.floor(index / 4) % 3, Math.floor(index / 12)];
    const steps = (a: number, b: number) => cell(a).reduce((sum, at, axis) => sum + Math.abs(at - cell(b)[axis]), 0);
    expect(toDense(matrix).map((row) => row.map(Math.sign))).toEqual(tabulate(24, (y, x) => [1, -1][steps(y, x)] ?? 0));
    expect([...findLevels(matrix, 'lower').starts]).toEqual([0, 1, 4, 9, 15, 20, 23, 24]);
  });

  test('and sizes are limited', () => {
    expect(findLevels(gridMatrix([SPARSE_LIMITS.levels, 1, 1], 1), 'lower').starts).toHaveLength(
      SPARSE_LIMITS.levels + 1,
    );
    expect(() => findLevels(gridMatrix([SPARSE_LIMITS.levels + 1, 1, 1], 1), 'lower')).toThrow(/row 65537 .* levels/);
    expect(() => gridMatrix([200, 200, 200], 7)).toThrow(/values in its blocks, and the limit is/);
  });
});
