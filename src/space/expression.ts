import { LRUCache } from 'lru-cache';
import {
  BINARY_OPERATORS,
  CONSTANTS,
  type Evaluator,
  type Formula,
  FUNCTIONS,
  NotANumber,
  operation,
  type Slots,
  toNumber,
  UNARY_OPERATORS,
  Unevaluable,
} from '../formula/operators.js';
import { type InvalidJob, invalid } from '../spec/invalid.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import { HIGHEST_LIMITS, type JobLimits, stateLimit } from '../spec/limits.js';
import type { Value } from '../spec/schema.js';
import { messageOf } from '../util/errors.js';
import { quote, suggest } from '../util/suggest.js';
import { BAD_CALL, TABLE, UNREADABLE } from './nodes.js';
import { parseExpression } from './syntax.js';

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
      if (error instanceof NotANumber) throw this.fault(`${quote(error.text)} is text, where a number is needed.`);
      throw error instanceof Unevaluable ? this.fault(`${error.message}.`) : error;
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

  parse(): Formula {
    const isName = (word: string): boolean => (this.slotOf(word) ?? this.slotOf(tableName(word))) !== undefined;
    try {
      return parseExpression(this.text, isName, this.limits.expressionDepth);
    } catch (error) {
      throw this.fault(`${messageOf(error)}. Write an expression such as "ceil(N / WG)".`);
    }
  }

  private compile(formula: Formula, depth: number): Evaluator {
    const most = this.limits.expressionDepth;
    if (depth > most) throw this.fault(`it nests over ${most} deep. Split it. ${stateLimit('expressionDepth', most)}`);
    if (!Array.isArray(formula)) return () => formula;
    const inner = (operand: Formula): Evaluator => this.compile(operand, depth + 1);
    const [name, ...operands] = formula;
    switch (name) {
      case 'name':
        return this.read(operands[0] as string);
      case TABLE:
        return this.lookUp(operands[0] as string, inner(operands[1] as Formula));
      case BAD_CALL:
        throw this.fault(whyNotCallable(operands[0] as string, operands.slice(1).map(inner).length));
      case UNREADABLE:
        throw this.fault('this is not one expression. Join its parts with an operator such as *, == or &&.');
    }
    const evaluator = operation(name, operands, inner);
    if (evaluator) return evaluator;
    const symbols = [...(operands.length === 1 ? UNARY_OPERATORS : BINARY_OPERATORS).keys()];
    throw this.fault(`there is no operator ${name.replace('unary', '')}. Use ${symbols.join(' ')}.`);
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
      if (value === undefined) throw new Unevaluable(`${name} has ${table.length} values, and none at ${position}`);
      return value;
    };
  }
}

function whyNotCallable(name: string, count: number): string {
  const arity = FUNCTIONS.get(name)?.arity;
  if (arity) return `${name} takes ${arity === 'any' ? 'at least 1' : arity} argument(s), not ${count}.`;
  const alike = [...FUNCTIONS.keys()].filter((known) => known.startsWith('math.') === name.startsWith('math.'));
  return `unknown function ${quote(name)}. ${suggest(name, alike)}`;
}
