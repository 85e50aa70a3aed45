import { createHash, randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { DataId, DataSink } from './observations.js';

/** More than the step of any file system's times. */
const MARK_MS = 4000;

/** A content that is in a temporary file of the folder's already. */
export interface WrittenContent {
  id: DataId;
  path: string;
}

/**
 * Keeps each content as `<folder>/<id>.bin`. It deletes only files that it wrote and that nobody else has put since.
 * Whoever finds a file there already says so by changing its time.
 */
export class DataFolder implements DataSink {
  private readonly folder: string;
  /** `writtenMs` is absent where the file is not ours to delete. */
  private readonly held = new Map<DataId, { puts: number; writtenMs?: number }>();

  constructor(folder: string) {
    this.folder = resolve(folder);
  }

  pathOf(id: DataId): string {
    if (!/^[0-9a-f]{64}$/.test(id)) throw new Error(`${JSON.stringify(id)} is not the id of any data.`);
    return join(this.folder, `${id}.bin`);
  }

  put(bytes: Uint8Array, written?: WrittenContent): DataId {
    const id = written?.id ?? createHash('sha256').update(bytes).digest('hex');
    const path = this.pathOf(id);
    const held = this.held.get(id) ?? {
      puts: 0,
      writtenMs: share(path, bytes) ? undefined : this.write(path, bytes, written),
    };
    held.puts++;
    this.held.set(id, held);
    return id;
  }

  release(id: DataId): void {
    const held = this.held.get(id);
    if (!held || --held.puts > 0) return;
    this.held.delete(id);
    const path = this.pathOf(id);
    const isOnlyOurs = (file: string): boolean => statSync(file, { throwIfNoEntry: false })?.mtimeMs === held.writtenMs;
    if (held.writtenMs === undefined || !isOnlyOurs(path)) return;
    // Moved aside first, so that nobody can take it up between the last look and its deletion.
    const aside = this.temporaryPath();
    renameSync(path, aside);
    if (isOnlyOurs(aside)) rmSync(aside);
    else renameSync(aside, path);
  }

  temporaryPath(): string {
    return join(this.folder, `.${randomUUID()}.tmp`);
  }

  /** A file appears whole or not at all. Gives its time, if this call alone made it. */
  private write(path: string, bytes: Uint8Array, written: WrittenContent | undefined): number | undefined {
    mkdirSync(this.folder, { recursive: true });
    const temporary = written?.path ?? this.temporaryPath();
    try {
      if (!written) writeFileSync(temporary, bytes);
      const { mtimeMs } = statSync(temporary);
      if (succeeds(() => linkSync(temporary, path))) return mtimeMs;
      // Another process was quicker, or a broken file is in the way, or the file system has no links.
      if (!share(path, bytes)) renameSync(temporary, path);
      return undefined;
    } finally {
      rmSync(temporary, { force: true });
    }
  }
}

/** Marks a whole file as needed by more than its writer. False if there is none. */
function share(path: string, { length }: Uint8Array): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  return found?.size === length && succeeds(() => utimesSync(path, found.atime, new Date(found.mtimeMs - MARK_MS)));
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
