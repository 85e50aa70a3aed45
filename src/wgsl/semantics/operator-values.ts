import type { BinaryOperator, Unary } from '../syntax/tree.js';
import type { Type } from './types.js';
import { componentWise, fail, listOf, type ScalarValue, type Value } from './values.js';

/** Written for numbers. JavaScript gives the same operators to bigints, whose quotients it cuts as WGSL does. */
const OPERATIONS: Record<BinaryOperator, (left: number, right: number) => ScalarValue> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : fail()),
  '%': (a, b) => (b ? a % b : fail()),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => (b >= 0 && b < 64 ? a << b : fail()),
  '>>': (a, b) => (b >= 0 ? a >> b : fail()),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
};

export function unaryValue(operator: Unary['operator'], operand: Value): Value {
  return componentWise([operand], (value) => {
    if (typeof value === 'boolean') return operator === '!' ? !value : fail();
    if (operator === '-') return -value;
    return operator === '~' && typeof value === 'bigint' ? ~value : fail();
  });
}

export function operate(operator: BinaryOperator, left: Value, right: Value): Value {
  return componentWise([left, right], (a, b) =>
    typeof a === typeof b ? OPERATIONS[operator](a as number, b as number) : fail(),
  );
}

/** The sum of a list of scalars, or of vectors. */
export function total(terms: Value): Value {
  return listOf(terms).reduce((sum, term) => operate('+', sum, term));
}

export function dot(left: Value, right: Value): Value {
  return total(operate('*', left, right));
}

/** The operands have their common scalar already. */
export function binaryValue(operator: BinaryOperator, [left, right]: [Value, Value], kinds: Type['kind'][]): Value {
  const timesVector = (vector: Value): Value =>
    total(listOf(left).map((column, index) => operate('*', column, listOf(vector)[index] ?? fail())));
  switch (operator === '*' && kinds.join(' ')) {
    case 'matrix vector':
      return timesVector(right);
    case 'matrix matrix':
      return listOf(right).map(timesVector);
    case 'vector matrix':
      return listOf(right).map((column) => dot(left, column));
    default:
      return operate(operator, left, right);
  }
}
