import { isCondition } from '../../wgsl/imports/conditions.js';
import { splitSections } from '../../wgsl/preprocess/lines.js';
import { skipBrackets, type Token } from '../../wgsl/syntax/tokens.js';

const NOT_FLAGS = new Set(['defined', 'true', 'false']);
const LONGEST_CONDITION = 256;
const DECLARERS = new Set(['const', 'override', 'alias', 'let', 'var', 'fn', 'struct']);

/** Code that some flags turn on. */
export interface Branch {
  /** One for each condition around it that needs any, or more where that has an `&&`. */
  flags: string[];
  /** Those of its code, up to the next condition. */
  words: Set<string>;
  /** Its code may go on beyond those words, as the extent of an `@if` is not worked out here. */
  isOpenEnded?: boolean;
  /** The flags turn this code off, and not on. */
  turnsOff?: boolean;
}

/** What a shader's files say under all flags at once. */
export interface Branches {
  branches: Branch[];
  /** The names that conditions test, but for include guards and defaults. */
  flags: Set<string>;
  /** The names that some branch declares or defines. */
  declared: Set<string>;
  /** The macros that are defined under a flag. Such a number belongs to that choice, as a format's block size does. */
  dependent: Set<string>;
}

function namesAmong(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind, text }) => kind === 'name' && !NOT_FLAGS.has(text)).map(({ text }) => text);
}

/** The ways to make a condition true, roughly: the names in each side of an `||` that are not negated. */
function waysToMeet(condition: readonly Token[]): string[][] {
  const text = condition.map((token) => token.text).join(' ');
  const names = new Set(namesAmong(condition));
  const positive = text.replace(/! (?:defined )?(?:\( )?\w+/g, '');
  return positive.split('| |').map((side) => side.split(' ').filter((word) => names.has(word)));
}

export function readBranches(texts: readonly string[]): Branches {
  const found: Branches = { branches: [], flags: new Set(), declared: new Set(), dependent: new Set() };
  const ownMacros = new Set<string>();
  for (const text of texts) {
    const open: { flags: string[]; words: Set<string> }[] = [];
    for (const section of splitSections(text)) {
      const [name, { tokens }] = [section.kind === 'directive' ? section.name : '', section];
      const words = tokens.map((token) => token.text);
      if (/^(?:el|endif)/.test(name)) open.pop();
      if (/^(?:if|el)/.test(name)) {
        const [outer = [], within] = [open.at(-1)?.flags, new Set<string>()];
        const ways = (name.endsWith('ndef') ? [[]] : waysToMeet(tokens)).map((way) => [...outer, ...way]);
        // What an #ifndef holds may be the fault, and its flag the way to be rid of it.
        if (name === 'ifndef') found.branches.push({ flags: namesAmong(tokens), words: within, turnsOff: true });
        for (const flag of namesAmong(tokens)) found.flags.add(flag);
        for (const flags of ways) found.branches.push({ flags, words: within });
        open.push({ flags: ways[0] as string[], words: within });
        continue;
      }
      for (const word of words) open.at(-1)?.words.add(word);
      if (name === 'define' && words[0]) {
        found.declared.add(words[0]);
        (open.at(-1)?.flags.length ? found.dependent : ownMacros).add(words[0]);
      }
      let following: Set<string> | undefined;
      for (const [index, word] of words.entries()) {
        following?.add(word);
        const after = words[index + 1] === '<' ? words.slice(index, index + 8).indexOf('>') + 1 : 1;
        if (DECLARERS.has(word)) found.declared.add(words[index + after] ?? '');
        if (!isCondition(tokens, index) || words[index + 1] === 'else') continue;
        const condition = tokens.slice(index + 2, skipBrackets(tokens, index + 2, index + LONGEST_CONDITION));
        for (const flag of namesAmong(condition)) found.flags.add(flag);
        following = new Set();
        for (const flags of waysToMeet(condition)) found.branches.push({ flags, words: following, isOpenEnded: true });
      }
    }
  }
  for (const name of ownMacros) found.flags.delete(name);
  for (const branch of found.branches) branch.flags = branch.flags.filter((flag) => found.flags.has(flag));
  return found;
}
