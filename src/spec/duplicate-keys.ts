const COLON = /\s*:/y;

/** The offset of the first key that an object of valid JSON has twice. `JSON.parse` would let the later win in silence. */
export function findDuplicateKey(text: string): { key: string; offset: number } | undefined {
  const open: Set<string>[] = [];
  const pattern = /["{}]/g;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[0] === '{') open.push(new Set());
    else if (match[0] === '}') open.pop();
    else {
      const end = endOfText(text, match.index);
      pattern.lastIndex = end;
      COLON.lastIndex = end;
      if (!COLON.test(text)) continue;
      const [keys, key] = [open.at(-1), JSON.parse(text.slice(match.index, end))];
      if (keys?.has(key)) return { key, offset: match.index };
      keys?.add(key);
    }
  }
  return undefined;
}

/** Not a pattern, whose backtracking would overflow on a text of megabytes. */
function endOfText(text: string, start: number): number {
  let offset = start + 1;
  while (offset < text.length && text[offset] !== '"') offset += text[offset] === '\\' ? 2 : 1;
  return offset + 1;
}
