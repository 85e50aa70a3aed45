import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, Unevaluable } from '../../src/client/formula.js';
import { formulaOf } from '../../src/history/portable-rules.js';
import { BINARY_OPERATORS, CONSTANTS, FUNCTIONS, UNARY_OPERATORS } from '../../src/space/operators.js';
import { Scope } from '../../src/space/scope.js';
import { InvalidJob } from '../../src/spec/invalid.js';

const VALUES = { a: 7, b: -3, c: 0.5, yes: true, text: 'x' };
const scope = Scope.ofProblem(VALUES, {});

// Drawn from the service's own tables, so that an operator added there and not to the picker fails here.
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
