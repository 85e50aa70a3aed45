import type { Token } from './tokens.js';

/** The texts that `resolveOperators` gives to the brackets of a template list. No operator is spelt like them. */
export const TEMPLATE_OPEN = '<:';
export const TEMPLATE_CLOSE = ':>';

/** C's, loosest first. WGSL forbids some mixtures, such as `a & b + c`. They are read as in C, and left to the compiler. */
export const PRECEDENCE = new Map(
  ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'].flatMap((operators, level) =>
    operators.split(' ').map((operator) => [operator, level] as const),
  ),
);

const JOINED = new Set(['||', '<=', '>=', '>>', '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<=', '>>=']);

/**
 * Tells template lists from comparisons, by the specification's "template list discovery", and joins the symbols that
 * make one operator. It changes the tokens in place.
 */
export function resolveOperators(tokens: Token[]): Token[] {
  const pending: { token: Token; depth: number }[] = [];
  let [depth, kept] = [0, 0];
  const dropPending = (): void => {
    while ((pending.at(-1)?.depth ?? -1) >= depth) pending.pop();
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    tokens[kept++] = token;
    // The parser goes by texts, and that of `{{if}}` is no keyword.
    if (token.kind === 'placeholder') token.text = '{{}}';
    if (token.kind !== 'symbol') continue;
    if (token.text === '>' && pending.at(-1)?.depth === depth) {
      (pending.pop() as { token: Token }).token.text = TEMPLATE_OPEN;
      token.text = TEMPLATE_CLOSE;
      continue;
    }
    for (let next = tokens[index + 1]; next && continues(token, next); next = tokens[++index + 1]) {
      token.text += next.text;
      token.end = next.end;
    }
    switch (token.text) {
      case '<':
        if (tokens[kept - 2]?.kind === 'name') pending.push({ token, depth });
        break;
      case '(':
      case '[':
        depth++;
        break;
      case ')':
      case ']':
        dropPending();
        depth = Math.max(0, depth - 1);
        break;
      case '&&':
      case '||':
        dropPending();
        break;
      case '=':
      case ';':
      case '{':
      case ':':
        depth = 0;
        dropPending();
    }
  }
  tokens.length = kept;
  return tokens;
}

function continues(token: Token, { start, text }: Token): boolean {
  return start === token.end && (text === '=' || text === token.text) && JOINED.has(token.text + text);
}
