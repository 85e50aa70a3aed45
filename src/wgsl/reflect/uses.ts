import { skipBrackets, type Token } from '../syntax/tokens.js';

/** A mention of a name that no local declaration hides. */
export interface Use {
  name: string;
  /** `updated` may be both read and written; `measured` is the operand of arrayLength. */
  how: 'read' | 'written' | 'updated' | 'measured' | 'called';
}

const LOCAL_KEYWORDS = new Set(['let', 'var', 'const']);
/** Attributes whose arguments are not expressions. */
const WORD_ATTRIBUTES = new Set(['builtin', 'interpolate', 'diagnostic']);

const STATEMENT_STARTS = new Set([';', '{', '}', 'for']);

/** The nested blocks of a function, and the names declared in each. */
class Locals {
  private readonly blocks: { names: string[]; isLoopHeader: boolean }[] = [{ names: [], isLoopHeader: false }];
  private readonly counts = new Map<string, number>();

  has(name: string): boolean {
    return (this.counts.get(name) ?? 0) > 0;
  }

  open(isLoopHeader: boolean): void {
    this.blocks.push({ names: [], isLoopHeader });
  }

  declare(name: string): void {
    this.blocks.at(-1)?.names.push(name);
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
  }

  /** A `for` header's names end with the loop's body. */
  close(): void {
    do {
      for (const name of this.blocks.pop()?.names ?? []) this.counts.set(name, (this.counts.get(name) ?? 0) - 1);
    } while (this.blocks.at(-1)?.isLoopHeader);
  }
}

/** The module-scope names that a declaration's tokens mention, once for each way in which they do. */
export function findUses(tokens: readonly Token[]): Use[] {
  const uses: Use[] = [];
  const seen: Partial<Record<Use['how'], Set<string>>> = {};
  const locals = new Locals();
  const subscriptEnds = matchSubscripts(tokens);
  // A local is visible after its statement, and a function's parameter in the body.
  let pending: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { kind, text } = tokens[index] as Token;
    const previous = index > 0 ? tokens[index - 1]?.text : undefined;
    const next = tokens[index + 1]?.text;
    if (text === '{' || text === 'for') locals.open(text === 'for');
    else if (text === '}') locals.close();
    if (text === ';' || text === '{') {
      for (const name of pending) locals.declare(name);
      pending = [];
    }
    if (kind !== 'name' || previous === '.') continue;
    if (previous === '@') {
      if (WORD_ATTRIBUTES.has(text) && next === '(') index = skipBrackets(tokens, index + 1) - 1;
    } else if (LOCAL_KEYWORDS.has(text)) {
      index = next === '<' ? skipBrackets(tokens, index + 1) : index + 1;
      pending.push(tokens[index]?.text ?? '');
    } else if (next === ':' && tokens[index + 2]?.text !== '{') pending.push(text);
    else if (!locals.has(text)) {
      const how = classify(tokens, index, subscriptEnds);
      seen[how] ??= new Set();
      if (!seen[how].has(text)) uses.push({ name: text, how });
      seen[how].add(text);
    }
  }
  return uses;
}

function classify(tokens: readonly Token[], index: number, subscriptEnds: Map<number, number>): Use['how'] {
  if (tokens[index + 1]?.text === '(') return 'called';
  let before = index - 1;
  while (tokens[before]?.text === '(') before--;
  if (tokens[before]?.text === '&' && !endsOperand(tokens[before - 1])) return classifyPointer(tokens, before);
  if (tokens[skipAccessors(tokens, index + 1, subscriptEnds)]?.text === '=') return 'written';
  // A statement that starts with a variable and is no plain assignment is a compound one, such as += or ++.
  return STATEMENT_STARTS.has(tokens[before]?.text ?? '') ? 'updated' : 'read';
}

/** After an operand, "&" is a bitwise and. Anywhere else it takes an address. */
function endsOperand(token: Token | undefined): boolean {
  return token !== undefined && (token.kind !== 'symbol' || token.text === ')' || token.text === ']');
}

/** Pointers are not followed, so only one that goes straight to a known built-in is less than `updated`. */
function classifyPointer(tokens: readonly Token[], ampersand: number): Use['how'] {
  const callee = tokens[ampersand - 1]?.text === '(' ? tokens[ampersand - 2]?.text : undefined;
  if (callee === 'arrayLength') return 'measured';
  return callee === 'atomicStore' || callee === 'subgroupMatrixStore' ? 'written' : 'updated';
}

/** The index after the subscripts and members that start at `from`. */
function skipAccessors(tokens: readonly Token[], from: number, subscriptEnds: Map<number, number>): number {
  for (let index = from; ; ) {
    const isMember = tokens[index]?.text === '.' && tokens[index + 1]?.kind === 'name';
    const end = isMember ? index + 2 : subscriptEnds.get(index);
    if (end === undefined) return index;
    index = end;
  }
}

/** For each "[", the index after its "]". */
function matchSubscripts(tokens: readonly Token[]): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ text }, index) => {
    if (text === '[') open.push(index);
    else if (text === ']') ends.set(open.pop() ?? -1, index + 1);
  });
  return ends;
}
