import { type Cursor, ParseError } from './cursor.js';
import { PRECEDENCE, TEMPLATE_CLOSE, TEMPLATE_OPEN } from './operators.js';
import {
  type Attribute,
  type BinaryOperator,
  childrenOf,
  type Expression,
  type Identifier,
  type Node,
  type Unary,
} from './tree.js';
import { KEYWORDS } from './words.js';

/** The depth of an expression's tree, where each link of a chain such as `a + b + c` counts. Dawn stops at 512. */
export const MAX_EXPRESSION_DEPTH = 600;

const UNARY_OPERATORS = new Set(['-', '!', '~', '*', '&']);

export function expression(cursor: Cursor): Expression {
  return withinDepth(cursor, operand);
}

/** What can stand before "=" or "++". */
export function target(cursor: Cursor): Expression {
  return withinDepth(cursor, unary);
}

export function type(cursor: Cursor): Expression {
  return withinDepth(cursor, identifier);
}

export function argumentList(cursor: Cursor): Expression[] {
  cursor.expect('(');
  return cursor.list(')', expression);
}

export function attributes(cursor: Cursor, readArguments = argumentList): Attribute[] {
  const found: Attribute[] = [];
  while (cursor.next.text === '@') {
    const { start } = cursor.take();
    if (cursor.next.kind !== 'name') throw cursor.unexpected("an attribute's name");
    const name = cursor.take().text;
    const given = cursor.peek(0).text === '(' ? readArguments(cursor) : [];
    found.push({ kind: 'attribute', start, end: cursor.end, name, arguments: given });
  }
  return found;
}

/** Chains are read in a loop, so only the finished tree shows how deep they made it. */
function withinDepth(cursor: Cursor, read: (cursor: Cursor) => Expression): Expression {
  const from = cursor.position;
  const root = read(cursor);
  if (cursor.position - from <= MAX_EXPRESSION_DEPTH) return root;
  let level: readonly Node[] = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth >= MAX_EXPRESSION_DEPTH)
      throw new ParseError(`The expression is over ${MAX_EXPRESSION_DEPTH} operations deep.`, root.start);
    level = level.flatMap(childrenOf);
  }
  return root;
}

function operand(cursor: Cursor): Expression {
  return binary(cursor, 0);
}

function binary(cursor: Cursor, lowest: number): Expression {
  let left = unary(cursor);
  for (;;) {
    const level = PRECEDENCE.get(cursor.next.text);
    if (level === undefined || level < lowest) return left;
    const operator = cursor.take().text as BinaryOperator;
    cursor.enter();
    const right = binary(cursor, level + 1);
    cursor.leave();
    left = { kind: 'binary', start: left.start, end: right.end, operator, left, right };
  }
}

function unary(cursor: Cursor): Expression {
  const { kind, text, start } = cursor.next;
  cursor.enter();
  let result: Expression;
  if (kind === 'symbol' && UNARY_OPERATORS.has(text)) {
    cursor.take();
    const inner = unary(cursor);
    result = { kind: 'unary', start, end: inner.end, operator: text as Unary['operator'], operand: inner };
  } else result = accessed(cursor, primary(cursor));
  cursor.leave();
  return result;
}

function accessed(cursor: Cursor, first: Expression): Expression {
  const { start } = first;
  for (let base = first; ; ) {
    if (cursor.accept('[')) {
      const index = operand(cursor);
      base = { kind: 'index', start, end: cursor.expect(']').end, base, index };
    } else if (cursor.accept('.')) {
      const member = cursor.name();
      base = { kind: 'member', start, end: member.end, base, member };
    } else return base;
  }
}

function primary(cursor: Cursor): Expression {
  const { kind, text, start, end } = cursor.next;
  if (kind === 'number' || text === 'true' || text === 'false') {
    cursor.take();
    return { kind: 'literal', start, end, text };
  }
  if (cursor.accept('(')) {
    const inner = operand(cursor);
    return { kind: 'parenthesized', start, end: cursor.expect(')').end, inner };
  }
  if (kind !== 'name' || KEYWORDS.has(text)) throw cursor.unexpected('an expression');
  const callee = identifier(cursor);
  if (!cursor.accept('(')) return callee;
  const given = cursor.list(')', operand);
  return { kind: 'call', start, end: cursor.end, callee, arguments: given };
}

function identifier(cursor: Cursor): Identifier {
  const { text, start } = cursor.name();
  const templateArguments = cursor.accept(TEMPLATE_OPEN) ? cursor.list(TEMPLATE_CLOSE, operand) : [];
  return { kind: 'identifier', start, end: cursor.end, name: text, templateArguments };
}
