import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/formula/evaluate.js';
import { BINARY_OPERATORS, CONSTANTS, FUNCTIONS, UNARY_OPERATORS, Unevaluable } from '../../src/formula/operators.js';
import { formulaOf } from '../../src/history/portable-rules.js';
import { Scope } from '../../src/space/scope.js';
import { InvalidJob } from '../../src/spec/invalid.js';

const VALUES = { a: 7, b: -3, c: 0.5, yes: true, text: 'x' };
const scope = Scope.ofProblem(VALUES, {});

// Drawn from the evaluator's own tables, so that an operator which does not survive its export fails here.
const { expression } = fc.letrec<{ expression: string; compound: string }>((tie) => {
  const inner = tie('expression');
  const call = ([name, { arity }]) => {
    const length = arity === 'any' ? 3 : arity;
    return fc.array(inner, { minLength: length, maxLength: length }).map((operands) => `${name}(${operands})`);
  };
  const leaf = fc.constantFrom(...Object.keys(VALUES), ...CONSTANTS.keys(), '0', '2', '1e999', 'false', '"x"');
  const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((texts) => texts.join(' '));
  const ordering = fc.constantFrom('<', '<=', '>', '>=');
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      leaf,
      tie('compound'),
      tie('compound').map((text) => `(${text})`),
    ),
    compound: fc.oneof(
      joined(inner, fc.constantFrom(...BINARY_OPERATORS.keys()), inner),
      joined(inner, ordering, inner, ordering, inner),
      joined(fc.constantFrom(...UNARY_OPERATORS.keys()), inner),
      joined(inner, fc.constant('?'), inner, fc.constant(':'), inner),
      fc.constantFrom(...FUNCTIONS).chain(call),
    ),
  };
});

function outcomeOf(compute: () => unknown): unknown {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InvalidJob || error instanceof Unevaluable) return 'fault';
    throw error;
  }
}

test('the picker evaluates an exported expression as the service does', () => {
  const agrees = (text: string): void => {
    const exported = JSON.parse(JSON.stringify(formulaOf(text)));
    const want = outcomeOf(() => scope.compile(text, '').value(scope.slots));
    expect(outcomeOf(() => evaluate(exported, (name) => VALUES[name]))).toBe(want);
  };
  fc.assert(fc.property(expression, agrees), { numRuns: 10_000 });
});

test('a call never reaches an operation that happens to have its name', () => {
  const names = fc.constantFrom('name', 'chain', 'table', 'unreadable', 'opaque');
  const refused = fc.property(names, fc.constantFrom('', ' or 1'), expression, (name, python, operand) => {
    const text = `${name}(${operand})${python}`;
    expect(outcomeOf(() => scope.compile(text, ''))).toBe('fault');
  });
  fc.assert(refused, { seed: 1, numRuns: 300 });
});

test.each([
  ['1 < a <= 9', ['chain', 1, '<', ['name', 'a'], '<=', 9]],
  ['(1 < a) <= 9', ['<=', ['<', 1, ['name', 'a']], 9]],
  ['a == b == 2', ['all equal', ['name', 'a'], ['name', 'b'], 2]],
  ['-1 if a > 2 else 1e999', ['?', ['chain', ['name', 'a'], '>', 2], ['unary-', 1], ['/', 1, 0]]],
  ['a not in range(4)', ['unary!', ['in range', ['name', 'a'], 4]]],
  ['min(limits.maxBindGroups, 2)', ['min', ['name', 'limits.maxBindGroups'], 2]],
  ['1 + sizes[0]', ['opaque']],
])('a winners table holds %s in the form that shipped pickers read', (text, formula) => {
  expect(formulaOf(text)).toEqual(formula);
});
