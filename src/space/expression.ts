import jsep from 'jsep';
import type { ExpressionSpec } from '../job/buffer-spec.js';
import { type InvalidJob, invalid } from '../job/invalid.js';
import { LIMITS } from '../job/limits.js';
import type { Value } from '../job/schema.js';
import { at } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import { quote, suggest } from '../util/suggest.js';
import {
  BINARY_OPERATORS,
  CONSTANTS,
  type Evaluator,
  FUNCTIONS,
  OperandError,
  ORDERINGS,
  type Slots,
  toNumber,
  UNARY_OPERATORS,
} from './operators.js';

/** The names that an expression may use, each with its position among the slots. */
export type Names = ReadonlyMap<string, number>;

/** A user's expression, parsed into closures. Every fault is an `InvalidJob` at `pointer`. */
export class Expression {
  /** The slots that it reads. */
  readonly reads = new Set<number>();
  readonly text: string;
  private readonly evaluator: Evaluator;

  constructor(
    spec: ExpressionSpec,
    private readonly names: Names,
    readonly pointer: string,
  ) {
    this.text = String(spec);
    this.evaluator = typeof spec === 'string' ? this.compile(this.parse(), 0) : () => spec;
  }

  value(slots: Slots): Value {
    try {
      return this.evaluator(slots);
    } catch (error) {
      throw error instanceof OperandError ? this.fault(`${error.message}.`) : error;
    }
  }

  number(slots: Slots): number {
    const value = this.value(slots);
    if (typeof value === 'string') throw this.fault(`it gives the text ${quote(value)}, where a number is needed.`);
    return Number(value);
  }

  fault(cause: string): InvalidJob {
    return invalid(this.pointer, `In ${quote(this.text)}: ${cause}`);
  }

  private parse(): jsep.Expression {
    try {
      return jsep(this.text);
    } catch (error) {
      throw this.fault(`${messageOf(error)}. Write an expression such as "ceil(N / WG)".`);
    }
  }

  private compile(expression: jsep.Expression, depth: number): Evaluator {
    if (depth > LIMITS.expressionDepth) throw this.fault(`it nests over ${LIMITS.expressionDepth} deep. Split it.`);
    const inner = (child: jsep.Expression): Evaluator => this.compile(child, depth + 1);
    const node = expression as jsep.CoreExpression;
    switch (node.type) {
      case 'Literal': {
        const { value } = node;
        if (value === null || typeof value === 'object') break;
        return () => value;
      }
      case 'Identifier':
        return this.read(node.name);
      case 'MemberExpression':
        if (node.computed || node.object.type !== 'Identifier') break;
        return this.read(`${node.object.name}.${node.property.name}`);
      case 'UnaryExpression':
        return this.operator(UNARY_OPERATORS, node.operator)(inner(node.argument));
      case 'BinaryExpression':
        return this.binary(node, inner);
      case 'ConditionalExpression': {
        const [test, whenTrue, whenFalse] = [inner(node.test), inner(node.consequent), inner(node.alternate)];
        return (slots) => (test(slots) ? whenTrue(slots) : whenFalse(slots));
      }
      case 'CallExpression':
        return this.call(String(node.callee.name), node.arguments.map(inner));
    }
    throw this.fault('this is not one expression. Join its parts with an operator such as *, == or &&.');
  }

  private read(name: string): Evaluator {
    const slot = this.names.get(name);
    if (slot !== undefined) {
      this.reads.add(slot);
      return (slots) => slots[slot] as Value;
    }
    const constant = CONSTANTS.get(name);
    if (constant !== undefined) return () => constant;
    const alike = [...this.names.keys()].filter((known) => known.includes('.') === name.includes('.'));
    throw this.fault(`unknown name ${quote(name)}. ${suggest(name, alike)}`);
  }

  private binary(node: jsep.BinaryExpression, inner: (child: jsep.Expression) => Evaluator): Evaluator {
    const combine = this.operator(BINARY_OPERATORS, node.operator);
    const [left, right] = [inner(node.left), inner(node.right)];
    if (!ORDERINGS.has(node.operator) || !ORDERINGS.has(String(node.left.operator))) return combine(left, right);
    // "32 <= x <= 128" is a chain. Comparing the first result with 128 would always hold.
    const link = combine(inner(node.left.right as jsep.Expression), right);
    return (slots) => left(slots) && link(slots);
  }

  private operator<T>(table: Map<string, T>, symbol: string): T {
    const operator = table.get(symbol);
    if (operator) return operator;
    throw this.fault(`there is no operator ${symbol}. Use ${[...table.keys()].join(' ')}, or pow(x, y).`);
  }

  private call(name: string, operands: Evaluator[]): Evaluator {
    const called = FUNCTIONS.get(name);
    if (!called) throw this.fault(`unknown function ${quote(name)}. ${suggest(name, FUNCTIONS.keys())}`);
    const { apply, arity } = called;
    if (arity === 'any' ? operands.length === 0 : operands.length !== arity) {
      throw this.fault(`${name} takes ${arity === 'any' ? 'at least 1' : arity} argument(s), not ${operands.length}.`);
    }
    const [first, second] = [at(operands, 0), operands[1]];
    if (!second) return (slots) => apply(toNumber(first(slots)));
    if (operands.length === 2) return (slots) => apply(toNumber(first(slots)), toNumber(second(slots)));
    return (slots) => apply(...operands.map((operand) => toNumber(operand(slots))));
  }
}
