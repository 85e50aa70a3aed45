import {
  HandleEmptyInListsPlugin,
  Kysely,
  PostgresDialect,
  type PostgresPoolClient,
  replaceWithNoncontingentExpression,
} from 'kysely';
import pg from 'pg';
import { migrate } from '../migrate.js';
import type { Database, Tables } from '../tables.js';
import { isOutage } from './outage.js';

const CONNECT_TIMEOUT_MS = 5000;
/** A server that has vanished without closing its connections would otherwise hold a query for a quarter of an hour. */
const QUERY_TIMEOUT_MS = 30_000;
/** A process that freezes inside a transaction must not keep its job's row from the next worker. */
const IDLE_TRANSACTION_MS = 10_000;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export function connectionConfig(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'wgtune',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
  };
}

/** A connection that breaks fails its query. Its error event, if nobody listened, would end the process. */
export function openPool(url: string, options: pg.PoolConfig): pg.Pool {
  // Not a start-up parameter, which PgBouncer would refuse.
  const onConnect = async (client: pg.ClientBase): Promise<void> => {
    await client.query(`set idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`);
    await options.onConnect?.(client);
  };
  return (
    new pg.Pool({ ...connectionConfig(url), ...options, onConnect })
      // The pool hangs the whole client, with its keys, on an error that others may log.
      .on('error', (error) => Reflect.deleteProperty(error, 'client'))
      .on('connect', (client) => client.on('error', () => {}))
  );
}

/** No stored text holds a NUL, so a look-up with one finds nothing, as in SQLite. PostgreSQL would refuse it. */
function withoutNul(parameter: unknown): unknown {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\uFFFD') : parameter;
}

/** After an outage the connection is in no known state, so it is not used again. */
async function borrow(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect();
  let outage: Error | undefined;
  const query = async (text: string, parameters: unknown[]): Promise<unknown> => {
    if (outage) throw outage;
    try {
      return await client.query(text, parameters.map(withoutNul));
    } catch (error) {
      if (isOutage(error)) outage = error as Error;
      throw error;
    }
  };
  return { query: query as PostgresPoolClient['query'], release: () => client.release(outage) };
}

function over(pool: pg.Pool, prepare?: () => Promise<void>): Database {
  const connect = async (): Promise<PostgresPoolClient> => {
    await prepare?.();
    return borrow(pool);
  };
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }),
    // SQLite takes `in ()`, and PostgreSQL does not.
    plugins: [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })],
  });
}

/** It migrates before its first query, so a process can start while the server is away. */
export function openPostgres(url: string, options: pg.PoolConfig = {}): Database {
  let migrated: Promise<void> | undefined;
  const migrateAlone = async (): Promise<void> => {
    // A migration of a large store, or the wait for another process's, may take any time.
    const db = over(openPool(url, { types, max: 1, query_timeout: undefined }));
    await migrate(db).finally(() => db.destroy());
  };
  return over(openPool(url, { types, ...options }), () => {
    migrated ??= migrateAlone().catch((error) => {
      migrated = undefined;
      throw error;
    });
    return migrated;
  });
}
