import { cached } from '../../util/collections.js';
import { skipBrackets, type Token } from '../syntax/tokens.js';

const DECLARERS = new Set(['let', 'var', 'const']);
const LONGEST_QUALIFIERS = 8;

interface Block {
  open: number;
  /** The names that it declares itself. */
  names: string[];
  /** How often each name is declared in its scope, which a condition's block shares with the block around it. */
  counts: Map<string, number> | undefined;
}

/**
 * The indexes of the braces that only group what a condition covers. Bevy relies on their making no scope. They stay
 * where a function would otherwise declare a name twice. `dropped` gives the end of each stretch to pass over.
 */
export function needlessBraces(
  tokens: readonly Token[],
  dropped: ReadonlyMap<number, number>,
  conditional: ReadonlySet<number>,
): number[] {
  const open: Block[] = [];
  const closed: (Block & { close: number })[] = [];
  let parameters = new Map<string, number>();
  let parentheses = 0;
  for (let index = 0; index < tokens.length; index = dropped.get(index) ?? index + 1) {
    if (dropped.has(index)) continue;
    const [{ text }, block] = [tokens[index] as Token, open.at(-1)];
    if (text === '(' || text === ')') parentheses += text === '(' ? 1 : -1;
    else if (text === '{' && conditional.has(index)) open.push({ open: index, names: [], counts: block?.counts });
    else if (text === '{') {
      open.push({ open: index, names: [], counts: parameters });
      parameters = new Map();
    } else if (text === '}') {
      if (block && conditional.has(block.open)) closed.push({ ...block, close: index });
      open.pop();
    } else if (!block?.counts) {
      if (parentheses > 0 && tokens[index + 1]?.text === ':') cached(parameters, text, () => 1);
    } else if (parentheses === 0 && DECLARERS.has(text)) {
      const isQualified = tokens[index + 1]?.text === '<';
      const name =
        tokens[isQualified ? skipBrackets(tokens, index + 1, index + LONGEST_QUALIFIERS) : index + 1]?.text ?? '';
      block.names.push(name);
      block.counts.set(name, (block.counts.get(name) ?? 0) + 1);
    }
  }
  return closed
    .filter(({ names, counts }) => names.every((name) => counts?.get(name) === 1))
    .flatMap((block) => [block.open, block.close]);
}
