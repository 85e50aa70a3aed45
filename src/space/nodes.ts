import { type Formula, FUNCTIONS } from '../formula/operators.js';

// What a parser gives beside the operations of formula/operators.ts. No winners table holds these.

/** Followed by a table's name and an index. */
export const TABLE = 'table';
/** Followed by a name and its arguments, which that name does not take. */
export const BAD_CALL = 'bad call';
/** Stands for text that parses, but is no expression of ours. */
export const UNREADABLE = 'unreadable';

/** Keeps a user's `name(x)` or `chain(x)` from being read as the operation of that name. */
export function callOf(name: string, operands: Formula[]): Formula {
  const arity = FUNCTIONS.get(name)?.arity;
  const fits = arity === 'any' ? operands.length > 0 : operands.length === arity;
  return fits ? [name, ...operands] : [BAD_CALL, name, ...operands];
}
