import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import { InvalidJob, invalid } from '../../spec/invalid.js';
import { describePlace, type EditedText } from '../edited-text.js';
import { SourceFault } from '../preprocess/fault.js';
import { type Token, tokenize } from '../syntax/tokens.js';

export type Node =
  | { kind: 'text'; start: number; end: number }
  | { kind: 'value'; start: number; end: number; expression: Expression }
  | { kind: 'for'; start: number; slot: number; from: Expression; to: Expression; body: Node[] }
  | { kind: 'if'; start: number; branches: { test?: Expression; body: Node[] }[] };

const MAX_NESTING = 32;
const FOR = /^for\s+(\w+)\s+in\s(.+?)\.\.(.+)$/;
const CONDITION = /^(?:else\s+)?if\b(.+)$/;

/** A fault in a directive, with its line. */
export function atLine(source: EditedText, offset: number, error: unknown): unknown {
  if (!(error instanceof InvalidJob) || error instanceof SourceFault) return error;
  const place = describePlace(source.placeOf(offset));
  return new InvalidJob(error.errors.map(({ pointer, message }) => ({ pointer, message: `${place}: ${message}` })));
}

/** Reads a source's `{{…}}` directives into a tree. */
export class DirectiveParser {
  /** The slots that any directive reads. */
  readonly reads = new Set<number>();
  private readonly tokens: Token[];
  private next = 0;
  /** The text before this has been taken. */
  private offset = 0;

  constructor(
    private readonly source: EditedText,
    private readonly pointer: string,
  ) {
    this.tokens = source.text.includes('{{') ? tokenize(source.text).filter(({ kind }) => kind === 'placeholder') : [];
  }

  parse(scope: Scope): Node[] {
    const { body, closer } = this.block(scope.child(), 0);
    if (closer) throw this.fault(closer, `{{${closer.text}}} has no {{for}} or {{if}} before it. Remove it.`);
    return body;
  }

  /** Reads up to an `else` or an `end`, and gives that too. */
  private block(scope: Scope, depth: number): { body: Node[]; closer?: Token } {
    const body: Node[] = [];
    for (let token = this.tokens[this.next++]; token; token = this.tokens[this.next++]) {
      const keyword = /^(?:for(?=\s)|if\b|else\b|end$)/.exec(token.text)?.[0];
      const isValue = !keyword || (depth === 0 && scope.names.has(token.text));
      body.push(this.textBefore(token, !isValue));
      if (isValue)
        body.push({
          kind: 'value',
          start: token.start,
          end: token.end,
          expression: this.compile(token.text, scope, token),
        });
      else if (keyword === 'else' || keyword === 'end') return { body, closer: token };
      else if (depth >= MAX_NESTING) throw this.fault(token, `Directives nest over ${MAX_NESTING} deep. Flatten them.`);
      else body.push(keyword === 'for' ? this.loop(token, scope, depth + 1) : this.choice(token, scope, depth + 1));
    }
    return { body: [...body, { kind: 'text', start: this.offset, end: this.source.text.length }] };
  }

  private loop(token: Token, scope: Scope, depth: number): Node {
    const [, name, fromText, toText] = FOR.exec(token.text) ?? [];
    if (!name || !fromText || !toText) throw this.fault(token, 'Write a loop as {{for i in 0..N}}.');
    const [from, to] = [this.compile(fromText, scope, token), this.compile(toText, scope, token)];
    const slot = scope.slots.length;
    const { body, closer } = scope.whileBound(name, () => this.block(scope, depth));
    if (closer?.text !== 'end') throw this.fault(token, 'This {{for}} is not closed. Add {{end}}.');
    return { kind: 'for', start: token.start, slot, from, to, body };
  }

  private choice(opener: Token, scope: Scope, depth: number): Node {
    const branches: { test?: Expression; body: Node[] }[] = [];
    for (let token: Token | undefined = opener; token.text !== 'end'; ) {
      const [, condition] = CONDITION.exec(token.text) ?? [];
      const followsElse = branches.length > 0 && !branches.at(-1)?.test;
      if (followsElse || (!condition && token.text !== 'else'))
        throw this.fault(token, 'Write {{if A}} … {{else if B}} … {{else}} … {{end}}.');
      const test = condition ? this.compile(condition, scope, token) : undefined;
      const { body, closer } = this.block(scope, depth);
      branches.push({ test, body });
      token = closer;
      if (!token) throw this.fault(opener, 'This {{if}} is not closed. Add {{end}}.');
    }
    return { kind: 'if', start: opener.start, branches };
  }

  /** A `for`, `if`, `else` or `end` that is alone on its line takes the line with it. */
  private textBefore({ start, end }: Token, mayTakeLine: boolean): Node {
    const { text } = this.source;
    const lead = text.slice(this.offset, start);
    const lineStart = this.offset + lead.lastIndexOf('\n') + 1;
    const trail = mayTakeLine && /^[ \t]*\r?\n/.exec(text.slice(end, end + 200));
    const isAlone =
      trail && (lineStart === 0 || text[lineStart - 1] === '\n') && text.slice(lineStart, start).trim() === '';
    const node: Node = { kind: 'text', start: this.offset, end: isAlone ? lineStart : start };
    this.offset = isAlone ? end + trail[0].length : end;
    return node;
  }

  private compile(text: string, scope: Scope, token: Token): Expression {
    try {
      const expression = scope.compile(text.trim(), this.pointer);
      for (const slot of expression.reads) this.reads.add(slot);
      return expression;
    } catch (error) {
      throw atLine(this.source, token.start, error);
    }
  }

  private fault(token: Token, message: string): unknown {
    return atLine(this.source, token.start, invalid(this.pointer, message));
  }
}
