import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/store/dialects/sqlite.js';
import { packagePath } from '../../src/util/package.js';

const HOLD_WRITE_LOCK = `
const db = new (require('libsql'))(process.argv[1]);
db.exec('pragma busy_timeout = 15000; begin immediate');
console.log('held');
setTimeout(() => db.exec('rollback'), 1000);`;

function newStorePath() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'wgtune.db');
}

test('opening a new store waits for another process that is making it', async () => {
  const path = newStorePath();
  const other = spawn(process.execPath, ['--eval', HOLD_WRITE_LOCK, path], { cwd: packagePath('.') });
  const ended = once(other, 'exit');
  await once(other.stdout, 'data');
  const db = openSqlite(path, false);
  const { rows } = await sql`pragma journal_mode`.execute(db).finally(() => db.destroy());
  expect(rows).toEqual([{ journal_mode: 'wal' }]);
  await ended;
});

test.each([
  ['a transaction', (db) => db.transaction().execute((inside) => sql`insert into t values (9)`.execute(inside))],
  ['a write', (db) => sql`insert into t values (9)`.execute(db)],
  ['a write that returns rows', (db) => sql`insert into t values (9) returning n`.execute(db)],
])('after %s has waited for the lock in vain, the store is read and written as before', async (_, write) => {
  const path = newStorePath();
  const [db, other] = [openSqlite(path, true), openSqlite(path, false)];
  onTestFinished(() => Promise.all([db.destroy(), other.destroy()]));
  const stored = async (reader) => (await sql`select n from t`.execute(reader)).rows.map(({ n }) => n);
  await sql`create table t (n)`.execute(db);
  await sql`pragma busy_timeout = 10`.execute(db);
  await other.transaction().execute(async (holder) => {
    await sql`insert into t values (1)`.execute(holder);
    await expect(write(db)).rejects.toMatchObject({ code: 'SQLITE_BUSY' });
    expect(await stored(db)).toEqual([]);
  });
  expect(await stored(db)).toEqual([1]);
  await sql`insert into t values (2)`.execute(db);
  expect(await stored(other)).toEqual([1, 2]);
  await write(db);
  expect(await stored(other)).toEqual([1, 2, 9]);
  const { rows } = await sql`select * from pragma_foreign_keys, pragma_synchronous`.execute(db);
  expect(rows).toEqual([{ foreign_keys: 1, synchronous: 2 }]);
});
