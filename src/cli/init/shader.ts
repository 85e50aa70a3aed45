import type { Config, Value } from '../../spec/schema.js';
import { flagsOf } from '../../wgsl/preprocess/macro-table.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { skipBrackets, splitList, type Token, tokenize } from '../../wgsl/syntax/tokens.js';
import type { Expression, FunctionDeclaration, Module } from '../../wgsl/syntax/tree.js';
import { placeholderNames, type Sources } from './sources.js';

/** A name that a job can give a value. */
export interface Tunable {
  name: string;
  /** The source's own value. Without one, the job must give it. */
  value?: Value;
  isFloat?: boolean;
  /** The value is not the source's own, so the job must state it even where it is not tuned. */
  isGiven?: boolean;
  /** It belongs to a flag's choice, or only a branch that is left out has it. */
  isFixed?: boolean;
  /** It stands for a type or a format, and this is the guess. */
  text?: string;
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
  /** The same with the names of macros and placeholders, and not their values. */
  writtenText: string;
  entries: Entry[];
  tunables: Map<string, Tunable>;
  /** The values from -D that are no numbers. */
  settings: Config;
  /** The names from -D that the shader does not have. */
  strangers: string[];
  /** Names that a condition tests and nothing defines. */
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

/** What each const, override and macro of the live branches stands for, and the overrides that have no value. */
function readDefinitions(
  module: Module,
  written: ReturnType<Sources['asWritten']>,
): [Shader['definitions'], Tunable[]] {
  const definitions = new Map([...written.macros].map(([name, body]) => [name, [...body]]));
  const open: Tunable[] = [];
  const asWritten = parseLeniently(written.text);
  for (const [name, declaration] of module.declarations) {
    if (declaration.kind !== 'const' && declaration.kind !== 'override') continue;
    const twin = asWritten.declarations.get(name);
    const [tree, { initializer, type }] = twin && 'initializer' in twin ? [asWritten, twin] : [module, declaration];
    if (initializer) definitions.set(name, tokensOf(tree, initializer));
    else open.push({ name, isFloat: type?.kind === 'identifier' && type.name.startsWith('f') });
  }
  return [definitions, open];
}

/** `given` has the values from -D. */
export function readShader(sources: Sources, given: Config): Shader {
  const { whole, branches } = sources;
  const { code, module, standIns } = sources.read(given);
  const asWritten = sources.asWritten(given);
  const written = tokenize(asWritten.text);
  const live = [written, ...asWritten.macros.values()].flat();
  const isLive = new Set([...live.map(({ text }) => text), ...placeholderNames(live)]);
  const words = new Set(whole.replace(/\/\/.*/g, '').match(/\w+/g));

  const tunables = new Map<string, Tunable>();
  const [definitions, open] = readDefinitions(module, asWritten);
  for (const [name, standIn] of Object.entries(standIns)) {
    definitions.delete(name);
    tunables.set(name, { name, isFixed: !isLive.has(name), text: typeof standIn === 'string' ? standIn : undefined });
  }
  for (const tunable of open) tunables.set(tunable.name, tunable);
  for (const [name, tokens] of definitions) {
    const value = literalOf(tokens);
    const isFixed = branches.dependent.has(name) || !isLive.has(name);
    if (value !== undefined) tunables.set(name, { name, value, isFloat: /\./.test(spaced(tokens)), isFixed });
  }
  const [settings, strangers]: [Config, string[]] = [{}, []];
  for (const [name, value] of Object.entries(given)) {
    const isFloat = tunables.get(name)?.isFloat || !Number.isInteger(value);
    tunables.delete(name);
    if (![name, ...flagsOf(name, value).slice(1)].some((word) => words.has(word)) && !branches.flags.has(`${value}`))
      strangers.push(name);
    else if (typeof value !== 'number') settings[name] = value;
    else tunables.set(name, { name, value, isFloat, isGiven: true, isFixed: !isLive.has(name) });
  }

  const tokens = tokenize(code.text);
  const entries = entryPoints(module).map((declaration) => {
    const name = declaration.name.text;
    const body = spaced(functionIn(tokens, name));
    const writtenBody = withPlainPlaceholders(functionIn(written, name)) || body;
    return { declaration, body, writtenBody, size: writtenSize(written, name) };
  });
  const isSet = (name: string): boolean =>
    asWritten.macros.has(name) || tunables.has(name) || Object.hasOwn(given, name);
  const switches = [...branches.flags].filter((name) => !isSet(name));
  return {
    module,
    text: spaced(tokens),
    writtenText: spaced(written),
    entries,
    tunables,
    settings,
    strangers,
    switches,
    definitions,
    words,
  };
}
