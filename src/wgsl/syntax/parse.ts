import { Cursor, ParseError } from './cursor.js';
import { argumentList, attributes, expression, type } from './expressions.js';
import { block, constAssert, terminated, valueHead } from './statements.js';
import { skipBrackets, type Token } from './tokens.js';
import type {
  Attribute,
  Block,
  Declaration,
  Directive,
  Expression,
  FunctionDeclaration,
  Identifier,
  Item,
  Module,
  Name,
  StructDeclaration,
  Unparsed,
} from './tree.js';
import { KEYWORDS } from './words.js';

export { ParseError };

/** Throws a `ParseError` at the first thing that it cannot read. It checks no types, and allows some invalid code. */
export function parse(text: string): Module {
  const module = parseLeniently(text);
  const [first] = module.unparsed;
  if (first) throw new ParseError(first.reason, first.offset);
  return module;
}

/**
 * Never throws. What it cannot read becomes an `unparsed` node: a function's body, a struct's members, a declaration's
 * type, initializer or attribute's arguments, or else a whole item. The compiler may know newer syntax, and has the better diagnostics.
 */
export function parseLeniently(text: string): Module {
  return new ModuleParser(text).module();
}

/** The tree of a text that is a module's with more after it. The module's nodes are shared, and not read again. */
export function parseExtended(module: Module, text: string): Module {
  if (module.unparsed.length > 0) return parseLeniently(text);
  const tail = parseLeniently(text.slice(module.end).padStart(text.length));
  const declarations = new Map([...module.declarations, ...tail.declarations]);
  return { ...tail, text, items: [...module.items, ...tail.items], declarations };
}

class ModuleParser {
  private readonly cursor: Cursor;
  private readonly unparsed: Unparsed[] = [];

  constructor(text: string) {
    this.cursor = new Cursor(text);
  }

  module(): Module {
    const { cursor, unparsed } = this;
    const items: Item[] = [];
    const declarations = new Map<string, Declaration>();
    while (!cursor.isAtEnd) {
      if (cursor.accept(';')) continue;
      const item = this.upTo(this.endOfItem(), () => this.item());
      items.push(item);
      if ('attributes' in item) declarations.set(item.name.text, item);
    }
    return { kind: 'module', start: 0, end: cursor.source.length, text: cursor.source, items, declarations, unparsed };
  }

  /** An item ends with its first ";" outside braces, or with its braces. */
  private endOfItem(): number {
    const { tokens, position } = this.cursor;
    let depth = 0;
    for (let index = position; index < tokens.length; index++) {
      const { text } = tokens[index] as Token;
      if (text === '{') depth++;
      else if (text === '}' ? --depth <= 0 : text === ';' && depth === 0) return index + 1;
    }
    return tokens.length;
  }

  /** The index of the next token with one of these texts, or else the limit. */
  private find(...texts: string[]): number {
    const { tokens, position, limit } = this.cursor;
    let index = position;
    while (index < limit && !texts.includes((tokens[index] as Token).text)) index++;
    return index;
  }

  /** Reads exactly the tokens before the index `limit`, or else gives them as unparsed. */
  private upTo<T>(limit: number, read: (cursor: Cursor) => T): T | Unparsed {
    const { cursor, unparsed } = this;
    const [from, outerLimit, known] = [cursor.position, cursor.limit, unparsed.length];
    cursor.limit = limit;
    try {
      const node = read(cursor);
      if (!cursor.isAtEnd) throw cursor.unexpected('";"');
      return node;
    } catch (error) {
      // An empty stretch has no place of its own, so the one around it is given up.
      if (!(error instanceof ParseError) || from >= limit) throw error;
      unparsed.length = known;
      unparsed.push(unparsedNode(cursor.tokens.slice(from, limit), error));
      return unparsed[known] as Unparsed;
    } finally {
      [cursor.position, cursor.limit, cursor.nesting] = [limit, outerLimit, 0];
    }
  }

  private item(): Item {
    const { cursor } = this;
    const { start, text } = cursor.next;
    if (text === 'enable' || text === 'requires' || text === 'diagnostic') return this.directive(text);
    if (text === 'const_assert') return constAssert(cursor);
    const given = attributes(cursor, () =>
      [this.upTo(skipBrackets(cursor.tokens, cursor.position, cursor.limit), argumentList)].flat(),
    );
    switch (cursor.next.text) {
      case 'fn':
        return this.function(start, given);
      case 'struct':
        return this.struct(start, given);
      case 'alias': {
        cursor.take();
        const name = cursor.name();
        cursor.expect('=');
        const aliased = this.upTo(this.find(';'), type);
        return terminated(cursor, { kind: 'alias', start, end: start, attributes: given, name, type: aliased });
      }
      case 'var':
      case 'const':
      case 'override': {
        const declaration = valueHead(cursor, start, given);
        if (cursor.accept(':')) declaration.type = this.upTo(this.find('=', ';'), type);
        if (cursor.accept('=')) declaration.initializer = this.upTo(this.find(';'), expression);
        return terminated(cursor, declaration);
      }
      default:
        throw cursor.unexpected('a declaration');
    }
  }

  private directive(name: Directive['name']): Directive {
    const { cursor } = this;
    const { start } = cursor.take();
    const word = (): string => cursor.name().text + (cursor.accept('.') ? `.${cursor.name().text}` : '');
    if (name === 'diagnostic') cursor.expect('(');
    const words = cursor.list(name === 'diagnostic' ? ')' : ';', word);
    if (name === 'diagnostic') cursor.expect(';');
    return { kind: 'directive', start, end: cursor.end, name, words };
  }

  private struct(start: number, given: Attribute[]): StructDeclaration {
    const { cursor } = this;
    cursor.take();
    const name = cursor.name();
    const read = this.upTo(cursor.limit, () => {
      cursor.expect('{');
      return cursor.list('}', () => typedName(cursor, 'struct-member'));
    });
    const members = Array.isArray(read) ? read : [read];
    return { kind: 'struct', start, end: cursor.end, attributes: given, name, members };
  }

  private function(start: number, given: Attribute[]): FunctionDeclaration {
    const { cursor } = this;
    cursor.take();
    const name = cursor.name();
    type Rest = Omit<FunctionDeclaration, 'kind' | 'start' | 'end' | 'attributes' | 'name'>;
    const read = this.upTo(cursor.limit, (): Rest => {
      cursor.expect('(');
      const parameters = cursor.list(')', () => typedName(cursor, 'parameter'));
      const parametersEnd = cursor.end - 1;
      const returns = cursor.accept('->');
      const returnAttributes = returns ? attributes(cursor) : [];
      const returnType = returns ? type(cursor) : undefined;
      return { parameters, parametersEnd, returnAttributes, returnType, body: asBlock(this.upTo(cursor.limit, block)) };
    });
    const rest: Rest =
      'kind' in read
        ? {
            parameters: [],
            parametersEnd: read.start,
            returnAttributes: [],
            returnType: undefined,
            body: asBlock(read),
          }
        : read;
    return { kind: 'fn', start, end: cursor.end, attributes: given, name, ...rest };
  }
}

function typedName<K>(
  cursor: Cursor,
  kind: K & ('parameter' | 'struct-member'),
): { kind: K; start: number; end: number; attributes: Attribute[]; name: Name; type: Expression } {
  const { start } = cursor.next;
  const [given, name] = [attributes(cursor), cursor.name()];
  cursor.expect(':');
  const declared = type(cursor);
  return { kind, start, end: declared.end, attributes: given, name, type: declared };
}

function asBlock(body: Block | Unparsed): Block {
  if (body.kind === 'block') return body;
  return { kind: 'block', start: body.start, end: body.end, attributes: [], open: body.start, statements: [body] };
}

function unparsedNode(tokens: Token[], { message, offset }: ParseError): Unparsed {
  const mentions: Identifier[] = [];
  tokens.forEach(({ kind, text, start, end }, index) => {
    const before = tokens[index - 1]?.text;
    if (kind === 'name' && !KEYWORDS.has(text) && before !== '.' && before !== '@')
      mentions.push({ kind: 'identifier', start, end, name: text, templateArguments: [] });
  });
  const [start, end] = [(tokens[0] as Token).start, (tokens.at(-1) as Token).end];
  return { kind: 'unparsed', start, end, mentions, reason: message, offset };
}
