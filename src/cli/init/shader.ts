import { Scope } from '../../space/scope.js';
import type { Config, Value } from '../../spec/schema.js';
import { Files } from '../../wgsl/preprocess/files.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { skipBrackets, splitList, type Token, tokenize } from '../../wgsl/syntax/tokens.js';
import type { Expression, FunctionDeclaration, Module } from '../../wgsl/syntax/tree.js';
import { mentionsOf } from '../../wgsl/transform/mentions.js';
import { Template } from '../../wgsl/transform/template.js';
import { roleOf } from './names.js';

const STAND_IN = 16;
const DEFINE = /^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.+)/gm;
const TESTED = /^[ \t]*#[ \t]*(?:ifdef|elifdef|if|elif)\b(.*)/gm;
const DIRECTIVE_WORDS = new Set(['for', 'in', 'if', 'else', 'end', 'true', 'false', 'and', 'or', 'not', 'defined']);

/** A name that a job can give a value. */
export interface Tunable {
  name: string;
  /** The source's own value. Without one, the job must give it. */
  value?: Value;
  isFloat?: boolean;
}

export interface Entry {
  declaration: FunctionDeclaration;
  /** Its tokens, with one space between each two. */
  body: string;
  /** The same with the names of macros and placeholders, and not their values. */
  writtenBody: string;
  /** The arguments of @workgroup_size, as they are written. */
  size: Token[][];
}

/** What reflection finds in a shader, with every name at its own value or a stand-in. */
export interface Shader {
  module: Module;
  /** All its tokens, with one space between each two. */
  text: string;
  entries: Entry[];
  tunables: Map<string, Tunable>;
  /** Names that `#if` tests and nothing defines. */
  switches: string[];
  /** What each const, override and macro stands for, as it is written. */
  definitions: Map<string, Token[]>;
  /** Every word in the source and its includes. */
  words: Set<string>;
}

const spaced = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

export function tokensOf({ text }: Module, { start, end }: Expression): Token[] {
  return tokenize(text.slice(start, end));
}

/** The value of a lone literal, such as 64u, (8) or u32(4). */
export function literalOf(tokens: readonly Token[]): Value | undefined {
  const [, text] = /^(?:(?:[fiu]32 )?\( )?((?:- )?[\d.][\w.+-]*|true|false)(?: \))?$/.exec(spaced(tokens)) ?? [];
  if (text === undefined || /^[tf]/.test(text)) return text === undefined ? undefined : text === 'true';
  const number = Number(text.replace(' ', '').replace(/^0x/i.test(text) ? /[iu]$/ : /[fhiu]$/, ''));
  return Number.isFinite(number) ? number : undefined;
}

export function namesIn(expression: string): string[] {
  const names = expression.replace(/"[^"]*"|'[^']*'|limits\.\w+/g, '').match(/\b[a-z_]\w*\b(?!\s*\()/gi) ?? [];
  return names.filter((name) => !DIRECTIVE_WORDS.has(name));
}

function placeholderNames(tokens: readonly Token[]): string[] {
  const directives = tokens.filter(({ kind }) => kind === 'placeholder').map(({ text }) => text);
  const counters = directives.map((text) => /^for\s+(\w+)/.exec(text)?.[1]);
  return directives.flatMap(namesIn).filter((name) => !counters.includes(name));
}

function indexOfFunction(tokens: readonly Token[], name: string): number {
  return tokens.findIndex(({ text }, index) => text === name && tokens[index - 1]?.text === 'fn');
}

/** From its name to its closing brace. */
function functionIn(tokens: readonly Token[], name: string): Token[] {
  const start = indexOfFunction(tokens, name);
  const open = tokens.findIndex(({ text }, index) => index > start && text === '{');
  return start < 0 ? [] : tokens.slice(start, skipBrackets(tokens, open));
}

/** A placeholder becomes a term in brackets, and loses a suffix such as that of {{WG}}u. */
function withPlainPlaceholders(tokens: readonly Token[]): string {
  const words = tokens.flatMap(({ kind, text }, index) => {
    if (kind === 'placeholder') return `( ${spaced(tokenize(text))} )`;
    return /^[iu]$/.test(text) && tokens[index - 1]?.kind === 'placeholder' ? [] : text;
  });
  return words.join(' ');
}

function writtenSize(tokens: readonly Token[], entryName: string): Token[][] {
  const at = indexOfFunction(tokens, entryName);
  const attribute = tokens.slice(0, Math.max(0, at)).findLastIndex(({ text }) => text === 'workgroup_size');
  if (attribute < 0) return [];
  const list = tokens.slice(attribute + 2, skipBrackets(tokens, attribute + 1) - 1);
  return splitList(list);
}

export function readShader(source: string, sourceName: string, files: Record<string, string>): Shader {
  const whole = [source, ...Object.values(files)].join('\n');
  const written = tokenize(whole);
  const tunables = new Map<string, Tunable>(placeholderNames(written).map((name) => [name, { name }]));
  const standIns: Config = Object.fromEntries(
    [...tunables.keys()].map((name) => [name, roleOf(name) === 'type' ? 'f32' : STAND_IN]),
  );
  const fill = (): string => {
    const scope = Scope.ofProblem(standIns);
    const template = new Template(source, scope, '', { sourceName, files: Files.of(files), parameters: [] });
    return template.specialise(scope.slots).code.text;
  };

  const bare = parseLeniently(fill());
  // WGSL's own names are all in lower case.
  for (const name of [...mentionsOf(bare).keys()].filter(
    (name) => /^[A-Z]/.test(name) && !bare.declarations.has(name),
  )) {
    tunables.set(name, { name });
    standIns[name] = roleOf(name) === 'type' ? 'f32' : STAND_IN;
  }
  const definitions = new Map<string, Token[]>();
  for (const [, name = '', body = ''] of whole.matchAll(DEFINE)) {
    if (!definitions.has(name)) definitions.set(name, tokenize(body));
  }
  const asWritten = parseLeniently(whole.replace(/^[ \t]*#.*/gm, ''));
  for (const [name, declaration] of bare.declarations) {
    if (declaration.kind !== 'const' && declaration.kind !== 'override') continue;
    const { initializer, type } = declaration;
    const twin = asWritten.declarations.get(name);
    const own = twin && 'initializer' in twin && twin.initializer;
    if (initializer) definitions.set(name, own ? tokensOf(asWritten, own) : tokensOf(bare, initializer));
    else tunables.set(name, { name, isFloat: type?.kind === 'identifier' && type.name.startsWith('f') });
  }
  for (const [name, tokens] of definitions) {
    const value = literalOf(tokens);
    if (value !== undefined) tunables.set(name, { name, value, isFloat: /\./.test(spaced(tokens)) });
  }

  const code = fill();
  const [module, tokens] = [parseLeniently(code), tokenize(code)];
  const entries = entryPoints(module).map((declaration) => {
    const name = declaration.name.text;
    const body = spaced(functionIn(tokens, name));
    const writtenBody = withPlainPlaceholders(functionIn(written, name)) || body;
    return { declaration, body, writtenBody, size: writtenSize(written, name) };
  });
  const tested = [...whole.matchAll(TESTED)].flatMap(([, test = '']) =>
    namesIn(test.replace(/\/[/*].*|defined/g, ' ')),
  );
  const isDefined = (name: string): boolean => new RegExp(`#[ \\t]*define[ \\t]+${name}\\b`).test(whole);
  const switches = [...new Set(tested)].filter((name) => !isDefined(name) && !tunables.has(name));
  const words = new Set(whole.replace(/\/\/.*/g, '').match(/\w+/g));
  return { module, text: spaced(tokens), entries, tunables, switches, definitions, words };
}
