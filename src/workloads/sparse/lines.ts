import { closeSync, openSync, readSync } from 'node:fs';
import { BadMatrix, SPARSE_LIMITS } from './matrix.js';

const CHUNK_BYTES = 2 ** 16;

/** Each chunk is valid until the next is asked for. */
export function* fileChunks(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  try {
    const chunk = new Uint8Array(CHUNK_BYTES);
    for (let bytes = readSync(file, chunk); bytes > 0; bytes = readSync(file, chunk)) yield chunk.subarray(0, bytes);
  } finally {
    closeSync(file);
  }
}

/** Lines are numbered from 1. Unlike `readline`, this holds a bounded amount of a file that has no line breaks. */
export function forEachLine(chunks: Iterable<Uint8Array>, visit: (text: string, line: number) => void): void {
  const decoder = new TextDecoder();
  let rest = '';
  let line = 0;
  for (const chunk of chunks) {
    // A CR at the very end waits, as its LF may open the next chunk.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r?\n|\r(?!$)/);
    rest = lines.pop() as string;
    for (const text of lines) visit(text, ++line);
    if (rest.length > SPARSE_LIMITS.lineCharacters) {
      throw new BadMatrix(
        `Line ${line + 1} has over ${SPARSE_LIMITS.lineCharacters} characters. Upload plain text, one entry to a line.`,
      );
    }
  }
  rest += decoder.decode();
  if (rest !== '') visit(rest, line + 1);
}
