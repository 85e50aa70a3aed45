import { Mutex, withTimeout } from 'async-mutex';
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult, SqliteDatabase } from 'kysely';
import { BUSY_TIMEOUT_MS, execute } from './connection.js';
import type { SqliteFile } from './sqlite-file.js';
import { Writer } from './writer.js';

/** Reads on this thread, which in WAL mode never waits. Writes and transactions take turns on the writer's. */
export class SplitDriver implements Driver {
  private readonly writer: Writer;
  private readonly turns = withTimeout(
    new Mutex(),
    BUSY_TIMEOUT_MS,
    Object.assign(new Error('database is locked'), { code: 'SQLITE_BUSY' }),
  );

  constructor(
    private readonly reader: SqliteDatabase,
    private readonly file: SqliteFile,
  ) {
    this.writer = new Writer(file);
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<Connection> {
    const connection: Connection = {
      executeQuery: async <Row>(query: CompiledQuery) => {
        if (connection.endTurn) return (await this.writer.execute(query)) as QueryResult<Row>;
        if (/^\s*select\b/i.test(query.sql)) return execute(this.reader, query) as QueryResult<Row>;
        return (await this.turns.runExclusive(() => this.writer.execute(query))) as QueryResult<Row>;
      },
      streamQuery() {
        throw new Error('The store streams no query.');
      },
    };
    return connection;
  }

  async beginTransaction(connection: Connection): Promise<void> {
    connection.endTurn = await this.turns.acquire();
    await this.writer.execute({ sql: 'begin', parameters: [] });
  }

  async commitTransaction(): Promise<void> {
    await this.writer.execute({ sql: 'commit', parameters: [] });
    this.file.noteWritten();
  }

  async rollbackTransaction({ endTurn }: Connection): Promise<void> {
    // Without the turn, the open transaction would be another's.
    if (endTurn) await this.writer.execute({ sql: 'rollback', parameters: [] });
  }

  async releaseConnection({ endTurn }: Connection): Promise<void> {
    endTurn?.();
  }

  async destroy(): Promise<void> {
    await this.turns.waitForUnlock();
    await this.writer.close();
    this.reader.close();
  }
}

interface Connection extends DatabaseConnection {
  /** Set while it has the writer for a transaction. */
  endTurn?: () => void;
}
