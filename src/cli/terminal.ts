/** A remark for the person at the terminal. Standard output is kept for results. */
export function say(message: string): void {
  console.error(printable(message));
}

const said = new Set<string>();

/** For a remark about the machine, which a command with several runs would otherwise repeat. */
export function sayOnce(message: string): void {
  if (!said.has(message)) say(message);
  said.add(message);
}

/** Users' text may hold control characters, which a terminal would obey, or marks that reorder a line. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD');
}

/** Keeps a user's text from posing as a line of wgtune's own. */
export function oneLine(text: string): string {
  return printable(text.replace(/\s*[\r\n\t]\s*/g, ' '));
}

/** JSON escapes only some control characters by itself. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value, null, 2).replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, escaped));
}

export function table(cells: string[][]): string[] {
  const rows = cells.map((row) => row.map(oneLine));
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd());
}
