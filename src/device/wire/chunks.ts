import { CHUNKS } from './channel.js';

/** Gives a blob's chunks in order, with the next few already asked for. */
export async function* readAhead<T>(size: number, read: (offset: number) => Promise<T>, start = 0): AsyncGenerator<T> {
  const asked: Promise<T>[] = [];
  for (let offset = start; offset < size || asked.length > 0; ) {
    for (; offset < size && asked.length < CHUNKS.atOnce; offset += CHUNKS.bytes) {
      const chunk = read(offset);
      // It is awaited in its turn, unless an earlier one fails.
      chunk.catch(() => {});
      asked.push(chunk);
    }
    yield await (asked.shift() as Promise<T>);
  }
}
