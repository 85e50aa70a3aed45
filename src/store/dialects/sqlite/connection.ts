import { createRequire } from 'node:module';
import type { QueryResult, SqliteDatabase, SqliteStatement } from 'kysely';
import type Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { libsqlLoadError } from '../../../util/binaries.js';
import type { SqliteFile } from './sqlite-file.js';
import type { Statement } from './writer.js';

export const BUSY_TIMEOUT_MS = 15_000;
const CACHED_STATEMENTS = 200;

type File = Pick<SqliteFile, 'path' | 'explain'>;

function isBusy(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code?.startsWith('SQLITE_BUSY') === true;
}

/** The switch reads before it writes, so it fails without waiting while another process is making the same store. */
function useWriteAheadLog(connection: Libsql.Database): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      connection.exec('pragma journal_mode = wal');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      // This does wait for the other's lock.
      connection.exec('begin immediate; rollback');
    }
  }
}

/** Only when a store is opened, so that whatever needs none works where libsql has no binary. */
export function loadLibsql(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch (error) {
    throw libsqlLoadError(error);
  }
}

function configure(connection: Libsql.Database, syncsCommits: boolean): Libsql.Database {
  connection.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  useWriteAheadLog(connection);
  connection.exec(`
    pragma synchronous = ${syncsCommits ? 'full' : 'normal'};
    pragma foreign_keys = on;
  `);
  return connection;
}

/** libsql as Kysely takes it, with the statements kept for reuse. */
class StatementCache implements SqliteDatabase {
  private connection: Libsql.Database | undefined;
  private readonly statements = new LRUCache<string, SqliteStatement>({
    max: CACHED_STATEMENTS,
    // A deferred transaction that reads first fails at once, without waiting, if another process writes meanwhile.
    memoMethod: (sql) => this.compile(sql === 'begin' ? 'begin immediate' : sql),
  });

  constructor(
    private readonly open: () => Libsql.Database,
    private readonly file: File,
  ) {
    this.connection = this.guarded(open);
  }

  prepare(sql: string): SqliteStatement {
    // SQLite rolls back by itself when the disk is full, and the error of a second rollback would hide that cause.
    return this.guarded(() =>
      this.statements.memo(sql === 'rollback' && !this.connection?.inTransaction ? 'select 1' : sql),
    );
  }

  close(): void {
    this.statements.clear();
    this.connection?.close();
    this.connection = undefined;
  }

  private compile(sql: string): SqliteStatement {
    this.connection ??= this.open();
    const statement = this.connection.prepare(sql) as SqliteStatement;
    return {
      reader: statement.reader,
      all: (parameters) => this.guarded(() => statement.all(parameters)),
      run: (parameters) => this.guarded(() => statement.run(parameters)),
      iterate: (parameters) => statement.iterate(parameters),
    };
  }

  /**
   * libsql has no way to reset a statement that waited for the lock in vain. While one is pending, its connection
   * reads from an old snapshot and cannot write, so the next query gets a new connection.
   */
  private guarded<T>(execute: () => T): T {
    try {
      return execute();
    } catch (error) {
      if (isBusy(error) && !this.connection?.inTransaction) this.close();
      throw this.file.explain(error);
    }
  }
}

export function openConnection(file: File, syncsCommits: boolean): SqliteDatabase {
  const Connection = loadLibsql();
  return new StatementCache(() => configure(new Connection(file.path), syncsCommits), file);
}

export function execute(connection: SqliteDatabase, { sql, parameters }: Statement): QueryResult<unknown> {
  const statement = connection.prepare(sql);
  if (statement.reader) return { rows: statement.all(parameters) };
  const { changes, lastInsertRowid } = statement.run(parameters);
  return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
}
