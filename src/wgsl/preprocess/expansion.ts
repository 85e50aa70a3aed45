import { LIMITS } from '../../spec/limits.js';
import { type Token, tokenize } from '../syntax/tokens.js';
import { DirectiveError } from './fault.js';
import type { Macro } from './macro.js';

/** A token on its way through expansion. `start` and `end` are its place where it was written. */
export interface Word extends Token {
  /** The offset that diagnostics point to: its own, or that of the macro's use that made it. */
  origin: number;
  isCopy: boolean;
  isSpaced: boolean;
  /** It names a macro and came out of that macro, so it stays as it is for good. */
  isFinal?: boolean;
}

export interface Context {
  /** The macro that a name stands for, between the given tokens. */
  find(name: string, before: string | undefined, after: string | undefined): Macro | undefined;
  /** Given in a condition, where `defined` is an operator. */
  isDefined?(name: string): boolean;
  /** Throws once expansion has done too much. */
  charge(characters: number): void;
}

export function wordAt(tokens: readonly Token[], index: number): Word | undefined {
  const token = tokens[index];
  if (!token) return undefined;
  const { kind, text, start, end } = token;
  const isSpaced = index > 0 && tokens[index - 1]?.end !== start;
  return { kind, text, start, end, origin: start, isCopy: true, isSpaced };
}

/** Whether two texts would run into one token, or start a comment. */
export function wouldFuse(left: string, right: string): boolean {
  return /^(?:\p{XID_Continue}{2}|--|\+\+|\/[/*]|&&|\|\||->)/u.test(left.slice(-1) + right.slice(0, 1));
}

/** A word's text, after a space where it had one or needs one. */
export function spaced(word: Word, previous: Word | undefined): string {
  const needsSpace =
    previous && (word.isSpaced || (previous.end !== word.start && wouldFuse(previous.text, word.text)));
  return needsSpace ? ` ${word.text}` : word.text;
}

/** Expands macros as C does: arguments first, then the result again, and never a macro inside itself. */
export class Expansion {
  /** What macros gave, last first. A string marks the end of the macro of that name. */
  private readonly pending: (Word | string)[] = [];

  constructor(
    private readonly input: (index: number) => Word | undefined,
    /** The index of the input's next word. */
    public position: number,
    private readonly context: Context,
    private readonly active = new Set<string>(),
    private readonly depth = 0,
  ) {}

  all(): Word[] {
    const output: Word[] = [];
    while (this.peek()) this.step(output);
    this.take();
    return output;
  }

  /** Expands the next word, with as much of the input after it as its arguments take. */
  one(): Word[] {
    const output: Word[] = [];
    do this.step(output);
    while (this.pending.findLast((item) => typeof item !== 'string'));
    return output;
  }

  private step(output: Word[]): void {
    const word = this.take() as Word;
    const isCandidate = word.kind === 'name' && !word.isFinal;
    if (isCandidate && word.text === 'defined' && this.context.isDefined) {
      output.push({ ...word, kind: 'number', text: this.context.isDefined(this.definedName()) ? '1' : '0', end: -1 });
      return;
    }
    const after = isCandidate ? this.peek()?.text : undefined;
    const macro = isCandidate ? this.context.find(word.text, output.at(-1)?.text, after) : undefined;
    if (!macro || (macro.parameters && after !== '(')) {
      output.push(word);
      return;
    }
    const words = this.substitute(macro, word, macro.parameters ? this.readArguments(macro, word) : []);
    if (words[0]) words[0] = { ...words[0], isSpaced: word.isSpaced };
    this.active.add(word.text);
    if (this.active.size > LIMITS.macroDepth) throw tooDeep();
    this.pending.push(word.text);
    for (const made of words.reverse()) this.pending.push(made);
  }

  private peek(): Word | undefined {
    return this.pending.findLast((item): item is Word => typeof item !== 'string') ?? this.input(this.position);
  }

  private take(): Word | undefined {
    let item = this.pending.pop();
    for (; typeof item === 'string'; item = this.pending.pop()) this.active.delete(item);
    const word = item ?? this.input(this.position++);
    return word && this.active.has(word.text) ? { ...word, isFinal: true } : word;
  }

  private definedName(): string {
    const first = this.take();
    const name = first?.text === '(' ? this.take() : first;
    if (name?.kind === 'name' && (name === first || this.take()?.text === ')')) return name.text;
    throw new DirectiveError('Write defined(NAME) or defined NAME.');
  }

  private readArguments({ parameters = [], isVariadic }: Macro, { text: name }: Word): Word[][] {
    this.take();
    const given: Word[][] = [[]];
    for (let depth = 0; ; ) {
      const word = this.take();
      if (!word) throw new DirectiveError(`The arguments of ${name} are not closed. Add ")".`);
      this.context.charge(1);
      if (word.text === '(') depth++;
      else if (word.text === ')' && depth-- === 0) break;
      if (word.text === ',' && depth === 0 && !(isVariadic && given.length === parameters.length)) given.push([]);
      else given.at(-1)?.push(word);
    }
    if (parameters.length === 0 && given.length === 1 && given[0]?.length === 0) return [];
    if (isVariadic && given.length === parameters.length - 1) given.push([]);
    if (given.length === parameters.length) return given;
    throw new DirectiveError(`${name} takes ${parameters.length} argument(s), not ${given.length}.`);
  }

  private substitute({ parameters = [], body }: Macro, use: Word, given: Word[][]): Word[] {
    const positions = new Map(parameters.map((name, position) => [name, position]));
    const expanded: Word[][] = [];
    const result: Word[] = [];
    let hasLeftOperand = false;
    this.context.charge(1 + body.length);
    for (const [index, { text }] of body.entries()) {
      if (text === '##') continue;
      const own: Word = { ...(wordAt(body, index) as Word), origin: use.origin, isCopy: false };
      const position = positions.get(text) ?? -1;
      const isPastedOn: boolean = body[index - 1]?.text === '##';
      let words = given[position] ?? [own];
      if (position >= 0 && !isPastedOn && body[index + 1]?.text !== '##') {
        expanded[position] ??= this.expandArgument(words);
        words = expanded[position];
      }
      for (const [order, word] of words.entries()) {
        this.context.charge(word.text.length);
        if (order > 0) result.push(word);
        else if (isPastedOn && hasLeftOperand) result.push(...this.paste(result.pop() as Word, word, use));
        else result.push({ ...word, isSpaced: own.isSpaced });
      }
      hasLeftOperand = words.length > 0 || (isPastedOn && hasLeftOperand);
    }
    return result;
  }

  private paste(left: Word, right: Word, { origin }: Word): Word[] {
    const text = left.text + right.text;
    this.context.charge(text.length);
    const tokens = tokenize(text);
    return tokens.map((token, index) => ({ ...token, origin, isCopy: false, isSpaced: index === 0 && left.isSpaced }));
  }

  private expandArgument(words: Word[]): Word[] {
    if (this.depth >= LIMITS.macroDepth) throw tooDeep();
    return new Expansion((index) => words[index], 0, this.context, this.active, this.depth + 1).all();
  }
}

function tooDeep(): DirectiveError {
  return new DirectiveError(`Macros nest over ${LIMITS.macroDepth} deep. Flatten them.`);
}

/** A directive's tokens as one line, with their macros expanded. */
export function expandedText(tokens: readonly Token[], context: Context): string {
  const words = new Expansion((index) => wordAt(tokens, index), 0, context).all();
  return words.map((word, index) => spaced(word, words[index - 1])).join('');
}
