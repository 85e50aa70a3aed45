import { IDENTIFIER } from '../../space/scope.js';
import { quote } from '../../util/suggest.js';
import type { Token } from '../syntax/tokens.js';
import { DirectiveError } from './fault.js';

export interface Macro {
  /** Undefined for an object-like macro. */
  parameters?: string[];
  /** Its last parameter takes all remaining arguments. */
  isVariadic?: boolean;
  /** With `##` as one token. */
  body: readonly Token[];
}

/** The name that a directive such as `#ifdef` is about. */
export function macroName(directive: string, [name]: readonly Token[]): string {
  if (name?.kind === 'name' && name.text !== 'defined') return name.text;
  throw new DirectiveError(`#${directive} needs a macro's name${name ? `, and ${quote(name.text)} is none` : ''}.`);
}

/** Reads what follows `#define`. Only a parenthesis that touches the name opens a list of parameters. */
export function readMacro(tokens: readonly Token[]): Macro {
  const [name, open] = tokens;
  if (open?.text !== '(' || open.start !== name?.end) return { body: readBody(tokens.slice(1)) };
  const close = tokens.findIndex(({ text }) => text === ')');
  const list = tokens
    .slice(2, close)
    .map(({ text }) => text)
    .join(' ');
  const isVariadic = list.endsWith('. . .');
  const named = list.replace(/(^|, )\. \. \.$/, '$1__VA_ARGS__').replace(/ \. \. \.$/, '');
  const parameters = named ? named.split(' , ') : [];
  const areNames = parameters.every((parameter) => IDENTIFIER.test(parameter));
  if (close < 0 || !areNames || new Set(parameters).size < parameters.length) {
    throw new DirectiveError(
      `Write the parameters of ${name.text} as distinct names, as in (a, b). For a value in parentheses, put a space before it.`,
    );
  }
  return { parameters, isVariadic, body: readBody(tokens.slice(close + 1)) };
}

function readBody(tokens: readonly Token[]): Token[] {
  const body: Token[] = [];
  for (const token of tokens) {
    const last = body.at(-1);
    const completesPaste = token.text === '#' && last?.text === '#' && last.end === token.start;
    if (completesPaste) body[body.length - 1] = { ...last, text: '##', end: token.end };
    else body.push(token);
  }
  if (body[0]?.text === '##' || body.at(-1)?.text === '##') throw new DirectiveError('## needs a token on each side.');
  return body;
}
