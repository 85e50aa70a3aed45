import { LIMITS } from '../../spec/limits.js';
import { quote } from '../../util/suggest.js';
import type { Token } from '../syntax/tokens.js';
import type { Span } from '../syntax/tree.js';
import { KEYWORDS } from '../syntax/words.js';

/** `package::lib::f` as its segments. The first may be a file's path, with its quotes. */
export interface Path extends Span {
  segments: readonly string[];
}

/** One name that an import brings into scope. The span is that of its last segment. */
export interface Import extends Path {
  name: string;
}

/** A fault at an offset in the module in hand. The catcher knows the file. */
export class ModuleError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Whether `::` starts at this token. */
export function isSeparator(tokens: readonly Token[], index: number): boolean {
  const [first, second] = [tokens[index], tokens[index + 1]];
  return first?.text === ':' && second?.text === ':' && first.end === second.start;
}

/** The qualified name that starts at this token, if one does, and the index after it. */
export function pathAt(tokens: readonly Token[], index: number): { path: Path; next: number } | undefined {
  const first = tokens[index];
  if (first?.kind !== 'name' || !isSeparator(tokens, index + 1) || KEYWORDS.has(first.text)) return undefined;
  const segments = [first.text];
  let last = index;
  for (; isSeparator(tokens, last + 1) && tokens[last + 3]?.kind === 'name'; last += 3) {
    segments.push((tokens[last + 3] as Token).text);
  }
  if (last === index) return undefined;
  return { path: { segments, start: first.start, end: (tokens[last] as Token).end }, next: last + 1 };
}

/** Reads what follows `import` or `#import`. It takes the forms of both WESL and naga_oil. */
export class ImportReader {
  readonly imports: Import[] = [];

  constructor(
    private readonly tokens: readonly Token[],
    /** The index of the next token. */
    public position: number,
  ) {}

  read(): this {
    do this.tree([], 0);
    while (this.accept(','));
    return this;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(quote(text));
  }

  private tree(prefix: readonly string[], depth: number): void {
    const segments = [...prefix];
    let last: Token | undefined;
    do {
      if (last) this.position += 2;
      if (depth > LIMITS.includeDepth || segments.join('::').length > LIMITS.pathCharacters) {
        throw this.fault(
          `This import is over ${LIMITS.includeDepth} lists deep or ${LIMITS.pathCharacters} characters long.`,
        );
      }
      if (this.accept('{')) {
        while (this.next?.text !== '}') {
          this.tree(segments, depth + 1);
          if (!this.accept(',')) break;
        }
        this.expect('}');
        return;
      }
      last = segments.length === 0 && this.next?.text === '"' ? this.quoted() : this.name();
      segments.push(last.text);
    } while (isSeparator(this.tokens, this.position));
    const { text: name } = this.accept('as') ? this.name() : last;
    this.imports.push({ name, segments, start: last.start, end: last.end });
  }

  private quoted(): Token {
    const open = this.tokens[this.position++] as Token;
    let text = '';
    for (; this.next && this.next.text !== '"'; this.position++) {
      text += (this.next.start > (this.tokens[this.position - 1] as Token).end ? ' ' : '') + this.next.text;
    }
    this.expect('"');
    return { ...open, text: `"${text}"` };
  }

  private name(): Token {
    const { next } = this;
    if (next?.text === '*') throw this.fault('An import cannot end in "*". List the names, or import the module.');
    if (next?.kind !== 'name') throw this.unexpected('a name');
    this.position++;
    return next;
  }

  private get next(): Token | undefined {
    return this.tokens[this.position];
  }

  private accept(text: string): boolean {
    const isNext = this.next?.text === text;
    if (isNext) this.position++;
    return isNext;
  }

  private unexpected(wanted: string): ModuleError {
    const found = this.next ? `in place of ${quote(this.next.text)}` : 'at its end';
    const { start = 0 } = this.tokens[this.position - 1] ?? {};
    return new ModuleError(
      `This import needs ${wanted} ${found}. Write it as: import package::file::{a, b as c};`,
      start,
    );
  }

  private fault(message: string): ModuleError {
    return new ModuleError(message, this.next?.start ?? 0);
  }
}
