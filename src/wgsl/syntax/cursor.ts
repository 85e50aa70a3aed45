import { resolveOperators } from './operators.js';
import { type Token, tokenize } from './tokens.js';
import type { Name } from './tree.js';
import { KEYWORDS } from './words.js';

/** Brackets, blocks, unary operators and `else if`s, taken together. Dawn stops at half of this. */
export const MAX_NESTING = 256;

/** The text is not WGSL as the parser knows it, or passes one of its limits. */
export class ParseError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    // A hostile source can fail in every declaration, and a stack trace would be most of the cost.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The parser's place among the tokens. */
export class Cursor {
  readonly tokens: readonly Token[];
  position = 0;
  /** The index at which the tokens seem to end. Recovery reads one stretch at a time. */
  limit: number;
  nesting = 0;
  private readonly last: Token;

  constructor(readonly source: string) {
    this.tokens = resolveOperators(tokenize(source));
    this.limit = this.tokens.length;
    this.last = { kind: 'symbol', text: '', start: source.length, end: source.length };
  }

  /** The next token. At the end it has no text. */
  get next(): Token {
    return this.peek(0);
  }

  peek(ahead: number): Token {
    const index = this.position + ahead;
    return index < this.limit ? (this.tokens[index] as Token) : this.last;
  }

  get isAtEnd(): boolean {
    return this.position >= this.limit;
  }

  /** The offset after the last token taken. */
  get end(): number {
    return this.tokens[this.position - 1]?.end ?? 0;
  }

  take(): Token {
    const token = this.next;
    if (token === this.last) throw this.unexpected('more');
    this.position++;
    return token;
  }

  /** Takes the next token if it has this text. */
  accept(text: string): boolean {
    if (this.next.text !== text) return false;
    this.position++;
    return true;
  }

  expect(text: string): Token {
    if (this.next.text !== text) throw this.unexpected(`"${text.replace(':>', '>')}"`);
    return this.take();
  }

  name(): Name {
    if (this.next.kind !== 'name' || KEYWORDS.has(this.next.text)) throw this.unexpected('a name');
    const { text, start, end } = this.take();
    return { text, start, end };
  }

  /** Reads items up to and with `closer`. The last may have a comma after it too. */
  list<T>(closer: string, item: (cursor: Cursor) => T): T[] {
    const items: T[] = [];
    while (this.next.text !== closer) {
      items.push(item(this));
      if (!this.accept(',')) break;
    }
    this.expect(closer);
    return items;
  }

  enter(): void {
    if (++this.nesting > MAX_NESTING) throw new ParseError(`The code nests over ${MAX_NESTING} deep.`, this.next.start);
  }

  leave(): void {
    this.nesting--;
  }

  unexpected(wanted: string): ParseError {
    const { start, end } = this.tokens[this.position] ?? this.last;
    const found = start === end ? 'the end' : `"${this.source.slice(start, Math.min(end, start + 40))}"`;
    return new ParseError(`Expected ${wanted}, but found ${found}.`, start);
  }
}
