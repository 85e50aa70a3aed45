export interface Token {
  kind: 'name' | 'number' | 'placeholder' | 'symbol';
  /** For a placeholder, what stands between its braces. */
  text: string;
  start: number;
  end: number;
}

const ASCII_CODES = 128;
const NAME = String.raw`[_\p{XID_Start}]\p{XID_Continue}*`;
const NUMBER = String.raw`0[xX][\da-fA-F.]+(?:[pP][+-]?\d+)?\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*`;
/** What WGSL counts as the end of a line, for use in a character class. */
export const LINE_BREAKS = String.raw`\n\v\f\r\u0085\u2028\u2029`;
const TOKEN = new RegExp(
  String.raw`//[^${LINE_BREAKS}]*|(/\*)|\{\{(?!\s*\})([^{};${LINE_BREAKS}]{1,4096})\}\}|(${NAME})|(${NUMBER})|([=!]=|&&|<<|->|[^\s\u0085\u200e\u200f])`,
  'gu',
);

/** Most tokens are one of these, or an ASCII name. Taking them without the pattern is several times as fast. */
const LONE_SYMBOLS = asciiSet(/[()[\]};,:+*%^|~@>]/);
const BLANKS = asciiSet(/\s/);
const NAME_STARTS = asciiSet(/[a-z_]/i);
const NAME_PARTS = asciiSet(/\w/);

/** Indexed by character code. */
function asciiSet(pattern: RegExp): boolean[] {
  return Array.from({ length: ASCII_CODES }, (_, code) => pattern.test(String.fromCharCode(code)));
}

/** Splits WGSL into tokens, leaving out comments. It accepts any text: judging the source is the compiler's job. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < source.length; ) {
    const code = source.charCodeAt(start);
    if (BLANKS[code]) start++;
    else {
      const end = LONE_SYMBOLS[code] ? start + 1 : endOfAsciiName(source, start);
      if (end > start)
        tokens.push({ kind: LONE_SYMBOLS[code] ? 'symbol' : 'name', text: source.slice(start, end), start, end });
      start = end > start ? end : takeByPattern(source, start, tokens);
    }
  }
  return tokens;
}

/** Gives `start` where no name starts there, or it goes on beyond ASCII. */
function endOfAsciiName(source: string, start: number): number {
  if (!NAME_STARTS[source.charCodeAt(start)]) return start;
  let end = start + 1;
  while (end < source.length && NAME_PARTS[source.charCodeAt(end)]) end++;
  return source.charCodeAt(end) >= ASCII_CODES ? start : end;
}

/** Adds the next token, unless a comment comes first, and gives the offset after either. */
function takeByPattern(source: string, from: number, tokens: Token[]): number {
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(source);
  if (!match) return source.length;
  const [, blockComment, placeholder, name, number, symbol] = match;
  const [start, end] = [match.index, TOKEN.lastIndex];
  if (blockComment) return endOfBlockComment(source, end);
  if (placeholder) tokens.push({ kind: 'placeholder', text: placeholder.trim(), start, end });
  else if (name) tokens.push({ kind: 'name', text: name, start, end });
  else if (number) tokens.push({ kind: 'number', text: number, start, end });
  else if (symbol) tokens.push({ kind: 'symbol', text: symbol, start, end });
  return end;
}

/** WGSL's block comments nest. */
export function endOfBlockComment(source: string, from: number): number {
  const delimiter = /\/\*|\*\//g;
  delimiter.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const match = delimiter.exec(source);
    if (!match) return source.length;
    depth += match[0] === '/*' ? 1 : -1;
  }
  return delimiter.lastIndex;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };

/** The index after the bracket that closes the one at `open`, or else `end`. */
export function skipBrackets(tokens: readonly Token[], open: number, end = tokens.length): number {
  const opener = tokens[open]?.text ?? '';
  let depth = 0;
  for (let index = open; index < end; index++) {
    const text = tokens[index]?.text;
    // Inside a template list, only parentheses can hold a ">" that does not close it.
    if (opener === '<' && text === '(') index = skipBrackets(tokens, index) - 1;
    else if (text === opener) depth++;
    else if (text === CLOSERS[opener] && --depth === 0) return index + 1;
  }
  return end;
}

/** Splits a list of types or members at its own commas. */
export function splitList(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [];
  let start = 0;
  for (let index = 0; index <= tokens.length; index++) {
    const text = tokens[index]?.text;
    if (text === '(' || text === '<') index = skipBrackets(tokens, index) - 1;
    else if (text === ',' || text === undefined) {
      if (index > start) items.push(tokens.slice(start, index));
      start = index + 1;
    }
  }
  return items;
}
