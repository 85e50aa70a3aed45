import { messageOf } from '../../../util/errors.js';
import { UnusableStore } from '../outage.js';

const DAMAGED = /^SQLITE_(?:CORRUPT|NOTADB)/;
const READ_ONLY = /^(?:SQLITE_(?:READONLY|PERM)|EROFS|EACCES|EPERM)/;

/** A database's file, and what has been found wrong with it. */
export class SqliteFile {
  /** Damage stays until the next start. A file that could not be written may be mended meanwhile. */
  private faults: { damage?: UnusableStore; readOnly?: UnusableStore } = {};

  constructor(readonly path: string) {}

  get fault(): UnusableStore | undefined {
    return this.faults.damage ?? this.faults.readOnly;
  }

  /** Gives the error to throw for one of SQLite's or the system's. It names the file, where that is at fault. */
  explain(error: unknown): unknown {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (DAMAGED.test(code)) {
      const advice = 'Restore it from a backup, or move it away to start with an empty store.';
      this.faults.damage = new UnusableStore(`${this.path} is damaged: ${messageOf(error)}. ${advice}`);
      return this.faults.damage;
    }
    if (!READ_ONLY.test(code)) return error;
    const advice = 'Make it and its folder writable, or set WGTUNE_DATA_DIR to another folder.';
    this.faults.readOnly = new UnusableStore(`${this.path} cannot be written: ${messageOf(error)}. ${advice}`);
    return this.faults.readOnly;
  }

  noteWritten(): void {
    this.faults.readOnly = undefined;
  }
}
