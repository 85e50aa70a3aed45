import { onceEach } from '../../util/collections.js';
import { findUses, type Use } from '../reflect/uses.js';
import { type Attributes, readAttributes, skipBrackets, type Token, tokenize } from './tokens.js';

const KINDS = ['const', 'override', 'var', 'fn', 'struct', 'alias'] as const;

/** A module-scope declaration. */
export interface Declaration {
  kind: (typeof KINDS)[number];
  name: Token;
  attributes: Attributes;
  /** The words in `var<storage, read>`. */
  qualifiers: string[];
  /** The declared type, or a struct's members. */
  type: Token[];
  /** What follows "=": a value, or an alias's type. */
  initializer: Token[];
  uses: Use[];
}

export interface Outline {
  declarations: Map<string, Declaration>;
  /** Every use in the module, those in assertions too. */
  uses: Use[];
}

/** Finds a module's declarations without parsing statements, so new or broken syntax inside them does no harm. */
export function outline(source: string): Outline {
  const tokens = tokenize(source);
  const declarations = new Map<string, Declaration>();
  const uses: Use[][] = [];
  for (let start = 0; start < tokens.length; ) {
    const { attributes, next: keywordAt } = readAttributes(tokens, start);
    const keyword = tokens[keywordAt]?.text;
    const end = endOfItem(tokens, keywordAt);
    const declaration = readDeclaration(tokens.slice(keywordAt, end), attributes, tokens.slice(start, keywordAt));
    if (declaration) {
      declarations.set(declaration.name.text, declaration);
      uses.push(declaration.uses);
    } else if (keyword === 'const_assert') uses.push(findUses(tokens.slice(keywordAt + 1, end)));
    start = Math.max(end, start + 1);
  }
  return { declarations, uses: uses.flat() };
}

function endOfItem(tokens: readonly Token[], from: number): number {
  for (let index = from; index < tokens.length; index++) {
    if (tokens[index]?.text === ';') return index + 1;
    if (tokens[index]?.text === '{') return skipBrackets(tokens, index);
  }
  return tokens.length;
}

function readDeclaration(item: Token[], attributes: Attributes, attributeTokens: Token[]): Declaration | undefined {
  const kind = KINDS.find((keyword) => keyword === item[0]?.text);
  const nameAt = item[1]?.text === '<' ? skipBrackets(item, 1) : 1;
  const name = item[nameAt];
  if (!kind || name?.kind !== 'name') return undefined;
  const qualifiers = item.slice(1, nameAt).flatMap((token) => (token.kind === 'name' ? [token.text] : []));
  const rest = item.slice(nameAt + 1);
  const uses = [...findUses(attributeTokens), ...findUses(rest)];
  const declaration = { kind, name, attributes, qualifiers, uses };
  if (kind === 'fn') return { ...declaration, type: [], initializer: [] };
  if (kind === 'struct') return { ...declaration, type: rest.slice(1, -1), initializer: [] };
  const equalsAt = rest.findIndex(({ text }) => text === '=');
  return equalsAt < 0
    ? { ...declaration, type: rest.slice(1, -1), initializer: [] }
    : { ...declaration, type: rest.slice(1, equalsAt), initializer: rest.slice(equalsAt + 1, -1) };
}

export const entryPoints = onceEach(({ declarations }: Outline): readonly Declaration[] =>
  [...declarations.values()].filter(({ kind, attributes }) => kind === 'fn' && attributes.has('compute')),
);

/** The source says something that reflection cannot make sense of. The compiler may explain it better. */
export class ReflectionError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
