import { LIMITS, stateLimit } from '../../spec/limits.js';
import { onceEach } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { EditedText, Piece } from '../edited-text.js';
import type { Token } from '../syntax/tokens.js';
import { MisfitValue } from '../transform/literals.js';
import { UNROLLED_PER_POSTED } from '../transform/unrolling-limit.js';
import { holds } from './condition.js';
import { type Context, Expansion, spaced, wordAt, wouldFuse } from './expansion.js';
import { DirectiveError, SourceFault } from './fault.js';
import { type Files, normalPath, type SourceFile } from './files.js';
import { type Code, type Directive, mayHaveDirectives, spell, splitSections } from './lines.js';
import { macroName, readMacro } from './macro.js';
import { type Given, MacroTable } from './macro-table.js';

export interface Environment extends Given {
  files: Files;
  /** A file with its `{{ }}` directives carried out. */
  fill(file: SourceFile): EditedText;
  /** The place in the job of a file's faults. */
  pointerOf(file: SourceFile): string;
  sourceLimit: number;
}

export interface Preprocessed {
  code: EditedText;
  /** The job's names that were replaced or tested. */
  consulted: ReadonlySet<string>;
  /** The job's names that the WGSL declares, and that are therefore not replaced. */
  declared: ReadonlySet<string>;
  work: number;
}

/** An `#if` with its `#elif` and `#else`. */
interface Choice {
  opener: Directive;
  isActive: boolean;
  /** No later branch can be taken. */
  isSettled: boolean;
  hasElse: boolean;
}

const OPENERS = ['if', 'ifdef', 'ifndef'];
const BRANCHES = ['elif', 'elifdef', 'elifndef', 'else'];
const DIRECTIVES = ['define', 'undef', 'include', 'if', 'ifdef', 'ifndef', 'elif', 'else', 'endif', 'pragma', 'error'];
const DECLARERS = new Set(['const', 'override', 'alias', 'let', 'var', 'fn', 'struct']);

/** A file without `{{ }}` is the same object under every config, and is split once. */
const sectionsOf = onceEach(({ text }: EditedText) => splitSections(text));

export const hasDirectives = onceEach(
  (source: EditedText): boolean => mayHaveDirectives(source.text) && sectionsOf(source).length > 1,
);

/** Carries out the `#` directives of a source and of what it includes, under one config. */
export function preprocess(source: SourceFile, environment: Environment): Preprocessed {
  const first = new Pass(environment, new Set()).run(source);
  // A name can be used above its declaration, so only a whole pass finds those that must be left alone.
  return first.declared.size === 0 ? first : new Pass(environment, first.declared).run(source);
}

class Pass {
  private readonly macros: MacroTable;
  private readonly pieces: Piece[] = [];
  private readonly declared = new Set<string>();
  /** The files being read, outermost first. */
  private readonly open: SourceFile[] = [];
  private readonly once = new Set<string>();
  private work = 0;
  /** What is in hand in the innermost file. */
  private offset = 0;

  constructor(
    private readonly environment: Environment,
    private readonly leftAlone: ReadonlySet<string>,
  ) {
    this.macros = new MacroTable(environment, leftAlone);
  }

  run(source: SourceFile): Preprocessed {
    this.read(source);
    const code = this.environment.fill(source).assembled(this.pieces);
    return {
      code,
      consulted: this.macros.consulted,
      declared: new Set([...this.leftAlone, ...this.declared]),
      work: this.work,
    };
  }

  private read(file: SourceFile): void {
    const text = this.environment.fill(file);
    this.charge(text.text.length);
    this.open.push(file);
    const choices: Choice[] = [];
    try {
      for (const section of sectionsOf(text)) {
        this.offset = section.start;
        const isActive = choices.at(-1)?.isActive ?? true;
        if (section.kind === 'code') {
          if (isActive) this.write(section, text);
        } else if ([...OPENERS, ...BRANCHES, 'endif'].includes(section.name)) this.choose(section, choices);
        else if (isActive) this.carryOut(section, file);
        else if (section.name === 'define')
          this.macros.noteDefault(section.tokens[0]?.text ?? '', section.tokens.slice(1));
      }
      const { opener } = choices.at(-1) ?? {};
      this.offset = opener?.start ?? 0;
      if (opener) throw new DirectiveError(`This #${opener.name} is not closed in its file. Add #endif.`);
    } catch (error) {
      if (error instanceof MisfitValue) throw this.fault(file, error.message, true);
      throw error instanceof DirectiveError ? this.fault(file, error.message) : error;
    }
    this.open.pop();
  }

  private choose(directive: Directive, choices: Choice[]): void {
    const { name } = directive;
    if (OPENERS.includes(name)) {
      choices.push({
        opener: directive,
        isActive: false,
        isSettled: choices.at(-1)?.isActive === false,
        hasElse: false,
      });
    }
    const choice = name === 'endif' ? choices.pop() : choices.at(-1);
    if (!choice) throw new DirectiveError(`#${name} has no #if before it. Remove it.`);
    if (name === 'endif') return;
    if (choice.hasElse) throw new DirectiveError(`#${name} follows an #else. Add #endif before it, or remove it.`);
    if (name === 'else' && directive.tokens[0]?.text === 'if') throw new DirectiveError('Write "#else if" as #elif.');
    choice.hasElse = name === 'else';
    choice.isActive = !choice.isSettled && (choice.hasElse || this.test(directive));
    choice.isSettled ||= choice.isActive;
  }

  private test({ name, tokens }: Directive): boolean {
    const { macros } = this;
    if (name.endsWith('def')) return macros.isDefined(macroName(name, tokens)) !== name.endsWith('ndef');
    const text = this.expanded(tokens, {
      find: (word) => macros.inCondition(word),
      isDefined: (word) => macros.isDefined(word),
    });
    return holds(text, (word) => macros.isSelected(word));
  }

  private carryOut({ name, tokens }: Directive, file: SourceFile): void {
    if (name === 'define') this.macros.define(macroName(name, tokens), readMacro(tokens));
    else if (name === 'undef') this.macros.undefine(macroName(name, tokens));
    else if (name === 'include') this.include(tokens, file);
    else if (name === 'error') throw this.fault(file, `#error ${spell(tokens).slice(0, 400)}`.trim(), true);
    else if (name === 'pragma' && tokens[0]?.text === 'once') this.once.add(normalPath(file.name ?? ''));
    else if (!['', 'pragma', 'warning', 'line'].includes(name)) {
      throw new DirectiveError(`There is no directive ${quote(`#${name}`)}. ${suggest(name, DIRECTIVES)}`);
    }
  }

  private include(tokens: readonly Token[], from: SourceFile): void {
    const { files } = this.environment;
    const isMacro = tokens[0]?.kind === 'name';
    const operand = isMacro ? this.expanded(tokens, { find: (word) => this.macros.inCondition(word) }) : spell(tokens);
    const [, path] = /^"([^"]+)"/.exec(operand) ?? /^<([^>]+)>/.exec(operand) ?? /^([^\s"<]+)$/.exec(operand) ?? [];
    if (!path) throw new DirectiveError('Write an include as #include "path" or #include <path>.');
    const file = files.resolve(path, from);
    if (!file) {
      const advice = files.paths.length > 0 ? suggest(path, files.paths) : 'Add it there, with its text.';
      throw new DirectiveError(`${quote(path)} is not among the job's "files". ${advice}`);
    }
    if (this.once.has(normalPath(file.name ?? ''))) return;
    // Files with guards may include each other, so only the depth shows a cycle that does not end.
    if (this.open.length > LIMITS.includeDepth) throw this.tooDeep(file);
    this.read(file);
    const last = this.pieces.at(-1);
    if (last && !last.text.endsWith('\n')) this.pieces.push({ ...last, text: '\n', isCopy: false });
  }

  private tooDeep(file: SourceFile): DirectiveError {
    const first = this.open.lastIndexOf(file);
    if (first < 0) return new DirectiveError(`Includes nest over ${LIMITS.includeDepth} deep. Flatten them.`);
    const cycle = [...this.open.slice(first), file].map(({ name }) => name).join(' → ');
    return new DirectiveError(`These files include each other without end: ${cycle}. Add #pragma once.`);
  }

  private expanded(tokens: readonly Token[], context: Omit<Context, 'charge'>): string {
    const words = new Expansion((index) => wordAt(tokens, index), 0, { ...context, charge: this.charge }).all();
    return words.map((word, index) => spaced(word, words[index - 1])).join('');
  }

  /** Copies code, with its comments, and replaces the uses of macros. */
  private write({ start, end, tokens }: Code, from: EditedText): void {
    const add = (text: string, origin: number, isCopy: boolean): void => {
      if (!text) return;
      this.pieces.push({ text, origin, isCopy, from });
    };
    const separate = (next: string): void => {
      if (wouldFuse(this.pieces.at(-1)?.text ?? '', next)) add(' ', this.offset, false);
    };
    let copied = start;
    const copyTo = (offset: number): void => {
      separate(from.text.slice(copied, offset));
      add(from.text.slice(copied, offset), copied, true);
    };
    for (let index = 0; index < tokens.length; ) {
      const token = tokens[index] as Token;
      if (token.text === '\\' && /^[ \t]*[\r\n]/.test(from.text.slice(token.end, token.end + 80))) {
        copyTo(token.start);
        copied = token.end;
      }
      if (token.kind !== 'name' || !this.macros.mayExpand(token.text)) {
        index++;
        continue;
      }
      if (this.environment.values.has(token.text) && isDeclaredAt(tokens, index)) this.declared.add(token.text);
      this.offset = token.start;
      const previous = tokens[index - 1]?.text;
      const find: Context['find'] = (name, before, after) => this.macros.inCode(name, before ?? previous, after);
      const expansion = new Expansion((at) => wordAt(tokens, at), index, { find, charge: this.charge });
      const words = expansion.one();
      index = expansion.position;
      copyTo(token.start);
      separate(words[0]?.text ?? '');
      for (const [order, word] of words.entries()) {
        if (spaced(word, words[order - 1]) !== word.text) add(' ', word.origin, false);
        add(word.text, word.origin, word.isCopy);
      }
      copied = tokens[index - 1]?.end ?? end;
    }
    copyTo(end);
  }

  private readonly charge = (characters: number): void => {
    const { sourceLimit } = this.environment;
    this.work += characters;
    if (this.work <= UNROLLED_PER_POSTED * sourceLimit || this.open.length === 0) return;
    throw new DirectiveError(
      `With its includes and macros, the source is over ${UNROLLED_PER_POSTED * sourceLimit} characters, ${UNROLLED_PER_POSTED} times the limit on a source. ${stateLimit('sourceCharacters', sourceLimit)}`,
    );
  };

  private fault(file: SourceFile, reason: string, isDeliberate = false): SourceFault {
    const { fill, pointerOf } = this.environment;
    return new SourceFault(pointerOf(file), reason, fill(file).placeOf(this.offset), isDeliberate);
  }
}

/** After a keyword such as `const`, or before the type of a member or a parameter. */
function isDeclaredAt(tokens: readonly Token[], index: number): boolean {
  if (DECLARERS.has(tokens[index - 1]?.text ?? '')) return true;
  if (tokens[index + 1]?.text === ':') return tokens[index + 2]?.text !== '{';
  return tokens[index - 1]?.text === '>' && tokens[index - 4]?.text === 'var';
}
