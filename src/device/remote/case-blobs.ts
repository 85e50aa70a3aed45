import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Source } from '../../data/contents.js';
import type { Dataset, Program } from '../../plan/program.js';
import { CHUNKS } from '../wire/channel.js';

/** A page keeps what it has fetched, so only a failed fetch makes it ask again. */
const MAX_READINGS = 4;
const MAX_READS_AT_ONCE = 16 * CHUNKS.atOnce;

/** The blobs that a guest may read: those that were named to it, in the case that is open on it. */
export class CaseBlobs {
  /** Each has how many of its chunks were sent. */
  private readonly allowed = new Map<string, { chunks: number }>();
  private reading = 0;

  constructor(
    private readonly folder: string,
    dataset: Dataset,
  ) {
    for (const { contents, check } of Object.values(dataset)) this.allow([contents.source, check?.expected]);
  }

  allowThoseOf({ locals, expected }: Program): void {
    this.allow([...Object.values(locals).map(({ source }) => source), ...Object.values(expected)]);
  }

  /** Gives nothing for any other blob: an honest page can still be asking for one of the last case's. */
  async read(id: string, offset: number): Promise<{ size: number; bytes: Uint8Array } | undefined> {
    const sent = this.allowed.get(id);
    if (!sent) return undefined;
    if (this.reading >= MAX_READS_AT_ONCE) throw new Error('The page asks for too much data at once.');
    this.reading++;
    const file = await open(join(this.folder, id)).catch(() => undefined);
    try {
      if (!file) return undefined;
      const { size } = await file.stat();
      if (++sent.chunks > MAX_READINGS * Math.ceil((size + 1) / CHUNKS.bytes)) return undefined;
      const bytes = new Uint8Array(Math.max(0, Math.min(CHUNKS.bytes, size - offset)));
      const { bytesRead } = await file.read(bytes, 0, bytes.length, offset);
      return { size, bytes: bytes.subarray(0, bytesRead) };
    } finally {
      this.reading--;
      await file?.close();
    }
  }

  private allow(sources: (Source | undefined)[]): void {
    for (const source of sources)
      if (source?.kind === 'blob' && !this.allowed.has(source.id)) this.allowed.set(source.id, { chunks: 0 });
  }
}
