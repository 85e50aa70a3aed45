import { setImmediate } from 'node:timers/promises';

/** Reads that come together share one round trip. It starts after they all have come, so none sees an older state. */
export function batchedReads<Row extends { id: string }>(
  readAll: (ids: string[]) => Promise<Row[]>,
): (id: string) => Promise<Row | undefined> {
  let gathering: { ids: Set<string>; rows: Promise<Map<string, Row>> } | undefined;
  const read = async (ids: Set<string>): Promise<Map<string, Row>> => {
    await setImmediate();
    gathering = undefined;
    return new Map((await readAll([...ids])).map((row) => [row.id, row]));
  };
  return async (id) => {
    if (!gathering) {
      const ids = new Set<string>();
      gathering = { ids, rows: read(ids) };
    }
    gathering.ids.add(id);
    return (await gathering.rows).get(id);
  };
}
