import {
  type Block,
  type Expression,
  forEachChild,
  type If,
  type Module,
  type Node,
  type Statement,
  withoutParentheses,
} from '../syntax/tree.js';
import { commentsIn, insideOf, render } from './text/render.js';

type JumpKind = 'break' | 'continue' | 'return';

/** Each guard nests what follows it, and WGSL limits how deep blocks may nest. */
const MOST_NESTED_GUARDS = 16;

export function isLoop(node: Node): node is Extract<Statement, { kind: 'for' | 'while' | 'loop' }> {
  return node.kind === 'for' || node.kind === 'while' || node.kind === 'loop';
}

/** The kinds of jump that can leave a statement. */
export function jumpsOutOf(root: Node): Set<JumpKind> {
  const found = new Set<JumpKind>();
  const visit = (node: Node, caught: readonly JumpKind[]): void => {
    const kind = node.kind === 'break-if' ? 'break' : node.kind;
    if ((kind === 'break' || kind === 'continue' || kind === 'return') && !caught.includes(kind)) found.add(kind);
    const inner: readonly JumpKind[] = isLoop(node)
      ? ['break', 'continue']
      : kind === 'switch'
        ? [...caught, 'break']
        : caught;
    forEachChild(node, (child) => visit(child, inner));
  };
  visit(root, []);
  return found;
}

export function negation(condition: Expression, text: string): string {
  return condition.kind === 'parenthesized' || withoutParentheses(condition).kind !== 'binary'
    ? `!${text}`
    : `!(${text})`;
}

function isGuard(statement: Statement, jump: JumpKind): statement is If {
  if (statement.kind !== 'if' || statement.otherwise || statement.attributes.length > 0) return false;
  return statement.body.statements.at(-1)?.kind === jump;
}

/**
 * The text of a node in which `if (c) { continue; } rest` has become `if (!c) { rest }`, wherever `rest` runs to the end
 * of its loop's body. `alsoReturns` does the same for `return;` in a function that has no result.
 */
export function withoutGuardJumps(module: Module, root: Node, alsoReturns = false): string {
  let nested = 0;
  const text = (node: Node): string =>
    render(module, node, (child, parent) => {
      if (child.kind !== 'block' || !parent) return undefined;
      if (isLoop(parent) && child.statements.at(-1)?.kind !== 'continuing') return tail(child, 'continue');
      return alsoReturns && parent.kind === 'fn' && !parent.returnType ? tail(child, 'return') : undefined;
    });

  /** A block at whose end `jump` would do nothing. */
  const tail = (block: Block, jump: JumpKind): string => {
    const inside = rest(block, 0, insideOf(block).start, jump);
    return `${module.text.slice(block.start, block.open)}{\n${inside.join('\n')}\n}`;
  };

  const rest = (block: Block, first: number, from: number, jump: JumpKind): string[] => {
    const lines: string[] = [];
    let offset = from;
    for (const [index, statement] of [...block.statements.entries()].slice(first)) {
      lines.push(...commentsIn(module, offset, statement.start));
      offset = statement.end;
      if (index === block.statements.length - 1) lines.push(...last(statement, jump));
      else if (isGuard(statement, jump) && nested < MOST_NESTED_GUARDS) {
        nested++;
        const others = `{\n${rest(block, index + 1, offset, jump).join('\n')}\n}`;
        nested--;
        const { condition, body } = statement;
        if (body.statements.length === 1) return [...lines, `if ${negation(condition, text(condition))} ${others}`];
        return [...lines, `if ${text(condition)} ${tail(body, jump)} else ${others}`];
      } else lines.push(text(statement));
    }
    return [...lines, ...commentsIn(module, offset, insideOf(block).end)];
  };

  const last = (statement: Statement, jump: JumpKind): string[] => {
    if (statement.kind === jump) return [];
    if (statement.kind === 'block') return [tail(statement, jump)];
    return [statement.kind === 'if' && statement.attributes.length === 0 ? branches(statement, jump) : text(statement)];
  };

  const branches = ({ condition, body, otherwise }: If, jump: JumpKind): string =>
    `if ${text(condition)} ${tail(body, jump)}${otherwise ? ` else ${last(otherwise, jump).join('')}` : ''}`;

  return text(root);
}
