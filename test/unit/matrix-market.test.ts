import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BadMatrix, SPARSE_LIMITS } from '../../src/workloads/sparse/matrix.js';
import { prepare } from '../../src/workloads/sparse/prepare.js';
import { GENERAL, readText, toDense } from './matrices.js';

const SEEDED = { seed: 7, numRuns: 400 };
const SPELLINGS: ((quarters: number) => string)[] = [
  (quarters) => `${quarters / 4}`,
  (quarters) => (quarters / 4).toExponential(6).toUpperCase(),
  (quarters) => (quarters / 4).toExponential(6).replace('e', 'D'),
  (quarters) => `${quarters * 25}.d-2`,
  (quarters) => `${quarters * 25}.0-002`,
  (quarters) => `${quarters < 0 ? '' : '+'}${quarters / 4}`.replace(/\b0\./, '.'),
];

const files = fc.record({
  blockSize: fc.integer({ min: 1, max: 7 }),
  rows: fc.integer({ min: 1, max: 4 }),
  symmetry: fc.constantFrom('general', 'symmetric', 'skew-symmetric'),
  entries: fc.array(
    fc.record({
      at: fc.tuple(fc.nat(99), fc.nat(99)),
      quarters: fc.integer({ min: -99, max: 99 }),
      spell: fc.constantFrom(...SPELLINGS),
      gap: fc.constantFrom(' ', '\t', '   '),
      after: fc.constantFrom([], [''], ['% größe 1 2 3'], [' \t']),
    }),
    { maxLength: 40, size: 'max' },
  ),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  bom: fc.constantFrom('', '\uFEFF'),
  shouts: fc.boolean(),
  listsUpper: fc.boolean(),
  endsLine: fc.boolean(),
  chunkBytes: fc.integer({ min: 1, max: 50 }),
});

describe('the Matrix Market reader', () => {
  test('reads the same matrix however it is spelled, ordered and split', () => {
    const property = fc.property(files, (file) => {
      const size = file.rows * file.blockSize;
      const mirror = { general: 0, symmetric: 1, 'skew-symmetric': -1 }[file.symmetry];
      const want = Array.from({ length: size }, () => new Array(size).fill(0));
      const listed = file.entries.flatMap(({ at, quarters, spell, gap, after }) => {
        let [row, column] = [at[0] % size, at[1] % size];
        if (mirror !== 0 && row < column !== file.listsUpper) [row, column] = [column, row];
        if (mirror < 0 && row === column) return [];
        want[row][column] += quarters / 4;
        if (row !== column) want[column][row] += (mirror * quarters) / 4;
        return [[['', row + 1, column + 1, spell(quarters)].join(gap), ...after]];
      });
      const banner = `%%MatrixMarket matrix coordinate real ${file.symmetry}`;
      const head = [file.shouts ? banner.toUpperCase() : banner, '%', '', `${size} ${size} ${listed.length}`];
      const text = file.bom + [...head, ...listed.flat()].join(file.newline) + (file.endsLine ? file.newline : '');
      expect(toDense(readText(text, file.blockSize, file.chunkBytes))).toEqual(want);
    });
    fc.assert(property, SEEDED);
  });

  test('gives a damaged file a message or a result, and never crashes', () => {
    const whole = `${GENERAL}\n4 4 6\n1 1 4\n2 2 5\n3 3 6\n4 4 7\n1 3 -1\n4 2 2.5\n`;
    const damage = fc.constantFrom('', '\n', ' ', '-', '0', '9', 'e99', 'e308', 'e-320', '%', '\0', 'NaN');
    const property = fc.property(fc.nat(whole.length), fc.nat(3), damage, (at, cut, text) => {
      let tolerances: object;
      try {
        tolerances = prepare(readText(whole.slice(0, at) + text + whole.slice(at + cut)), 'ilu0').verify;
      } catch (error) {
        expect(error).toBeInstanceOf(BadMatrix);
        expect((error as Error).message).toMatch(/(line|row) \d/i);
        return;
      }
      for (const { atol } of Object.values(tolerances)) expect(Number.isFinite(atol)).toBe(true);
    });
    fc.assert(property, SEEDED);
  });

  test("reads SciPy's unsigned integers", () => {
    expect(toDense(readText('%%MatrixMarket matrix coordinate unsigned-integer general\n1 1 1\n1 1 7'))).toEqual([[7]]);
  });

  test('gives a pattern a dominant diagonal, and counts a repeated entry once', () => {
    const pattern = (entries: string[]) =>
      toDense(
        readText(
          ['%%MatrixMarket matrix coordinate pattern symmetric', `3 3 ${entries.length}`, ...entries].join('\n'),
        ),
      );
    const dense = pattern(['1 1', '2 2', '3 3', '3 1']);
    expect(dense.map((row) => row.map(Math.sign))).toEqual([
      [1, 0, -1],
      [0, 1, 0],
      [-1, 0, 1],
    ]);
    for (const row of dense) expect(row.reduce((a, b) => a + b)).toBeGreaterThan(0);
    expect(pattern(['3 1', '1 1', '2 2', '3 3', '3 1', '1 3'])).toEqual(dense);
  });

  test.each([
    ['', /Line 1: .*without a banner/],
    ['2 2 2\n1 1 1\n2 2 1', /Line 1: expected a banner/],
    ['%%MatrixMarket matrix array real general\n1 1\n1', /Line 1: .*"array".*"coordinate"/],
    ['%%MatrixMarket matrix coordinate complex hermitian', /Line 1: .*"complex".*"real"/],
    [`${GENERAL}\n% only`, /Line 2: .*size line/],
    [`${GENERAL}\n2 3 1`, /Line 2: .*2 by 3/],
    [`${GENERAL}\r\n\r\n2 2 3\r\n1 1 1\r\n2 2 1\r\n`, /Line 5: .*after 2 of the 3 entries that line 3/],
    [`${GENERAL}\n2 2 200000000\n1 1 1`, /after 1 of the 200000000/],
    [`${GENERAL}\n2 2 1\n1 1 1\n2 2 1`, /Line 4: .*goes on after the 1 entries/],
    [`${GENERAL}\n2 2 1\n0 1 1`, /Line 3: row 0 .*Count from 1/],
    [`${GENERAL}\n2 2 1\n1 3 1`, /Line 3: column 3/],
    [`${GENERAL}\n2 2 1\n1 1`, /Line 3: expected "row column value"/],
    [`${GENERAL}\n2 2 1\n1 1 1,5`, /Line 3: "1,5" is not a finite number/],
    [`${GENERAL}\n2 2 1\n1 1 0x10`, /Line 3: "0x10"/],
    [`${GENERAL}\n2 2 1\n1 1 1e999`, /Line 3: "1e999"/],
    [`${GENERAL}\n99999999 99999999 1`, /99999999 block rows, and the limit is/],
    ['%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n1 1 3', /Line 3: .*zero diagonal/],
    ['%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 3\n1 2 3', /Row 1, column 2 .*both sides/],
  ])('refuses %j', (text, message) => {
    expect(() => readText(text, 1, 1)).toThrow(message);
  });

  test('refuses a size that the blocks do not divide, and an endless line', () => {
    expect(() => readText(`${GENERAL}\n4 4 0`, 3)).toThrow(/Line 2: blockSize 3 does not divide the 4 rows/);
    expect(() => readText('x'.repeat(SPARSE_LIMITS.lineCharacters + 1))).toThrow(/Line 1 has over/);
  });
});
