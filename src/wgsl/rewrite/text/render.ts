import type { Edit } from '../../edited-text.js';
import { tokenize } from '../../syntax/tokens.js';
import { type Block, forEachChild, type Module, type Node, type Span } from '../../syntax/tree.js';

const WORD_CHARACTER = /\p{XID_Continue}/u;
const NAME_OR_MEMBER = /^[_\p{XID_Start}].*\p{XID_Continue}$|^\p{XID_Start}$/u;
const LESS_THEN_GREATER = /\s*<(?![<=])[^;{>]*>/y;

/** Gives the new text of a node, or undefined to keep it and look under it. */
export type Replace = (node: Node, parent: Node | undefined) => string | undefined;

export function editsUnder(root: Node, replace: Replace): Edit[] {
  const edits: Edit[] = [];
  const visit = (node: Node, parent?: Node): void => {
    const text = replace(node, parent);
    if (text === undefined) forEachChild(node, visit);
    else edits.push({ start: node.start, end: node.end, text });
  };
  visit(root);
  return edits;
}

/** A stretch of the source with some edits in it, which must not overlap. */
export function textWith({ text }: Pick<Module, 'text'>, { start, end }: Span, edits: readonly Edit[]): string {
  let [result, offset] = ['', start];
  for (const edit of edits.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    // As in `return(size.x)`, where a name takes the place of the parentheses too.
    const gap = WORD_CHARACTER.test(text.charAt(edit.start - 1)) && WORD_CHARACTER.test(edit.text.charAt(0)) ? ' ' : '';
    result += text.slice(offset, edit.start) + gap + (opensTemplate(text, edit) ? `(${edit.text})` : edit.text);
    offset = edit.end;
  }
  return result + text.slice(offset, end);
}

/** Whether a name takes the place of `a[i]` in `a[i] < n >> k`, where WGSL would then read `name<n>` as a template. */
function opensTemplate(text: string, edit: Edit): boolean {
  if (edit.start === edit.end || !/[)\]]/.test(text.charAt(edit.end - 1)) || !NAME_OR_MEMBER.test(edit.text))
    return false;
  LESS_THEN_GREATER.lastIndex = edit.end;
  return LESS_THEN_GREATER.test(text);
}

export function render(module: Module, node: Node, replace: Replace): string {
  return textWith(module, node, editsUnder(node, replace));
}

export function replacing({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function inserting(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Puts lines at the start of a block. */
export function opening(block: Block, lines: readonly string[]): Edit {
  return inserting(block.open + 1, lines.map((line) => `\n${line}`).join('') + (lines.length > 0 ? '\n' : ''));
}

export function insideOf(block: Block): Span {
  return { start: block.open + 1, end: block.end - 1 };
}

export function braced(lines: readonly string[]): string {
  return ['{', ...lines, '}'].join('\n');
}

/** The comments in a stretch that holds no statement. */
export function commentsIn({ text }: Module, start: number, end: number): string[] {
  const comments = text
    .slice(start, end)
    .replace(/^[\s;]+/, '')
    .trimEnd();
  return comments ? [comments] : [];
}

/** Where a statement starts, counting the lines of `//` comments just above it. */
export function startWithComments({ text }: Module, statement: Span): number {
  for (let { start } = statement; ; ) {
    const lineEnd = text.lastIndexOf('\n', start - 1);
    const above = text.slice(text.lastIndexOf('\n', lineEnd - 1) + 1, lineEnd).trimStart();
    // A line with `*/` may end a block comment.
    if (text.slice(lineEnd + 1, start).trim() || !above.startsWith('//') || above.includes('*/')) return start;
    start = lineEnd - above.length;
  }
}

/** The comments between the tokens of a stretch. */
export function commentsAmong({ text }: Module, { start, end }: Span): string[] {
  const stretch = text.slice(start, end);
  const tokens = tokenize(stretch);
  return [0, ...tokens.map((token) => token.end)].flatMap(
    (from, index) => stretch.slice(from, tokens[index]?.start).trim() || [],
  );
}
