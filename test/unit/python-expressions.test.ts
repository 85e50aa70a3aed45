import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate as evaluateFormula } from '../../src/formula/evaluate.js';
import { formulaOf } from '../../src/history/portable-rules.js';
import { Scope } from '../../src/space/scope.js';
import { InvalidJob } from '../../src/spec/invalid.js';
import { refusal, SEEDED, variablesOf } from './jobs.js';

const PROBLEM = { x: 64, y: 4, T: 'f16', ON: true };

/** As an application's picker works it out from an exported table. */
const offline = (text) => evaluateFormula(formulaOf(text), (name) => PROBLEM[name]);

function evaluate(text, problem = PROBLEM) {
  const scope = Scope.ofProblem(problem, { maxBindGroups: 4 }, { sizes: [5, 7] });
  return scope.compile(text, '/here').value(scope.slots);
}

test.each([
  ['not x == 3 and y == 4 or False', true],
  ['not (x > 1) or not ON', false],
  ['0 or y', 4],
  ['x and 0', 0],
  ['max(x if y else 99) + int(not -y)', 64],
  ['-7 // 2', -4],
  ['x // 5 * 5', 60],
  ['-7 % 3', -1],
  ['-2**2', -4],
  ['2**3**2', 512],
  ['2**-1', 0.5],
  ['True + True', 2],
  ['32 <= x <= 128 and 1 < y == 4 != 5', true],
  ['x == 64 == y * 16', true],
  ['x == y == 0', false],
  ['x == 64 == ON', true],
  ['(x == 64) == 64', false],
  ["y in [1, 2, 4] and T not in ('f32',) and x in {64}", true],
  ['y in []', false],
  ['x in range(0, 65, 32) and x not in range(64) and y not in range(1, 9, 2) and y in range(8, 0, -2)', true],
  ['1 if x < 9 else 2 if y < 9 else 3', 2],
  ['int(-7 / 2) + math.ceil(math.log2(x + 1)) + math.gcd(x, 24)', 12],
  [`lambda p: p["x"] * p['y'] <= 256`, true],
  ['lambda x, y: x // y', 16],
  ['ON && !false and x > 1 ? y // 4 : limits.maxBindGroups', 1],
])('%s is %s', (text, expected) => {
  expect([evaluate(text), offline(text)]).toEqual([expected, expected]);
});

test('tables and limits can be read', () => {
  expect(evaluate('sizes[y // 4] ** limits.maxBindGroups')).toBe(7 ** 4);
});

test("a job's own names come before Python's words", () => {
  const names = { not: 5, in: 2, or: 3, True: 9, lambda: 10 };
  const texts = ['not - 1', 'in * or', 'True', 'lambda // in', 'lambda if in in [2] else or'];
  expect(texts.map((text) => evaluate(text, names))).toEqual([4, 6, 9, 5, 10]);
});

test.each([
  ['x and', 'Expected a value at the end'],
  ['1 if x', 'Expected "else"'],
  ['x in 3', 'a list such as'],
  ['x in range(0, 9, 0)', 'cannot be 0'],
  ['not z', 'unknown name "z"'],
  ['lambda p: p["X"]', 'Did you mean "x"'],
  ['math.cel(x)', 'Did you mean "math.ceil"'],
  [`${'not '.repeat(9000)}x`, 'In "not not'],
])('fault %# is explained', (text, message) => {
  expect(refusal(() => evaluate(text)).message).toContain(message);
});

test('restrictions in this syntax shape a space', () => {
  const values = { from: 1, to: 8 };
  const restrictions = ['lambda p: p["a"] ** 2 // p["b"] == 4', 'a not in [4] or b == 5'];
  expect([
    ...variablesOf({ parameters: { a: values, b: values }, restrictions })
      .space(1e4)
      .points(),
  ]).toEqual([
    [1, 0],
    [2, 1],
    [4, 5],
    [5, 7],
  ]);
});

test("a tree printed with Python's fewest parentheses evaluates to its value", () => {
  // With the least rank that each operand may have bare.
  const operators = [
    [' or ', 1, [1, 2], (a, b) => a || b],
    [' and ', 2, [2, 3], (a, b) => a && b],
    ['<', 4, [5, 5], (a, b) => a < b],
    ['==', 4, [5, 5], (a, b) => Number(a) === Number(b)],
    ['-', 5, [5, 6], (a, b) => a - b],
    ['*', 6, [6, 7], (a, b) => a * b],
    ['//', 6, [6, 7], (a, b) => Math.floor(a / b)],
    ['**', 8, [9, 7], (a, b) => a ** b],
  ];
  const wrap = ({ text, rank }, needed) => (rank < needed ? `(${text})` : text);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.nat(4).map((value) => ({ text: `${value}`, value, rank: 9 })),
      tie('tree').map((inner) => ({ text: `not ${wrap(inner, 3)}`, value: !inner.value, rank: 3 })),
      tie('tree').map((inner) => ({ text: `-${wrap(inner, 7)}`, value: -inner.value, rank: 7 })),
      fc.tuple(tie('tree'), tie('tree'), tie('tree')).map(([first, test, second]) => ({
        text: `${wrap(first, 1)} if ${wrap(test, 1)} else ${second.text}`,
        value: test.value ? first.value : second.value,
        rank: 0,
      })),
      {
        weight: 4,
        arbitrary: fc
          .tuple(tie('tree'), fc.constantFrom(...operators), tie('tree'))
          .map(([left, [symbol, rank, needs, apply], right]) => ({
            text: wrap(left, needs[0]) + symbol + wrap(right, needs[1]),
            value: apply(left.value, right.value),
            rank,
          })),
      },
    ),
  }));
  fc.assert(
    fc.property(tree, ({ text, value }) => Object.is(evaluate(text), value)),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('any run of these words gives a value or an invalid job', () => {
  const word = fc.constantFrom(
    ...'not and or in if else lambda range x y T 1 "x" " ** // ( ) [ ] , : . - <'.split(' '),
  );
  const property = fc.property(fc.array(word, { maxLength: 7 }), (words) => {
    try {
      return ['number', 'boolean', 'string'].includes(typeof evaluate(words.join(' ')));
    } catch (error) {
      return error instanceof InvalidJob;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
