import type { Binary, Call, Expression, Identifier } from '../syntax/tree.js';
import { BUILTIN_VALUES } from './builtin-values.js';
import { memberIndex } from './operator-types.js';
import { binaryValue, unaryValue } from './operator-values.js';
import { commonScalar, type Type } from './types.js';
import {
  construct,
  convert,
  fail,
  listOf,
  literalValue,
  NO_VALUE,
  type Value,
  type ValueBudget,
  withScalars,
} from './values.js';

/** What evaluating one expression needs to know of those under it. */
export interface Operands {
  typeOf(expression: Expression): Type;
  valueOf(expression: Expression): Value | undefined;
  /** The value of the `const` or `override` that a name refers to. */
  valueNamed(identifier: Identifier): Value | undefined;
  isBuiltin(identifier: Identifier): boolean;
}

/** Gives undefined in place of failing. */
export function attempt(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    if (error === NO_VALUE) return undefined;
    throw error;
  }
}

/** The value of an expression that reads nothing at run time. */
export function evaluate(expression: Expression, operands: Operands, budget: ValueBudget): Value | undefined {
  // These have their type's scalars already, and copying a table at each mention would cost.
  if (expression.kind === 'identifier') return operands.valueNamed(expression);
  if (expression.kind === 'parenthesized') return operands.valueOf(expression.inner);
  const type = operands.typeOf(expression);
  return budget.take(type) ? attempt(() => convert(compute(expression, type, operands), type)) : undefined;
}

function compute(expression: Expression, type: Type, operands: Operands): Value {
  const of = (operand: Expression): Value => operands.valueOf(operand) ?? fail();
  switch (expression.kind) {
    case 'literal':
      return literalValue(expression.text);
    case 'unary':
      return unaryValue(expression.operator, of(expression.operand));
    case 'binary':
      return binary(expression, operands);
    case 'call':
      return call(expression, type, operands);
    case 'index':
      return listOf(of(expression.base))[Number(of(expression.index))] ?? fail();
    case 'member': {
      const [base, parts] = [operands.typeOf(expression.base), listOf(of(expression.base))];
      const { text } = expression.member;
      if (base.kind === 'struct') return parts[memberIndex(base, text)] ?? fail();
      const picked = [...text].map((letter) => parts['xyzwrgba'.indexOf(letter) % 4] ?? fail());
      return picked.length > 1 ? picked : (picked[0] as Value);
    }
    default:
      return fail();
  }
}

function binary({ operator, left, right }: Binary, operands: Operands): Value {
  const first = operands.valueOf(left) ?? fail();
  if ((operator === '&&' && first === false) || (operator === '||' && first === true)) return first;
  const second = operands.valueOf(right) ?? fail();
  const types = [operands.typeOf(left), operands.typeOf(right)];
  const kinds = types.map(({ kind }) => kind);
  if (kinds.includes('array') || kinds.includes('struct')) fail();
  if (operator === '<<' || operator === '>>') return binaryValue(operator, [first, second], kinds);
  const scalar = commonScalar(types) ?? fail();
  return binaryValue(operator, [withScalars(first, scalar), withScalars(second, scalar)], kinds);
}

function call({ callee, arguments: given }: Call, type: Type, operands: Operands): Value {
  const values = given.map((argument) => operands.valueOf(argument));
  const builtin = operands.isBuiltin(callee) ? BUILTIN_VALUES.get(callee.name) : undefined;
  // A job's value may be written as select(old, new, true), where the old one need not have a value.
  if (builtin && callee.name === 'select' && typeof values[2] === 'boolean') return values[Number(values[2])] ?? fail();
  const known = values.map((value) => value ?? fail());
  if (!builtin) return construct(type, known);
  const types = given.map((argument) => operands.typeOf(argument));
  const areNumeric = types.every(({ kind }) => kind === 'scalar' || kind === 'vector' || kind === 'matrix');
  return areNumeric && known.length > 0 && known.length <= 4 ? builtin(known, types, type) : fail();
}
