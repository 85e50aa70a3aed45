import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/store/sqlite.js';
import { packagePath } from '../../src/util/package.js';

const HOLD_WRITE_LOCK = `
const db = new (require('libsql'))(process.argv[1]);
db.exec('pragma busy_timeout = 15000; begin immediate');
console.log('held');
setTimeout(() => db.exec('rollback'), 1000);`;

test('opening a new store waits for another process that is making it', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'wgtune.db');
  const other = spawn(process.execPath, ['--eval', HOLD_WRITE_LOCK, path], { cwd: packagePath('.') });
  const ended = once(other, 'exit');
  await once(other.stdout, 'data');
  const db = openSqlite(path, false);
  const { rows } = await sql`pragma journal_mode`.execute(db).finally(() => db.destroy());
  expect(rows).toEqual([{ journal_mode: 'wal' }]);
  await ended;
});
