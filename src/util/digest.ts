import { createHash } from 'node:crypto';

/** A SHA-256 of JSON data that does not depend on the order of fields, which some clients change each time. */
export function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data, withSortedKeys)).digest('hex');
}

export async function sha256Of(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)));
}
