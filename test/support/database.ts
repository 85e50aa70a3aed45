import pg from 'pg';
import { inject } from 'vitest';
import { openEmbedded } from '../../src/store/embedded.js';
import { openShared } from '../../src/store/store.js';

/** Set where the tests run against PostgreSQL. */
const SERVER_URL: string | undefined = inject('postgresUrl');
export const IS_FLEET = SERVER_URL !== undefined;

/** The URL of an empty database. Undefined where the tests run against SQLite. */
export async function newDatabase(): Promise<string | undefined> {
  if (!SERVER_URL) return undefined;
  const name = `test_${crypto.randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(SERVER_URL);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return new URL(name, SERVER_URL).href;
}

export async function connect(dataDir: string, url: string | undefined) {
  return (await (url ? openShared(dataDir, 'worker', url) : openEmbedded(dataDir, 'worker'))).db;
}
