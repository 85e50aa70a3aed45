import { Kysely, SqliteAdapter, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import type { Database, Tables } from './tables.js';

const BUSY_TIMEOUT_MS = 15_000;
const CACHED_STATEMENTS = 200;

/** SQLite can change its schema inside a transaction, so a killed migration leaves nothing half done. */
class TransactionalDialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }
}

/** The switch reads before it writes, so it fails without waiting while another process is making the same store. */
function useWriteAheadLog(connection: Libsql.Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      connection.exec('pragma journal_mode = wal');
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      // This does wait for the other's lock.
      connection.exec('begin immediate; rollback');
    }
  }
}

/** Every commit survives a killed process. With `syncsCommits` it survives a power cut too, at a disk flush each. */
export function openSqlite(path: string, syncsCommits: boolean): Database {
  const connection = new Libsql(path);
  connection.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  useWriteAheadLog(connection);
  connection.exec(`
    pragma synchronous = ${syncsCommits ? 'full' : 'normal'};
    pragma foreign_keys = on;
  `);
  const statements = new LRUCache<string, SqliteStatement>({
    max: CACHED_STATEMENTS,
    // A deferred transaction that reads first fails at once, without waiting, if another process writes meanwhile.
    memoMethod: (sql) => connection.prepare(sql === 'begin' ? 'begin immediate' : sql) as SqliteStatement,
  });
  const database = {
    // SQLite rolls back by itself when the disk is full, and the error of a second rollback would hide that cause.
    prepare: (sql: string) => statements.memo(sql === 'rollback' && !connection.inTransaction ? 'select 1' : sql),
    close: () => void connection.close(),
  };
  return new Kysely<Tables>({ dialect: new TransactionalDialect({ database }) });
}
