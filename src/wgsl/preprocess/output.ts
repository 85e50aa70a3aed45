import type { EditedText, Piece } from '../edited-text.js';
import { isImport } from '../imports/outline.js';
import { isSeparator } from '../imports/paths.js';
import type { Token } from '../syntax/tokens.js';
import { type Context, Expansion, spaced, wordAt, wouldFuse } from './expansion.js';
import { type Code, type Directive, insertionAt } from './lines.js';
import type { Given, MacroTable } from './macro-table.js';

const DECLARERS = new Set(['const', 'override', 'alias', 'let', 'var', 'fn', 'struct']);

/** A `#{NAME}` whose name has no value. The preprocessor adds the place. */
export class NoValue extends Error {}

/** The WGSL that one pass of the preprocessor writes. */
export class Output {
  readonly pieces: Piece[] = [];
  /** The job's names that the WGSL declares or imports. */
  readonly declared = new Set<string>();
  /** What is in hand in the innermost file. */
  offset = 0;

  constructor(
    private readonly macros: MacroTable,
    private readonly given: Given & { keepsNames?: boolean },
    private readonly charge: Context['charge'],
  ) {}

  endLine(): void {
    const last = this.pieces.at(-1);
    if (last && !last.text.endsWith('\n')) this.pieces.push({ ...last, text: '\n', isCopy: false });
  }

  /** Turns naga_oil's `#import` into WESL's statement, for the linker. */
  writeImport({ start, tokens }: Directive, from: EditedText): void {
    const [first, last] = [tokens[0] as Token, tokens.at(-1) as Token];
    for (const { text } of tokens) if (this.given.values.has(text)) this.declared.add(text);
    this.add('import ', start, false, from);
    this.add(from.text.slice(first.start, last.end), first.start, true, from);
    this.add(last.text === ';' ? '\n' : ';\n', last.start, false, from);
  }

  /** Copies code, with its comments, and replaces the uses of macros. */
  write({ start, end, tokens }: Code, from: EditedText): void {
    const { macros, given } = this;
    const separate = (next: string): void => {
      if (wouldFuse(this.pieces.at(-1)?.text ?? '', next)) this.add(' ', this.offset, false, from);
    };
    let [copied, isInImport, takesSuffix] = [start, false, false];
    const copyTo = (offset: number): void => {
      if (!takesSuffix) separate(from.text.slice(copied, offset));
      this.add(from.text.slice(copied, offset), copied, true, from);
      takesSuffix = false;
    };
    for (let index = 0; index < tokens.length; ) {
      const token = tokens[index] as Token;
      if (token.text === '\\' && /^[ \t]*[\r\n]/.test(from.text.slice(token.end, token.end + 80))) {
        copyTo(token.start);
        copied = token.end;
      }
      isInImport = isInImport ? token.text !== ';' : isImport(tokens, index);
      const insertion = insertionAt(tokens, index);
      if (insertion) {
        this.offset = token.start;
        copyTo(token.start);
        this.add(this.inserted(insertion.name), token.start, false, from);
        index = insertion.next;
        [copied, takesSuffix] = [(tokens[index - 1] as Token).end, !given.keepsNames];
        continue;
      }
      if (token.kind !== 'name' || given.keepsNames || !macros.mayExpand(token.text)) {
        index++;
        continue;
      }
      if (given.values.has(token.text) && (isInImport || isDeclaredAt(tokens, index))) this.declared.add(token.text);
      this.offset = token.start;
      const previous = tokens[index - 1]?.text;
      const find: Context['find'] = (name, before, after) => macros.inCode(name, before ?? previous, after);
      const expansion = new Expansion((at) => wordAt(tokens, at), index, { find, charge: this.charge });
      const words = expansion.one();
      index = expansion.position;
      copyTo(token.start);
      separate(words[0]?.text ?? '');
      for (const [order, word] of words.entries()) {
        if (spaced(word, words[order - 1]) !== word.text) this.add(' ', word.origin, false, from);
        this.add(word.text, word.origin, word.isCopy, from);
      }
      copied = tokens[index - 1]?.end ?? end;
    }
    copyTo(end);
  }

  private inserted(name: string): string {
    const text = this.given.keepsNames ? name : this.macros.valueOf(name);
    if (text === undefined) throw new NoValue(name);
    this.charge(text.length);
    return text.startsWith('-') ? ` ${text}` : text;
  }

  private add(text: string, origin: number, isCopy: boolean, from: EditedText): void {
    if (text) this.pieces.push({ text, origin, isCopy, from });
  }
}

/** After a keyword such as `const` or a module's name, or before the type of a member or a parameter. */
function isDeclaredAt(tokens: readonly Token[], index: number): boolean {
  if (DECLARERS.has(tokens[index - 1]?.text ?? '') || isSeparator(tokens, index - 2)) return true;
  if (tokens[index + 1]?.text === ':') return tokens[index + 2]?.text !== '{';
  return tokens[index - 1]?.text === '>' && tokens[index - 4]?.text === 'var';
}
