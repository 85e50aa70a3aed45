import { endOfBlockComment, LINE_BREAKS, type Token, tokenize } from '../syntax/tokens.js';

/** A stretch of WGSL between directives. */
export interface Code {
  kind: 'code';
  start: number;
  end: number;
  tokens: Token[];
}

export interface Directive {
  kind: 'directive';
  start: number;
  /** The word after "#", or nothing. */
  name: string;
  /** What follows the name, without comments and line continuations. */
  tokens: Token[];
}

export type Section = Code | Directive;

const BREAK = new RegExp(`[${LINE_BREAKS}]`);
const BREAK_OR_COMMENT = new RegExp(String.raw`\r\n|[${LINE_BREAKS}]|/[/*]`, 'g');
const HASH_FIRST = new RegExp(String.raw`(?:^|[${LINE_BREAKS}]|\*/)[ \t\u00a0\uFEFF]*#`);

/** A quick test that spares ordinary WGSL the splitting. */
export function mayHaveDirectives(text: string): boolean {
  return text.includes('#') && (HASH_FIRST.test(text) || /#[{#A-Z]/.test(text));
}

/** The name in Bevy's `#{NAME}`, `#NAME` or `##NAME##`, if one starts at this token, and the index after it. */
export function insertionAt(tokens: readonly Token[], index: number): { name: string; next: number } | undefined {
  if (tokens[index]?.text !== '#') return undefined;
  const written = spell(tokens.slice(index, index + 5));
  const [, braced, hashed, bare] = /^#(?:\{(\w+)\}|#(\w+)##|([A-Z]\w*))/.exec(written) ?? [];
  const name = braced ?? hashed ?? bare;
  return name === undefined ? undefined : { name, next: index + (braced ? 4 : hashed ? 5 : 2) };
}

/** Splits a file at its directives. A "#" in a comment, or after code on its line, starts none. */
export function splitSections(text: string): Section[] {
  const tokens = tokenize(text);
  const sections: Section[] = [];
  let code: Code = { kind: 'code', start: 0, end: text.length, tokens: [] };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    const previous = tokens[index - 1];
    const isCode = token.text !== '#' || tokens[index + 1]?.text === '{';
    if (isCode || (previous && !BREAK.test(text.slice(previous.end, token.start)))) {
      code.tokens.push(token);
      continue;
    }
    sections.push({ ...code, end: startOfIndent(text, token.start) });
    const words: Token[] = [];
    let end: number | undefined;
    let openLists = 0;
    for (; end === undefined; index++) {
      const [word, next] = [tokens[index] as Token, tokens[index + 1]];
      const gapEnd = next?.start ?? text.length;
      end = endOfLine(text, word.end, gapEnd);
      if (word.text === '\\' && (end !== undefined || !next)) end = endOfLine(text, end ?? gapEnd, gapEnd);
      else words.push(word);
      // The list of an #import may take several lines.
      if (words[1]?.text === 'import') openLists += Number(word.text === '{') - Number(word.text === '}');
      if (openLists > 0 && next?.text !== '#') end = undefined;
      if (!next) end ??= text.length;
    }
    index--;
    const name = words[1]?.text ?? '';
    // naga_oil writes #elifdef as "#else ifdef".
    const joined = name === 'else' && /^if(?:n?def)?$/.test(words[2]?.text ?? '') ? `el${words[2]?.text}` : undefined;
    sections.push({ kind: 'directive', start: token.start, name: joined ?? name, tokens: words.slice(joined ? 3 : 2) });
    code = { kind: 'code', start: end, end: text.length, tokens: [] };
  }
  return [...sections, code];
}

function startOfIndent(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start;
}

/** The offset after the first line break between two tokens. One inside a block comment does not count. */
function endOfLine(text: string, from: number, to: number): number | undefined {
  const gap = text.slice(from, to);
  let isInLineComment = false;
  BREAK_OR_COMMENT.lastIndex = 0;
  for (let match = BREAK_OR_COMMENT.exec(gap); match; match = BREAK_OR_COMMENT.exec(gap)) {
    if (match[0] === '//') isInLineComment = true;
    else if (match[0] !== '/*') return from + BREAK_OR_COMMENT.lastIndex;
    else if (!isInLineComment) BREAK_OR_COMMENT.lastIndex = endOfBlockComment(gap, BREAK_OR_COMMENT.lastIndex);
  }
  return undefined;
}

/** Tokens as one line, with a space wherever they stood apart. */
export function spell(tokens: readonly Token[]): string {
  return tokens
    .map(({ text, start }, index) => (index > 0 && tokens[index - 1]?.end !== start ? ` ${text}` : text))
    .join('');
}
