import type jsep from 'jsep';
import { LRUCache } from 'lru-cache';
import { type InvalidJob, invalid } from '../spec/invalid.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import { HIGHEST_LIMITS, type JobLimits, stateLimit } from '../spec/limits.js';
import type { Value } from '../spec/schema.js';
import { at } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import { quote, suggest } from '../util/suggest.js';
import {
  BINARY_OPERATORS,
  CONSTANTS,
  type Evaluator,
  equal,
  FUNCTIONS,
  isInRange,
  OperandError,
  type Slots,
  toNumber,
  UNARY_OPERATORS,
} from './operators.js';
import type { Chain } from './python-syntax.js';
import { chainEndingAt, dottedName, parseExpression, type SyntaxNode } from './syntax.js';

/** The names that an expression may use, each with its position among the slots. */
export type Names = ReadonlyMap<string, number>;

/** A table's slot holds its list, under a name that only indexing can reach. */
export function tableName(name: string): string {
  return `${name}[]`;
}

/** Each case of a job compiles the same texts. An evaluator serves wherever its names lie in the same slots. */
let compiled = newCache();

function newCache(): LRUCache<string, { evaluator: Evaluator; slots: [string, number | undefined][] }> {
  return new LRUCache({ max: 8192, maxSize: 2 ** 19, sizeCalculation: (_entry, key) => key.length });
}

/** For after a time limit has stopped this thread, which may have left the cache half changed. */
export function forgetExpressions(): void {
  compiled = newCache();
}

/** "a == b == c" asks for three equal values. With a boolean among them it stays (a == b) == c, which makes sense then. */
function allEqual(operands: Evaluator[]): Evaluator {
  return (slots) => {
    const values = operands.map((operand) => operand(slots));
    if (values.some((value) => typeof value === 'boolean')) return values.reduce(equal);
    return values.every((value) => equal(value, at(values, 0)));
  };
}

function membership(item: Evaluator, members: Evaluator[], isRange: boolean): Evaluator {
  return (slots) => {
    const value = item(slots);
    if (!isRange) return members.some((member) => equal(value, member(slots)));
    return isInRange(
      toNumber(value),
      members.map((bound) => toNumber(bound(slots))),
    );
  };
}

/** A user's expression, parsed into closures. Every fault is an `InvalidJob` at `pointer`. */
export class Expression {
  /** The slots that it reads. */
  readonly reads = new Set<number>();
  readonly text: string;
  private readonly evaluator: Evaluator;
  private lookedUp: Map<string, number | undefined> | undefined;

  constructor(
    spec: ExpressionSpec,
    private readonly names: Names,
    readonly pointer: string,
    private readonly limits: JobLimits = HIGHEST_LIMITS,
  ) {
    this.text = String(spec);
    this.evaluator = typeof spec === 'string' ? this.evaluatorOfText() : () => spec;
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

  private evaluatorOfText(): Evaluator {
    const most = this.limits.expressionCharacters;
    if (this.text.length > most) {
      throw this.fault(`it has ${this.text.length} characters. Split it. ${stateLimit('expressionCharacters', most)}`);
    }
    const key = `${this.limits.expressionDepth} ${this.text}`;
    const known = compiled.get(key);
    if (known?.slots.every(([name, slot]) => this.names.get(name) === slot)) {
      for (const [, slot] of known.slots) if (slot !== undefined) this.reads.add(slot);
      return known.evaluator;
    }
    this.lookedUp = new Map();
    const evaluator = this.compile(this.parse(), 0);
    compiled.set(key, { evaluator, slots: [...this.lookedUp] });
    return evaluator;
  }

  private slotOf(name: string): number | undefined {
    const slot = this.names.get(name);
    this.lookedUp?.set(name, slot);
    return slot;
  }

  parse(): jsep.Expression {
    try {
      return parseExpression(this.text, (word) => (this.slotOf(word) ?? this.slotOf(tableName(word))) !== undefined);
    } catch (error) {
      throw this.fault(`${messageOf(error)}. Write an expression such as "ceil(N / WG)".`);
    }
  }

  private compile(expression: jsep.Expression, depth: number): Evaluator {
    const most = this.limits.expressionDepth;
    if (depth > most) throw this.fault(`it nests over ${most} deep. Split it. ${stateLimit('expressionDepth', most)}`);
    const inner = (child: jsep.Expression): Evaluator => this.compile(child, depth + 1);
    const node = expression as SyntaxNode;
    switch (node.type) {
      case 'Chain':
        return this.chain(node, inner);
      case 'Membership':
        return membership(inner(node.item), node.members.map(inner), node.isRange);
      case 'Literal': {
        const { value } = node;
        if (value === null || typeof value === 'object') break;
        return () => value;
      }
      case 'Identifier':
      case 'MemberExpression': {
        if (node.computed && node.type === 'MemberExpression' && node.object.type === 'Identifier') {
          return this.lookUp(String(node.object.name), inner(node.property));
        }
        const name = dottedName(node);
        if (name === undefined) break;
        return this.read(name);
      }
      case 'UnaryExpression':
        return this.operator(UNARY_OPERATORS, node.operator)(inner(node.argument));
      case 'BinaryExpression':
        return this.binary(node, inner);
      case 'ConditionalExpression': {
        const [test, whenTrue, whenFalse] = [inner(node.test), inner(node.consequent), inner(node.alternate)];
        return (slots) => (test(slots) ? whenTrue(slots) : whenFalse(slots));
      }
      case 'CallExpression': {
        const name = dottedName(node.callee);
        if (name === undefined) break;
        return this.call(name, node.arguments.map(inner));
      }
    }
    throw this.fault('this is not one expression. Join its parts with an operator such as *, == or &&.');
  }

  private read(name: string): Evaluator {
    const slot = this.slotOf(name);
    if (slot !== undefined) {
      this.reads.add(slot);
      return (slots) => slots[slot] as Value;
    }
    const constant = CONSTANTS.get(name);
    if (constant !== undefined) return () => constant;
    const alike = [...this.names.keys()].filter((known) => /\W/.test(known) === /\W/.test(name));
    throw this.fault(`unknown name ${quote(name)}. ${suggest(name, alike)}`);
  }

  private lookUp(name: string, index: Evaluator): Evaluator {
    const slot = this.slotOf(tableName(name));
    if (slot === undefined) {
      const tables = [...this.names.keys()].filter((known) => known.endsWith('[]')).map((known) => known.slice(0, -2));
      throw this.fault(`there is no table ${quote(name)}. ${suggest(name, tables)}`);
    }
    this.reads.add(slot);
    return (slots) => {
      const [table, position] = [slots[slot] as unknown as number[], toNumber(index(slots))];
      // NaN stands for a device's limit that is not yet known.
      const value = Number.isNaN(position) ? position : table[position];
      if (value === undefined) throw new OperandError(`${name} has ${table.length} values, and none at ${position}`);
      return value;
    };
  }

  private binary(node: jsep.BinaryExpression, inner: (child: jsep.Expression) => Evaluator): Evaluator {
    const chain = chainEndingAt(node);
    if (chain) return node.operator === '==' ? allEqual(chain.operands.map(inner)) : this.chain(chain, inner);
    return this.operator(BINARY_OPERATORS, node.operator)(inner(node.left), inner(node.right));
  }

  /** "32 <= x <= 128" compares x with both ends. Comparing the first result with 128 would always hold. */
  private chain({ operands, operators }: Chain, inner: (child: jsep.Expression) => Evaluator): Evaluator {
    const first = inner(at(operands, 0));
    if (operators.length === 1) return this.operator(BINARY_OPERATORS, at(operators, 0))(first, inner(at(operands, 1)));
    const links = operators.map((operator, index) => ({
      next: inner(at(operands, index + 1)),
      holds: this.operator(BINARY_OPERATORS, operator)(
        (pair) => at(pair, 0),
        (pair) => at(pair, 1),
      ),
    }));
    return (slots) => {
      let left = first(slots);
      for (const { next, holds } of links) {
        const right = next(slots);
        if (!holds([left, right])) return false;
        left = right;
      }
      return true;
    };
  }

  private operator<T>(table: Map<string, T>, symbol: string): T {
    const operator = table.get(symbol);
    if (operator) return operator;
    throw this.fault(`there is no operator ${symbol}. Use ${[...table.keys()].join(' ')}.`);
  }

  private call(name: string, operands: Evaluator[]): Evaluator {
    const called = FUNCTIONS.get(name);
    if (!called)
      throw this.fault(
        `unknown function ${quote(name)}. ${suggest(
          name,
          [...FUNCTIONS.keys()].filter((known) => known.startsWith('math.') === name.startsWith('math.')),
        )}`,
      );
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
