import type { Value } from '../../spec/schema.js';
import { cached } from '../../util/collections.js';
import { type Token, tokenize } from '../syntax/tokens.js';
import { isPredeclaredType, isPredeclaredWord } from '../syntax/words.js';
import { literal, numberLike } from '../transform/literals.js';
import { holds } from './condition.js';
import { type Context, expandedText } from './expansion.js';
import { spell } from './lines.js';
import type { Macro } from './macro.js';

/** A problem, parameter or derived value. */
export interface JobValue {
  value: Value;
  isFloat: boolean;
}

/** What a job gives the preprocessor under one config. */
export interface Given {
  values: ReadonlyMap<string, JobValue>;
  /** Whether each name that a text value can select is selected. */
  flags: ReadonlyMap<string, boolean>;
}

const ONE: Macro = { body: tokenize('1') };

/** The names that a text value selects: `TYPE: "f16"` gives `f16`, `TYPE_f16` and `TYPE_F16`. */
export function flagsOf(name: string, value: Value): string[] {
  if (typeof value !== 'string' || !/^\w{1,200}$/.test(value)) return [];
  return [value, `${name}_${value}`, `${name}_${value.toUpperCase()}`];
}

/** The macros in force: the job's values, over those that the source defines. */
export class MacroTable {
  /** The job's names that have been replaced in code, or tested. */
  readonly consulted = new Set<string>();
  readonly defined: Map<string, Macro>;
  /** The source's own values of the job's names, which show the type that it wants. */
  private readonly overridden = new Map<string, readonly Token[]>();
  private readonly fromJob = new Map<string, Macro>();

  /** The `declared` names are WGSL's own, such as a `const` or a member, and get their values that way. */
  constructor(
    private readonly given: Given,
    private readonly declared: ReadonlySet<string>,
    inherited: ReadonlyMap<string, Macro> = new Map(),
  ) {
    this.defined = new Map(inherited);
  }

  define(name: string, macro: Macro): void {
    const isSelectable = this.given.flags.has(name) && macro.body.length === 0;
    if (this.given.values.has(name) && !macro.parameters) this.override(name, macro.body);
    else if (!isSelectable) this.defined.set(name, macro);
  }

  /** For a `#define` that is skipped, as a default under `#ifndef` is. */
  noteDefault(name: string, body: readonly Token[]): void {
    if (this.given.values.has(name) && !this.overridden.has(name)) this.override(name, body);
  }

  undefine(name: string): void {
    this.defined.delete(name);
  }

  isDefined(name: string): boolean {
    const given = this.given.values.get(name);
    if (!given) return this.defined.has(name) || this.isSelected(name);
    this.consulted.add(name);
    return given.value !== false;
  }

  isSelected(name: string): boolean {
    return this.given.flags.get(name) === true;
  }

  mayExpand(name: string): boolean {
    return this.defined.has(name) || (this.given.values.has(name) && !this.declared.has(name));
  }

  inCode(name: string, before: string | undefined, after: string | undefined): Macro | undefined {
    const [given, own] = [this.given.values.get(name), this.defined.get(name)];
    if (!given || (own && after === '(')) return own;
    if (this.declared.has(name) || this.isWgslsOwn(name, given.value)) return undefined;
    // In id.x and step(a, b), the names are not the job's x and step.
    const isOtherName = before === '.' || before === '@' || after === '(';
    if (isOtherName && typeof given.value !== 'string') return undefined;
    this.consulted.add(name);
    return cached(this.fromJob, name, () => ({ body: tokenize(written(given, this.overridden.get(name))) }));
  }

  /** Whether the condition of an `#if` or an `@if` holds. */
  holds(condition: readonly Token[], charge: Context['charge']): boolean {
    const text = expandedText(condition, {
      find: (word) => this.inCondition(word),
      isDefined: (word) => this.isDefined(word),
      charge,
    });
    return holds(text, (word) => this.isSelected(word));
  }

  /** For `#{NAME}`, which asks for the value whatever else the name means. */
  valueOf(name: string): string | undefined {
    const [given, own] = [this.given.values.get(name), this.defined.get(name)];
    if (!given) return own && spell(own.body);
    this.consulted.add(name);
    return literal(given.value, given.isFloat);
  }

  /** A macro without a value counts as 1, so that `#if FLAG` works like `#ifdef FLAG`. */
  inCondition(name: string): Macro | undefined {
    const given = this.given.values.get(name);
    if (given) this.consulted.add(name);
    // NaN stands for a device's limit that is not yet known, and must not read as a division by zero.
    if (Number.isNaN(given?.value)) return ONE;
    const macro: Macro | undefined = given ? { body: tokenize(literal(given.value)) } : this.defined.get(name);
    return macro?.body.length === 0 && !macro.parameters ? ONE : macro;
  }

  /** Only the tree shows where such a name means the job's value, unless the source makes a macro of it. */
  private isWgslsOwn(name: string, value: Value): boolean {
    if (this.overridden.has(name)) return false;
    return isPredeclaredWord(name) || (typeof value !== 'string' && isPredeclaredType(name));
  }

  private override(name: string, body: readonly Token[]): void {
    this.overridden.set(name, body);
    this.fromJob.delete(name);
  }
}

/** A number keeps the type of the one that it replaces: 128 for `64u` is `128u`. */
function written({ value, isFloat }: JobValue, replaced: readonly Token[] = []): string {
  const [model, ...rest] = replaced.filter(({ text }) => !['(', ')', '-'].includes(text));
  if (typeof value === 'string' || !model) return literal(value, isFloat);
  if (rest.length === 1 && /^(?:[fiu]32|f16)$/.test(model.text)) return `${model.text}(${literal(value)})`;
  if (rest.length > 0) return literal(value, isFloat);
  if (model.kind === 'number') return numberLike(model.text, Number(value));
  return literal(/^(?:true|false)$/.test(model.text) ? Boolean(value) : value, isFloat);
}
