import type { Config } from '../../spec/schema.js';
import { quote } from '../../util/suggest.js';
import { tokenize } from '../../wgsl/syntax/tokens.js';
import { namesIn } from './names.js';
import { literalOf } from './shader.js';

const SCRIPT = /\.(?:[cm]?[jt]sx?|html?|vue|svelte)$/i;
const MOST_NESTING = 32;
const MOST_CHARACTERS = 2 ** 22;
/** A comment, a string in quotes, or the start of a template. */
const LEXEME = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'])((?:\\[\s\S]|(?!\1)[^\\\n])*)\1|[`{}]/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '', t: '\t', '\n': '' };

export const USE_CAPTURE =
  'Let the program make the shader, with: wgtune capture -- node app.mjs, or: wgtune capture URL';

/** A string's text, and the source of each `${…}` in it. */
interface Literal {
  start: number;
  parts: (string | { expression: string })[];
}

export interface Embedded {
  text: string;
  /** The script's own numbers for the names that have become `{{ }}` directives. */
  values: Config;
}

export function isScript(path: string): boolean {
  return SCRIPT.test(path);
}

function unescaped(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/\\([\s\S])/g, (_, character: string) => ESCAPES[character] ?? character);
}

/** Collects the strings up to an unmatched "}", and gives the offset of that. */
function scanCode(script: string, from: number, literals: Literal[], nesting: number): number {
  const lexeme = new RegExp(LEXEME);
  lexeme.lastIndex = from;
  let depth = 0;
  for (let match = lexeme.exec(script); match; match = lexeme.exec(script)) {
    if (match[1]) literals.push({ start: match.index, parts: [unescaped(match[2] ?? '')] });
    else if (match[0] === '`') lexeme.lastIndex = scanTemplate(script, match.index, literals, nesting + 1);
    else if (match[0] === '{') depth++;
    else if (match[0] === '}' && depth-- === 0 && nesting > 0) return match.index;
  }
  return script.length;
}

function scanTemplate(script: string, start: number, literals: Literal[], nesting: number): number {
  if (nesting > MOST_NESTING) return script.length;
  const literal: Literal = { start, parts: [] };
  literals.push(literal);
  const stop = /\\[\s\S]|`|\$\{/g;
  let from = start + 1;
  stop.lastIndex = from;
  for (let match = stop.exec(script); match; match = stop.exec(script)) {
    if (match[0].startsWith('\\')) continue;
    literal.parts.push(unescaped(script.slice(from, match.index)));
    if (match[0] === '`') return stop.lastIndex;
    const end = scanCode(script, stop.lastIndex, literals, nesting);
    literal.parts.push({ expression: script.slice(stop.lastIndex, end).trim() });
    from = end + 1;
    stop.lastIndex = from;
  }
  return script.length;
}

/** The one compute shader in a script's strings. The script is read, and never run. */
export function shaderIn(script: string): Embedded {
  const literals: Literal[] = [];
  scanCode(script, 0, literals, 0);
  const shaders = literals.filter(({ parts }) =>
    parts.some((part) => typeof part === 'string' && /@\s*compute\b/.test(part)),
  );
  const [shader] = shaders;
  if (!shader) throw new Error('None of its strings has a @compute function.');
  if (shaders.length > 1) throw new Error(`It has ${shaders.length} strings with a @compute function.`);

  const values: Config = {};
  /** Where the value starts, if the script declares the name once, as a constant. */
  const initializerOf = (name: string): number | undefined => {
    const declaration = new RegExp(
      String.raw`\bconst\s+${name}\s*(?::\s*\w+\s*)?=\s*(?:/\*[^*]*\*/\s*|wgsl(?=\x60))?`,
      'g',
    );
    const [only, other] = script.matchAll(declaration);
    return only && !other ? only.index + only[0].length : undefined;
  };
  let length = 0;
  const fill = (expression: string, nesting: number): string => {
    const start = /^\w+$/.test(expression) ? initializerOf(expression) : undefined;
    const string = literals.find((literal) => literal.start === start);
    if (string && nesting < MOST_NESTING) return spell(string, nesting + 1);
    const isArithmetic = /^[\w\s()*/%+-]+$/.test(expression) && !/\w\s*\(/.test(expression);
    if (!isArithmetic)
      throw new Error(`Its shader has a part that only the program can work out: ${quote(expression)}.`);
    for (const name of namesIn(expression)) {
      const [, number = ''] =
        /^([\w.-]+)[ \t]*(?:[;,\r\n]|\/\/)/.exec(script.substr(initializerOf(name) ?? script.length, 80)) ?? [];
      const value = literalOf(tokenize(number));
      if (value !== undefined) values[name] = value;
    }
    return `{{${expression.replace(/\s+/g, ' ')}}}`;
  };
  const spell = ({ parts }: Literal, nesting: number): string =>
    parts
      .map((part) => {
        // Each `${…}` takes a search of the script, so it counts as more than its text.
        length += typeof part === 'string' ? part.length : MOST_CHARACTERS / 4096;
        if (length > MOST_CHARACTERS) throw new Error('Its shader is too long, or has too many parts.');
        return typeof part === 'string' ? part : fill(part.expression, nesting);
      })
      .join('');
  return {
    text: `${spell(shader, 0)
      .replace(/^\s*\n/, '')
      .trimEnd()}\n`,
    values,
  };
}
