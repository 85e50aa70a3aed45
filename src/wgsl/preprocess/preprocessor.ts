import { LIMITS, stateLimit } from '../../spec/limits.js';
import { onceEach } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { EditedText } from '../edited-text.js';
import { declaredPathOf } from '../imports/locations.js';
import { isSeparator } from '../imports/paths.js';
import type { Token } from '../syntax/tokens.js';
import { MisfitValue } from '../transform/literals.js';
import { UNROLLED_PER_POSTED } from '../transform/unrolling-limit.js';
import { expandedText } from './expansion.js';
import { DirectiveError, MissingValue, SourceFault } from './fault.js';
import { type Files, HOW_TO_ADD_A_FILE, normalPath, type SourceFile } from './files.js';
import { type Directive, insertionAt, mayHaveDirectives, spell, splitSections } from './lines.js';
import { type Macro, macroName, readMacro } from './macro.js';
import { type Given, MacroTable } from './macro-table.js';
import { NoValue, Output } from './output.js';

export interface Environment extends Given {
  files: Files;
  /** A file with its `{{ }}` directives carried out. */
  fill(file: SourceFile): EditedText;
  /** The place in the job of a file's faults. */
  pointerOf(file: SourceFile): string;
  sourceLimit: number;
  /** What earlier modules have used of that limit. */
  spent?: number;
  /** The macros that a module starts with: those of the source that imports it. */
  inherited?: ReadonlyMap<string, Macro>;
  /** Only choose among branches and include files, and leave the names of macros in the code. */
  keepsNames?: boolean;
}

export interface Preprocessed {
  code: EditedText;
  /** The job's names that were replaced or tested. */
  consulted: ReadonlySet<string>;
  /** The job's names that the WGSL declares, and that are therefore not replaced. */
  declared: ReadonlySet<string>;
  /** The source's own macros, as they stand at its end. */
  macros: ReadonlyMap<string, Macro>;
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
const DIRECTIVES = [
  'define',
  'undef',
  'include',
  'import',
  'if',
  'ifdef',
  'ifndef',
  'elif',
  'else',
  'endif',
  'pragma',
  'error',
];
const IGNORED = ['', 'pragma', 'warning', 'line', 'define_import_path'];

/** A file without `{{ }}` is the same object under every config, and is split once. */
const sectionsOf = onceEach(({ text }: EditedText) => splitSections(text));

export const hasDirectives = onceEach(
  (source: EditedText): boolean =>
    mayHaveDirectives(source.text) &&
    sectionsOf(source).some(
      ({ kind, tokens }) => kind === 'directive' || tokens.some((_, at) => insertionAt(tokens, at)),
    ),
);

/** The names that stand before a "::". */
const qualifiersIn = onceEach(
  (source: EditedText): Set<string> =>
    new Set(
      sectionsOf(source).flatMap(({ kind, tokens }) =>
        kind === 'code' ? tokens.filter((_, at) => isSeparator(tokens, at + 1)).map(({ text }) => text) : [],
      ),
    ),
);

const isModule = onceEach(({ text }: SourceFile): boolean => declaredPathOf(text) !== undefined);

/** Carries out the `#` directives of a source and of what it includes, under one config. */
export function preprocess(source: SourceFile, environment: Environment): Preprocessed {
  const first = new Pass(environment, new Set()).run(source);
  // A name can be used above its declaration, so only a whole pass finds those that must be left alone.
  return first.declared.size === 0 ? first : new Pass(environment, first.declared).run(source);
}

export function tooLong(sourceLimit: number): DirectiveError {
  return new DirectiveError(
    `With its includes and macros, the source is over ${UNROLLED_PER_POSTED * sourceLimit} characters, ${UNROLLED_PER_POSTED} times the limit on a source. ${stateLimit('sourceCharacters', sourceLimit)}`,
  );
}

class Pass {
  private readonly macros: MacroTable;
  private readonly output: Output;
  /** The files being read, outermost first. */
  private readonly open: SourceFile[] = [];
  private readonly once = new Set<string>();
  private work = 0;

  constructor(
    private readonly environment: Environment,
    private readonly leftAlone: ReadonlySet<string>,
  ) {
    this.macros = new MacroTable(environment, leftAlone, environment.inherited);
    this.output = new Output(this.macros, environment, this.charge);
    this.work = environment.inherited?.size ?? 0;
  }

  run(source: SourceFile): Preprocessed {
    this.read(source);
    const code = this.environment.fill(source).assembled(this.output.pieces);
    return {
      code,
      consulted: this.macros.consulted,
      declared: new Set([...this.leftAlone, ...this.output.declared]),
      macros: this.macros.defined,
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
        this.output.offset = section.start;
        const isActive = choices.at(-1)?.isActive ?? true;
        if (section.kind === 'code') {
          if (isActive) this.output.write(section, text);
        } else if ([...OPENERS, ...BRANCHES, 'endif'].includes(section.name)) this.choose(section, choices);
        else if (isActive) this.carryOut(section, file);
        else if (section.name === 'define')
          this.macros.noteDefault(section.tokens[0]?.text ?? '', section.tokens.slice(1));
      }
      const { opener } = choices.at(-1) ?? {};
      this.output.offset = opener?.start ?? 0;
      if (opener) throw new DirectiveError(`This #${opener.name} is not closed in its file. Add #endif.`);
    } catch (error) {
      if (error instanceof NoValue)
        throw new MissingValue(this.environment.pointerOf(file), error.message, text.placeOf(this.output.offset));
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
    choice.hasElse = name === 'else';
    choice.isActive = !choice.isSettled && (choice.hasElse || this.test(directive));
    choice.isSettled ||= choice.isActive;
  }

  private test({ name, tokens }: Directive): boolean {
    const { macros } = this;
    if (name.endsWith('def')) return macros.isDefined(macroName(name, tokens)) !== name.endsWith('ndef');
    return macros.holds(tokens, this.charge);
  }

  private carryOut(directive: Directive, file: SourceFile): void {
    const { name, tokens } = directive;
    if (name === 'define') this.macros.define(macroName(name, tokens), readMacro(tokens));
    else if (name === 'undef') this.macros.undefine(macroName(name, tokens));
    else if (name === 'include') this.include(tokens, file);
    else if (name === 'import') this.import(directive, file);
    else if (name === 'error') throw this.fault(file, `#error ${spell(tokens).slice(0, 400)}`.trim(), true);
    else if (name === 'pragma' && tokens[0]?.text === 'once') this.once.add(normalPath(file.name ?? ''));
    else if (!IGNORED.includes(name)) {
      throw new DirectiveError(`There is no directive ${quote(`#${name}`)}. ${suggest(name, DIRECTIVES)}`);
    }
  }

  private include(tokens: readonly Token[], from: SourceFile): void {
    const { files } = this.environment;
    const isMacro = tokens[0]?.kind === 'name';
    const find = (word: string): Macro | undefined => this.macros.inCondition(word);
    const operand = isMacro ? expandedText(tokens, { find, charge: this.charge }) : spell(tokens);
    const [, path] = /^"([^"]+)"/.exec(operand) ?? /^<([^>]+)>/.exec(operand) ?? /^([^\s"<]+)$/.exec(operand) ?? [];
    if (!path) throw new DirectiveError('Write an include as #include "path" or #include <path>.');
    const file = files.resolve(path, from);
    if (!file) throw this.missing(path);
    if (!this.once.has(normalPath(file.name ?? ''))) this.insert(file);
  }

  /** vello's `#import name` stands for a file's text, once. naga_oil's names a module, or items of one. */
  private import(directive: Directive, from: SourceFile): void {
    const { files, fill } = this.environment;
    const operand = spell(directive.tokens).replace(/ ?;$/, '');
    if (!operand) throw new DirectiveError('Write an import as #import name, or #import module::{a, b}.');
    const isText =
      /^(?:\p{XID_Continue}+|"[^"]+")$/u.test(operand) &&
      !files.declaring(operand) &&
      !qualifiersIn(fill(from)).has(operand);
    const file = isText ? files.imported(operand, from) : undefined;
    if (isText && !file) throw this.missing(operand.startsWith('"') ? operand.slice(1, -1) : `${operand}.wgsl`);
    if (!file || isModule(file)) this.output.writeImport(directive, fill(from));
    else if (!this.once.has(normalPath(file.name ?? '')) && !this.open.some(({ text }) => text === file.text)) {
      this.once.add(normalPath(file.name ?? ''));
      this.insert(file);
    }
  }

  private missing(path: string): DirectiveError {
    const { paths } = this.environment.files;
    const advice = paths.length > 0 ? suggest(path, paths) : HOW_TO_ADD_A_FILE;
    return new DirectiveError(`${quote(path)} is not among the job's "files". ${advice}`);
  }

  private insert(file: SourceFile): void {
    // Files with guards may include each other, so only the depth shows a cycle that does not end.
    if (this.open.length > LIMITS.includeDepth) throw this.tooDeep(file);
    this.read(file);
    this.output.endLine();
  }

  private tooDeep(file: SourceFile): DirectiveError {
    const first = this.open.lastIndexOf(file);
    if (first < 0) return new DirectiveError(`Includes nest over ${LIMITS.includeDepth} deep. Flatten them.`);
    const cycle = [...this.open.slice(first), file].map(({ name }) => name).join(' → ');
    return new DirectiveError(`These files include each other without end: ${cycle}. Add #pragma once.`);
  }

  private readonly charge = (characters: number): void => {
    const { sourceLimit, spent = 0 } = this.environment;
    this.work += characters;
    if (spent + this.work <= UNROLLED_PER_POSTED * sourceLimit || this.open.length === 0) return;
    throw tooLong(sourceLimit);
  };

  private fault(file: SourceFile, reason: string, isDeliberate = false): SourceFault {
    const { fill, pointerOf } = this.environment;
    return new SourceFault(pointerOf(file), reason, fill(file).placeOf(this.output.offset), isDeliberate);
  }
}
