const BRACKET = /[{([\])}]/g;

/** Indents each declaration that is not in the original, as the original is indented. The others stay as they were written. */
export function indentNewCode(text: string, original: string): string {
  const unit = /^(?:\t| {2,4})(?=\S)/m.exec(original)?.[0] ?? '  ';
  const lineBreak = original.includes('\r\n') ? '\r\n' : '\n';
  const finished: string[] = [];
  let [written, indented]: [string[], string[]] = [[], []];
  // The indentation of the line on which each open bracket stands. One in a block comment can only spoil the look.
  const open: number[] = [];
  for (const line of text.split(/\r?\n/)) {
    const code = line.trim();
    let depth = (open.at(-1) ?? -1) + (/^[})\]]/.test(code) ? 0 : 1);
    written.push(line);
    if (code.startsWith('}') && indented.at(-1) === '') indented.pop();
    if (code) indented.push(unit.repeat(Math.max(0, depth)) + code);
    else if (indented.at(-1) !== '' && !indented.at(-1)?.endsWith('{')) indented.push('');
    for (const bracket of code.split('//', 1)[0]?.match(BRACKET) ?? []) {
      if ('{(['.includes(bracket)) open.push(depth);
      else depth = Math.min(depth, open.pop() ?? 0);
    }
    if (open.length > 0) continue;
    const asWritten = written.join(lineBreak);
    finished.push(written.length === 1 || original.includes(asWritten) ? asWritten : indented.join(lineBreak));
    [written, indented] = [[], []];
  }
  return [...finished, ...written].join(lineBreak);
}
