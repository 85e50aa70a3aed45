import type { Value } from '../job/schema.js';
import { sum } from '../util/collections.js';
import { type Edit, EditedText } from './edited-text.js';
import { initializerFor, literal, namesType } from './literals.js';
import { type Declaration, type Outline, outline } from './outline.js';
import { type Token, tokenize } from './tokens.js';

/** WGSL with one config's values baked in. */
export interface Specialised {
  code: EditedText;
  /** The names whose values reached the shader. */
  reached: Set<string>;
}

/** A submitted source, which takes values in whichever way it asks for them. */
export class Template {
  readonly original: EditedText;
  readonly placeholders: Token[];
  /** Without placeholders, all configs share one outline. */
  private readonly sharedOutline: Outline | undefined;

  constructor(source: string) {
    this.original = EditedText.of(source);
    this.placeholders = tokenize(source).filter(({ kind }) => kind === 'placeholder');
    this.sharedOutline = this.placeholders.length === 0 ? outline(source) : undefined;
  }

  /** How many characters the placeholders take once filled, which can be more than a string holds. */
  filledCharacters(values: ReadonlyMap<string, Value>): number {
    return sum(this.placeholders.map(({ text }) => literal(values.get(text) as Value).length));
  }

  /** `values` must cover every placeholder. Whole numbers among `floats` are written as floats, like their fellows. */
  specialise(values: ReadonlyMap<string, Value>, floats: ReadonlySet<string> = new Set()): Specialised {
    const written = (name: string): string => literal(values.get(name) as Value, floats.has(name));
    const filled = this.original.with(this.placeholders.map((token) => this.fill(token, written(token.text))));
    const { declarations, uses } = this.sharedOutline ?? outline(filled.text);
    const reached = new Set(this.placeholders.map(({ text }) => text));
    const mentioned = new Set(uses.map(({ name }) => name));
    // A call is to a built-in such as step(), whatever the job's names are.
    const usedAsValue = new Set(uses.filter(({ how }) => how !== 'called').map(({ name }) => name));
    const edits: Edit[] = [];
    let added = '';
    for (const [name, value] of values) {
      const declared = declarations.get(name);
      const isTypeChoice = declared?.kind === 'alias' && typeof value === 'string';
      if (declared?.kind === 'const' || declared?.kind === 'override' || isTypeChoice) {
        edits.push(setInitializer(declared, value, filled.text));
        if (mentioned.has(name)) reached.add(name);
      } else if (!declared && (namesType(value) ? mentioned : usedAsValue).has(name)) {
        added += `${namesType(value) ? 'alias' : 'const'} ${name} = ${written(name)};\n`;
        reached.add(name);
      }
    }
    // Module-scope order is free in WGSL, and at the end these leave the lines and directives where they were.
    if (added) edits.push({ start: filled.text.length, end: filled.text.length, text: `\n${added}` });
    return { code: filled.with(edits), reached };
  }

  private fill({ start, end }: Token, text: string): Edit {
    const formsDecrement = text.startsWith('-') && this.original.text[start - 1] === '-';
    return { start, end, text: formsDecrement ? ` ${text}` : text };
  }
}

function setInitializer(declaration: Declaration, value: Value, source: string): Edit {
  const { initializer, type, name } = declaration;
  const end = (initializer.at(-1) ?? type.at(-1) ?? name).end;
  const start = initializer[0]?.start ?? end;
  const text = initializerFor(declaration, value, source.slice(start, end));
  return { start, end, text: initializer.length > 0 ? text : ` = ${text}` };
}
