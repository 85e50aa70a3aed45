import type { EditedText } from '../edited-text.js';
import type { Token } from '../syntax/tokens.js';
import { needlessBraces } from './braces.js';
import { isSeparator, ModuleError } from './paths.js';

const CONDITIONS = new Set(['if', 'elif', 'else']);
const ENDS_WITH_BRACES = new Set('{ fn struct if for while loop switch continuing case default'.split(' '));
const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);

/** Whether `@if`, `@elif` or `@else` starts at this token. */
export function isCondition(tokens: readonly Token[], index: number): boolean {
  return tokens[index]?.text === '@' && CONDITIONS.has(tokens[index + 1]?.text ?? '');
}

/** Carries out WESL's `@if`, `@elif` and `@else`. It works on tokens, as a branch that is left out need not parse. */
export function applyConditions(
  text: EditedText,
  tokens: readonly Token[],
  holds: (condition: readonly Token[]) => boolean,
): EditedText {
  const nodes = new Nodes(tokens);
  /** The index after each stretch that goes, by that of its first token. */
  const dropped = new Map<number, number>();
  /** Whether a branch has been taken, by the index at which the next could start. */
  const chains = new Map<number, boolean>();
  const blocks = new Set<number>();
  for (let index = 0; index < tokens.length; ) {
    const { conditions, next } = nodes.attributesAt(index);
    const [at, second] = conditions;
    if (second !== undefined) throw nodes.fault(second, 'Only one condition can stand here. Join them with &&.');
    if (at === undefined) {
      index = Math.max(next, index + 1);
      continue;
    }
    const [word, after, end] = [nodes.textAt(at + 1), nodes.afterAttribute(at), nodes.endOf(next)];
    const isSettled = word === 'if' ? false : chains.get(index);
    if (isSettled === undefined) throw nodes.fault(at, `This @${word} does not follow an @if or an @elif.`);
    if (word !== 'else' && after <= at + 4) throw nodes.fault(at, `Write a condition as @${word}(NAME).`);
    const isTaken = !isSettled && (word === 'else' || holds(tokens.slice(at + 3, after - 1)));
    if (word !== 'else') chains.set(end, isSettled || isTaken);
    if (isTaken && nodes.textAt(next) === '{') blocks.add(next);
    if (isTaken) dropped.set(at, after);
    else dropped.set(index, end);
    index = isTaken ? next : end;
  }
  for (const brace of needlessBraces(tokens, dropped, blocks)) dropped.set(brace, brace + 1);
  return text.with(
    [...dropped].map(([first, end]) => removal(text.text, tokens[first] as Token, tokens[end - 1] as Token)),
  );
}

/** An edit that removes a stretch, and its line if nothing else is on it. */
export function removal(
  text: string,
  { start }: { start: number },
  { end }: { end: number },
): { start: number; end: number; text: string } {
  let lineStart = start;
  while (text[lineStart - 1] === ' ' || text[lineStart - 1] === '\t') lineStart--;
  const trail = (lineStart === 0 || text[lineStart - 1] === '\n') && /^[ \t]*\r?\n/.exec(text.slice(end, end + 80));
  return trail ? { start: lineStart, end: end + trail[0].length, text: '' } : { start, end, text: ' ' };
}

/** Finds where declarations, members, parameters and statements end. */
class Nodes {
  /** For each opening bracket, the index after its closer. */
  private readonly after = new Map<number, number>();

  constructor(private readonly tokens: readonly Token[]) {
    const open: number[] = [];
    for (const [index, { text }] of tokens.entries()) {
      if (OPENERS.has(text)) open.push(index);
      else if (CLOSERS.has(text)) this.after.set(open.pop() ?? -1, index + 1);
    }
    for (const index of open) this.after.set(index, tokens.length);
  }

  textAt(index: number): string {
    return this.tokens[index]?.text ?? '';
  }

  /** The conditions among the attributes that start here, and the index after them all. */
  attributesAt(index: number): { conditions: number[]; next: number } {
    const conditions: number[] = [];
    let next = index;
    for (; this.textAt(next) === '@'; next = this.afterAttribute(next)) {
      if (isCondition(this.tokens, next)) conditions.push(next);
    }
    return { conditions, next };
  }

  afterAttribute(at: number): number {
    const hasArguments = this.textAt(at + 2) === '(' && this.textAt(at + 1) !== 'else';
    return hasArguments ? this.skip(at + 2) : Math.min(at + 2, this.tokens.length);
  }

  /** The index after the node that starts here, with its ";" or ",". */
  endOf(start: number): number {
    const { tokens } = this;
    const hasBraces = ENDS_WITH_BRACES.has(this.textAt(start));
    const isListed = !hasBraces && this.textAt(start + 1) === ':' && !isSeparator(tokens, start + 1);
    let [index, templates] = [start, 0];
    for (; index < tokens.length && !isCondition(tokens, index); index = this.skip(index)) {
      const text = this.textAt(index);
      if (CLOSERS.has(text)) break;
      if (text === ';' || (isListed && text === ',' && templates === 0)) return index + 1;
      if (text === '<' || text === '>') templates += text === '<' ? 1 : -1;
      if (hasBraces && text === '{' && this.textAt(this.skip(index)) !== 'else') {
        const end = this.skip(index);
        return this.textAt(end) === ';' ? end + 1 : end;
      }
    }
    return index;
  }

  fault(index: number, message: string): ModuleError {
    return new ModuleError(message, (this.tokens[index] as Token).start);
  }

  private skip(index: number): number {
    return this.after.get(index) ?? index + 1;
  }
}
