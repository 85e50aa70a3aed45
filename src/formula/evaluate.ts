import { CONSTANTS, type Formula, operation, Unevaluable, type Value } from './operators.js';

/** Works a formula out once. A name without a value, or an operation of a later version, matters only if it is reached. */
export function evaluate(formula: Formula, valueOfName: (name: string) => Value | undefined): Value {
  if (!Array.isArray(formula)) return formula;
  const [name, ...operands] = formula;
  const value =
    name === 'name'
      ? (valueOfName(`${operands[0]}`) ?? CONSTANTS.get(`${operands[0]}`))
      : operation(name, operands, (operand) => () => evaluate(operand, valueOfName))?.([]);
  if (value === undefined) throw new Unevaluable(`${name === 'name' ? operands[0] : name} is not known`);
  return value;
}
