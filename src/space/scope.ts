import type { Slots } from '../formula/operators.js';
import { below, invalid } from '../spec/invalid.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import { HIGHEST_LIMITS, type JobLimits, LIMITS } from '../spec/limits.js';
import { type DeviceLimits, LIMIT_NAMES } from '../spec/results/device.js';
import type { Config, Value } from '../spec/schema.js';
import { quote } from '../util/suggest.js';
import { Expression, tableName } from './expression.js';

export const IDENTIFIER = /^[_\p{XID_Start}]\p{XID_Continue}*$/u;

/** The names that expressions can see, and their values. */
export class Scope {
  private constructor(
    readonly names: Map<string, number>,
    readonly slots: Slots,
    /** Slots whose value is not known until there is a device. */
    private readonly unknown: Set<number>,
    /** The job is being posted, so the operator's limits hold. One that has a device has passed them already. */
    readonly isPosted: boolean,
  ) {}

  get jobLimits(): JobLimits {
    return this.isPosted ? LIMITS : HIGHEST_LIMITS;
  }

  /** Without `limits`, as when a job is posted, expressions over them can be checked but not evaluated. */
  static ofProblem(problem: Config, limits?: DeviceLimits, tables: Record<string, number[]> = {}): Scope {
    const scope = new Scope(new Map(), [], new Set(), !limits);
    for (const name of LIMIT_NAMES) {
      const slot = scope.bind(`limits.${name}`, limits?.[name] ?? Number.NaN);
      if (!limits) scope.unknown.add(slot);
    }
    for (const [name, table] of Object.entries(tables)) scope.bind(tableName(name), table as unknown as Value);
    for (const [name, value] of Object.entries(problem)) scope.define(name, value, below('/problem', name));
    return scope;
  }

  /** A scope that starts with this one's names, and keeps what is added to itself. */
  child(): Scope {
    return new Scope(new Map(this.names), [...this.slots], new Set(this.unknown), this.isPosted);
  }

  /** Adds a user's name. `from` is the expression that will give its value, where one does. */
  define(name: string, value: Value, pointer: string, from?: Expression): number {
    if (!IDENTIFIER.test(name) || name === '__proto__') {
      throw invalid(pointer, `${quote(name)} is not a valid name. Use letters, digits and _, and no digit first.`);
    }
    if (this.names.has(name)) {
      throw invalid(pointer, `${quote(name)} is already a problem, parameter or derived name. Rename one of the two.`);
    }
    const slot = this.bind(name, value);
    if (from && !this.canEvaluate(from)) this.unknown.add(slot);
    return slot;
  }

  /** Adds a name of our own, which hides a user's. */
  bind(name: string, value: Value): number {
    this.names.set(name, this.slots.length);
    return this.slots.push(value) - 1;
  }

  /** Binds a name in the next slot for the length of `use`. Unlike a child, this copies nothing. */
  whileBound<T>(name: string, use: () => T): T {
    const hidden = this.names.get(name);
    this.bind(name, 0);
    try {
      return use();
    } finally {
      this.slots.pop();
      if (hidden === undefined) this.names.delete(name);
      else this.names.set(name, hidden);
    }
  }

  /** The problem, parameter and derived names: those that may reach a shader. */
  valuesOf(slots: Slots): Map<string, Value> {
    const names = [...this.names].filter(([name]) => IDENTIFIER.test(name));
    return new Map(names.map(([name, slot]) => [name, slots[slot] as Value]));
  }

  compile(spec: ExpressionSpec, pointer: string): Expression {
    return new Expression(spec, this.names, pointer, this.jobLimits);
  }

  canEvaluate(expression: Expression): boolean {
    return ![...expression.reads].some((slot) => this.unknown.has(slot));
  }

  /** The values among `slots` of the names that an expression reads. */
  valuesFor(expression: Expression, slots: Slots): Config {
    const read = [...this.names].filter(([, slot]) => expression.reads.has(slot) && slot < slots.length);
    return Object.fromEntries(read.map(([name, slot]) => [name, slots[slot] as Value]));
  }
}
