import type { Readable } from 'node:stream';
import { type InvalidJob, invalid } from '../../spec/invalid.js';
import { stateLimit } from '../../spec/limits.js';
import type { Database } from '../tables.js';

/** An upload that has not ended after this long never will. */
export const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

export class BlobTooLarge extends Error {
  constructor() {
    super(`The blob has too many bytes. ${stateLimit('blobBytes')}`);
  }
}

export function damagedBlob(id: string): InvalidJob {
  return invalid('', `The stored blob ${id} is damaged: its bytes no longer match its id. Upload it again.`);
}

export interface BlobFile {
  path: string;
  bytes: number;
}

export type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** An upload is named by its SHA-256. A job's output has a name of its own, and goes with its job. */
export interface BlobStore {
  put(source: Bytes): Promise<{ id: string; bytes: number }>;
  /** Takes a file over. It must be under the data folder. */
  adopt(path: string): Promise<string>;
  /** Uploads, as files on this machine. Leaves out the ids that are not there, and throws for one that is damaged. */
  find(ids: readonly string[], signal?: AbortSignal): Promise<Map<string, BlobFile>>;
  /** Like `find`, for a caller that needs only the sizes: the files may not be there. */
  describe(ids: readonly string[]): Promise<Map<string, BlobFile>>;
  /** Call it for a blob that is there. */
  read(id: string): Readable;
  remove(id: string): Promise<void>;
  /** Gives those that are there, which are then not cleared before the transaction ends. */
  hold(transaction: Database, ids: readonly string[]): Promise<string[]>;
  /** Removes those that no job uses and that were last stored longer ago than this. Yields a count after each step. */
  clearUnused(keepMs: number): AsyncIterable<number>;
}
