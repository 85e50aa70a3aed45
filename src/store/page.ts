export interface PageRequest {
  limit: number;
  cursor?: string;
}

export interface Page<T> {
  items: T[];
  nextCursor: string | null;
}

export class BadCursor extends Error {}

/** The sort keys of the last row of the page before. The last of them is a row's number. */
export function readCursor(cursor: string | undefined, keyCount: number): number[] | undefined {
  if (cursor === undefined) return undefined;
  const keys = Buffer.from(cursor, 'base64url').toString().split(',').map(Number.parseFloat);
  if (keys.length === keyCount && keys.every(Number.isFinite) && Number.isSafeInteger(keys.at(-1))) return keys;
  throw new BadCursor('The cursor is not one that this list gave. Pass nextCursor unchanged, with the same sort.');
}

/** A page ends early once its items have this many bytes. */
const PAGE_BYTES = 8 * 2 ** 20;

/** How many of these rows go on a page. The first always does. */
export function withinPageBytes(rows: readonly { bytes: number }[], limit: number, most = PAGE_BYTES): number {
  let total = 0;
  const over = rows.findIndex(({ bytes }) => {
    total += bytes;
    return total > most;
  });
  return over < 0 ? limit : Math.min(limit, Math.max(1, over));
}

/** `rows` was fetched with one more than `limit`, which tells whether another page follows. */
export function toPage<Row, T>(
  rows: Row[],
  limit: number,
  keys: (row: Row) => number[],
  item: (row: Row) => T,
): Page<T> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(item),
    nextCursor: last ? Buffer.from(keys(last).join()).toString('base64url') : null,
  };
}

/** Pages through a short list that is already in memory. */
export function pageOfList<T>(items: readonly T[], { limit, cursor }: PageRequest): Page<T> {
  const [last = -1] = readCursor(cursor, 1) ?? [];
  const rows = [...items.entries()].filter(([index]) => index > last);
  return toPage(
    rows,
    limit,
    ([index]) => [index],
    ([, item]) => item,
  );
}
