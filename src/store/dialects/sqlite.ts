import { type Driver, Kysely, SqliteAdapter, SqliteDialect, type SqliteDialectConfig } from 'kysely';
import type { Database, Tables } from '../tables.js';
import { openConnection } from './sqlite/connection.js';
import { SplitDriver } from './sqlite/split-driver.js';
import { SqliteFile } from './sqlite/sqlite-file.js';

export { loadLibsql } from './sqlite/connection.js';

/** SQLite can change its schema inside a transaction, so a killed migration leaves nothing half done. */
class TransactionalDialect extends SqliteDialect {
  constructor(
    config: SqliteDialectConfig,
    private readonly driver?: Driver,
  ) {
    super(config);
  }

  override createAdapter(): SqliteAdapter {
    return Object.defineProperty(new SqliteAdapter(), 'supportsTransactionalDdl', { value: true });
  }

  override createDriver(): Driver {
    return this.driver ?? super.createDriver();
  }
}

/** Every commit survives a killed process. With `syncsCommits` it survives a power cut too, at a disk flush each. */
export function openSqlite(path: string, syncsCommits: boolean): Database {
  return new Kysely<Tables>({
    dialect: new TransactionalDialect({ database: openConnection(new SqliteFile(path), syncsCommits) }),
  });
}

/** For the API, whose thread must never wait for the write lock or the disk: it reads here, and writes on another thread. */
export function openSqliteForApi(file: SqliteFile): Database {
  const database = openConnection(file, true);
  return new Kysely<Tables>({ dialect: new TransactionalDialect({ database }, new SplitDriver(database, file)) });
}
