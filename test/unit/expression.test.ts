import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scope } from '../../src/space/scope.js';
import { InvalidJob } from '../../src/spec/invalid.js';
import { HIGHEST_LIMITS } from '../../src/spec/limits.js';
import { refusal, SEEDED } from './jobs.js';

const scope = Scope.ofProblem({ N: 10, T: 'f16', ON: true, größe: 3, toString: 4 }, { maxBindGroups: 4 });
const evaluate = (spec) => scope.compile(spec, '/here').value(scope.slots);

test.each([
  [7, 7],
  [false, false],
  ['1 + 2 * 3', 7],
  ['(1 + 2) * 3', 9],
  ['N - 3 - 2', 5],
  ['N / 4 / 2', 1.25],
  ['2 * N % 3', 2],
  ['-N + +1 - -2', -7],
  ['1e3 + .5', 1000.5],
  ['1 + 1 == 2', true],
  ['1 < 2 == 2 > 1', true],
  ['N >= 10 && N <= 10 && N != 9', true],
  ['true || false && false', true],
  ['!ON || !N', false],
  ['N && 5', true],
  ['N > 99 ? 1 : N > 5 ? 2 : 3', 2],
  ['ON + ON', 2],
  ['ON == 1', true],
  ["T == 'f16' ? 2 : 4", 2],
  ["N == '10'", false],
  ['ON ? "a" : T * 2', 'a'],
  ['ON || T * 2', true],
  ['1 <= N <= 5', false],
  ['1 < 2 < N < 11', true],
  ['1 < 20 < N < 30', false],
  ['20 > N >= 10', true],
  ['(N > 99) <= (N > 5)', true],
  ['(1 < N) < 2', true],
  ['ceil(N / 4)', 3],
  ['floor(-N / 4)', -3],
  ['round(2.5) + round(2.4)', 5],
  ['min(N, 3) + min(7)', 10],
  ['max(1, 2, N, 4)', 10],
  ['abs(-N)', 10],
  ['pow(2, N)', 1024],
  ['log2(1024)', 10],
  ['sqrt(81)', 9],
  ['sin(1)', Math.sin(1)],
  ['cos(1)', Math.cos(1)],
  ['exp(1)', Math.E],
  ['NaN', Number.NaN],
  ['-Infinity', -Infinity],
  ['limits.maxBindGroups * größe + toString', 16],
])('%s is %s', (spec, expected) => {
  expect(evaluate(spec)).toBe(expected);
});

test.each([
  ['n + 1', 'Did you mean "N"?'],
  ['limits.maxBindGroup', 'Did you mean "limits.maxBindGroups"?'],
  ['ciel(N)', 'Did you mean "ceil"?'],
  ['Math.floor(N)', 'unknown function "Math.floor". Did you mean "floor"?'],
  ['pow(2)', 'pow takes 2'],
  ['ceil(1, 2)', 'ceil takes 1'],
  ['min()', 'at least 1'],
  ['N << 1', 'no operator <<'],
  ['~N', 'no operator ~'],
  ['T + 1', '"f16" is text'],
  ['(N', 'Unclosed'],
  ['N +', 'Expected expression'],
  ['N = 1', 'Unexpected'],
  ['2 N', 'not one expression'],
  [' ', 'not one expression'],
  ['[1]', 'not one expression'],
  ['null', 'not one expression'],
  ['this', 'not one expression'],
  ['N["constructor"]', 'no table'],
  ['constructor', 'unknown name'],
  ['__proto__', 'unknown name'],
  ['N.constructor', 'unknown name'],
  ['process.pid', 'unknown name'],
  ['eval("1")', 'unknown function'],
  ['constructor(1)', 'unknown function'],
  ['Function("return 1")()', 'not one expression'],
])('%s is refused: %s', (text, message) => {
  expect(refusal(() => evaluate(text))).toEqual({ pointer: '/here', message: expect.stringContaining(message) });
});

test('text is no number', () => {
  expect(refusal(() => scope.compile('T', '').number(scope.slots)).message).toContain('gives the text "f16"');
});

test.each(['2x', 'a-b', 'limits.x', '__proto__', ''])('%j is no name', (name) => {
  expect(refusal(() => Scope.ofProblem({ [name]: 1 })).pointer).toBe(`/problem/${name}`);
});

test('nesting has a limit, and no text of the allowed length overflows the stack', () => {
  expect(evaluate(`${'-'.repeat(HIGHEST_LIMITS.expressionDepth)}1`)).toBe(1);
  expect(refusal(() => evaluate(`${'-'.repeat(HIGHEST_LIMITS.expressionDepth + 1)}1`)).message).toContain('nests over');
  for (const unit of ['(', '[', '!', 'a(', '1?']) {
    const text = unit.repeat(HIGHEST_LIMITS.expressionCharacters / unit.length);
    expect(refusal(() => evaluate(text)).message.length).toBeLessThan(300);
  }
});

test('one text gives each scope its own values, and is refused where a name is missing', () => {
  const under = (problem) => {
    const own = Scope.ofProblem(problem);
    const expression = own.compile('A - B', '/here');
    return [expression.value(own.slots), expression.reads.size];
  };
  expect(
    [
      { A: 5, B: 1 },
      { A: 7, B: 1 },
      { B: 1, A: 9 },
    ].map(under),
  ).toEqual([
    [4, 2],
    [6, 2],
    [8, 2],
  ]);
  expect(refusal(() => under({ B: 1, C: 9 })).message).toContain('unknown name "A"');
});

test('the middle of a chain is evaluated once, so nested chains do not double the work', () => {
  const text = `${'0 < ('.repeat(12)}N${') < 99'.repeat(12)}`;
  let reads = 0;
  const counted = new Proxy(scope.slots, { get: (slots, slot) => ++reads && slots[slot] });
  expect([scope.compile(text, '').value(counted), reads]).toEqual([true, 1]);
});

test('a tree printed with the fewest parentheses evaluates to its value', () => {
  const operators = [
    ['+', 1, (a, b) => a + b],
    ['-', 1, (a, b) => a - b],
    ['*', 2, (a, b) => a * b],
    ['/', 2, (a, b) => a / b],
    ['%', 2, (a, b) => a % b],
  ];
  const wrap = ({ text, rank }, needed) => (rank < needed ? `(${text})` : text);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5 },
      fc.integer({ min: -9, max: 9 }).map((value) => ({ text: `${value}`, value, rank: 3 })),
      fc.tuple(tie('tree'), fc.constantFrom(...operators), tie('tree')).map(([left, [symbol, rank, apply], right]) => ({
        text: wrap(left, rank) + symbol + wrap(right, rank + 1),
        value: apply(left.value, right.value),
        rank,
      })),
    ),
  }));
  fc.assert(
    fc.property(tree, ({ text, value }) => Object.is(evaluate(text), value)),
    SEEDED,
  );
});

test('any text gives a value or an invalid job', () => {
  const unit = fc.constantFrom(...'()[].,?:!<>=+-*"\' ;1NT', 'min', 'limits', '&&', 'null');
  const property = fc.property(fc.string({ unit, maxLength: 8 }), (text) => {
    try {
      return ['number', 'boolean', 'string'].includes(typeof evaluate(text));
    } catch (error) {
      return error instanceof InvalidJob;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
