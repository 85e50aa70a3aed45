import { clamp } from '../../../util/collections.js';

const BRACKET = /[{([\])}]/g;
/** Deeper code is indented no further, so that its length stays in proportion. */
const MOST_LEVELS = 24;

/** A top-level stretch of lines, as they stand and as their brackets would indent them. */
interface Stretch {
  written: string[];
  indented: string[];
}

/** Indents each declaration that is not in the original, as the original is indented. The others stay as they were written. */
export function indentNewCode(text: string, original: string): string {
  const unit = /^(?:\t| {2,4})(?=\S)/m.exec(original)?.[0] ?? '  ';
  const kept = new Set(stretchesOf(original, unit).map(({ written }) => written.join('\n')));
  return stretchesOf(text, unit)
    .flatMap(({ written, indented }) => (written.length === 1 || kept.has(written.join('\n')) ? written : indented))
    .join(original.includes('\r\n') ? '\r\n' : '\n');
}

function stretchesOf(text: string, unit: string): Stretch[] {
  const stretches: Stretch[] = [];
  // The indentation of the line on which each open bracket stands. One in a block comment can only spoil the look.
  const open: number[] = [];
  for (const line of text.split(/\r?\n/)) {
    if (open.length === 0) stretches.push({ written: [], indented: [] });
    const { written, indented } = stretches.at(-1) as Stretch;
    const code = line.trim();
    let depth = (open.at(-1) ?? -1) + (/^[})\]]/.test(code) ? 0 : 1);
    written.push(line);
    if (code.startsWith('}') && indented.at(-1) === '') indented.pop();
    if (code) indented.push(unit.repeat(clamp(depth, 0, MOST_LEVELS)) + code);
    else if (indented.at(-1) !== '' && !indented.at(-1)?.endsWith('{')) indented.push('');
    for (const bracket of code.split('//', 1)[0]?.match(BRACKET) ?? []) {
      if ('{(['.includes(bracket)) open.push(depth);
      else depth = Math.min(depth, open.pop() ?? 0);
    }
  }
  return stretches;
}
