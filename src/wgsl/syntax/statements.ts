import type { Cursor } from './cursor.js';
import { attributes, expression, target, type } from './expressions.js';
import { TEMPLATE_CLOSE, TEMPLATE_OPEN } from './operators.js';
import type {
  ArithmeticOperator,
  Attribute,
  Block,
  Clause,
  ConstAssert,
  Expression,
  For,
  If,
  SimpleStatement,
  Statement,
  Switch,
  ValueDeclaration,
} from './tree.js';

const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;

export function block(cursor: Cursor, start = cursor.next.start, given = attributes(cursor)): Block {
  const open = cursor.expect('{').start;
  const statements: Statement[] = [];
  cursor.enter();
  while (!cursor.accept('}')) if (!cursor.accept(';')) statements.push(statement(cursor));
  cursor.leave();
  return { kind: 'block', start, end: cursor.end, attributes: given, open, statements };
}

/** Takes the ";" after a node, as part of it. */
export function terminated<T extends { end: number }>(cursor: Cursor, node: T): T {
  node.end = cursor.expect(';').end;
  return node;
}

export function constAssert(cursor: Cursor): ConstAssert {
  const { start, end } = cursor.take();
  return terminated(cursor, { kind: 'const-assert', start, end, condition: expression(cursor) });
}

/** A declaration up to its name. */
export function valueHead(cursor: Cursor, start: number, given: Attribute[]): ValueDeclaration {
  const kind = cursor.take().text as ValueDeclaration['kind'];
  const qualifiers = cursor.accept(TEMPLATE_OPEN) ? cursor.list(TEMPLATE_CLOSE, () => cursor.name().text) : [];
  const name = cursor.name();
  return { kind, start, end: name.end, attributes: given, qualifiers, name, type: undefined, initializer: undefined };
}

function statement(cursor: Cursor): Statement {
  const { start } = cursor.next;
  const given = attributes(cursor);
  const { text, end } = cursor.next;
  switch (text) {
    case '{':
      return block(cursor, start, given);
    case 'if':
      return ifStatement(cursor, start, given);
    case 'switch':
      return switchStatement(cursor, start, given);
    case 'for':
      return forStatement(cursor, start, given);
    case 'loop': {
      cursor.take();
      const body = block(cursor);
      return { kind: 'loop', start, end: body.end, attributes: given, body };
    }
    case 'while': {
      cursor.take();
      const [condition, body] = [expression(cursor), block(cursor)];
      return { kind: 'while', start, end: body.end, attributes: given, condition, body };
    }
  }
  if (given.length > 0) throw cursor.unexpected('a block, a branch or a loop after an attribute');
  switch (text) {
    case 'continuing': {
      cursor.take();
      const body = block(cursor);
      return { kind: 'continuing', start, end: body.end, body };
    }
    case 'return':
      cursor.take();
      return terminated(cursor, { kind: 'return', start, end, value: unless(cursor, ';', expression) });
    case 'break':
    case 'continue':
    case 'discard':
      cursor.take();
      if (text !== 'break' || !cursor.accept('if')) return terminated(cursor, { kind: text, start, end });
      return terminated(cursor, { kind: 'break-if', start, end, condition: expression(cursor) });
    case 'const_assert':
      return constAssert(cursor);
    default:
      return terminated(cursor, simpleStatement(cursor));
  }
}

function unless<T>(cursor: Cursor, closer: string, read: (cursor: Cursor) => T): T | undefined {
  return cursor.next.text === closer ? undefined : read(cursor);
}

function simpleStatement(cursor: Cursor): SimpleStatement {
  const { text, start } = cursor.next;
  if (text === 'let' || text === 'var' || text === 'const') {
    const declaration = valueHead(cursor, start, []);
    if (cursor.accept(':')) declaration.type = type(cursor);
    if (cursor.accept('=')) declaration.initializer = expression(cursor);
    declaration.end = cursor.end;
    return declaration;
  }
  if (cursor.accept('_')) {
    cursor.expect('=');
    const value = expression(cursor);
    return { kind: 'phony', start, end: value.end, value };
  }
  const left = target(cursor);
  const sign = cursor.next.text;
  if (ASSIGNMENT.test(sign)) {
    cursor.take();
    const operator = (sign.slice(0, -1) || undefined) as ArithmeticOperator | undefined;
    const value = expression(cursor);
    return { kind: 'assignment', start, end: value.end, operator, target: left, value };
  }
  if ((sign === '+' || sign === '-') && cursor.peek(1).text === sign) {
    cursor.position += 2;
    return { kind: 'increment', start, end: cursor.end, operator: sign === '+' ? '++' : '--', target: left };
  }
  if (left.kind === 'call') return { kind: 'call-statement', start, end: left.end, call: left };
  throw cursor.unexpected('an assignment or a call');
}

function ifStatement(cursor: Cursor, start: number, given: Attribute[]): If {
  cursor.take();
  const [condition, body] = [expression(cursor), block(cursor)];
  let otherwise: If['otherwise'];
  if (cursor.accept('else')) {
    cursor.enter();
    otherwise = cursor.next.text === 'if' ? ifStatement(cursor, cursor.next.start, []) : block(cursor);
    cursor.leave();
  }
  return { kind: 'if', start, end: cursor.end, attributes: given, condition, body, otherwise };
}

function switchStatement(cursor: Cursor, start: number, given: Attribute[]): Switch {
  cursor.take();
  const [selector, bodyAttributes] = [expression(cursor), attributes(cursor)];
  const clauses: Clause[] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) clauses.push(clause(cursor));
  return { kind: 'switch', start, end: cursor.end, attributes: given, selector, bodyAttributes, clauses };
}

function clause(cursor: Cursor): Clause {
  const { start } = cursor.next;
  const selectors: Expression[] = [];
  let isDefault = cursor.accept('default');
  if (!isDefault) {
    cursor.expect('case');
    do {
      if (cursor.accept('default')) isDefault = true;
      else selectors.push(expression(cursor));
    } while (cursor.accept(',') && ![':', '{', '@'].includes(cursor.next.text));
  }
  cursor.accept(':');
  const body = block(cursor);
  return { kind: 'clause', start, end: body.end, selectors, isDefault, body };
}

function forStatement(cursor: Cursor, start: number, given: Attribute[]): For {
  cursor.take();
  cursor.expect('(');
  const initializer = unless(cursor, ';', simpleStatement);
  cursor.expect(';');
  const condition = unless(cursor, ';', expression);
  cursor.expect(';');
  const update = unless(cursor, ')', simpleStatement);
  cursor.expect(')');
  const body = block(cursor);
  return { kind: 'for', start, end: body.end, attributes: given, initializer, condition, update, body };
}
