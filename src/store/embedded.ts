import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EmbeddedBlobs } from './blobs/embedded-blobs.js';
import { checkFile } from './dialects/sqlite/check.js';
import { SqliteFile } from './dialects/sqlite/sqlite-file.js';
import { openSqlite, openSqliteForApi } from './dialects/sqlite.js';
import { migrate } from './migrate.js';
import type { Database } from './tables.js';

export const BLOBS = 'blobs';
/** A larger file takes over a second to check, so its damage is found only by the queries that meet it. */
const MOST_CHECKED_BYTES = 256 * 2 ** 20;
/** The share of the time that checking the file may take, and the least time between two checks. */
const CHECKS = { share: 0.01, leastGapMs: 5000, awaitedMs: 500 };

export type Role = 'api' | 'worker';

export interface EmbeddedStore {
  db: Database;
  blobs: EmbeddedBlobs;
  /** What is wrong with the database's file, if anything. */
  findFault(): Promise<string | undefined>;
}

/** The API flushes each commit, since a 202 is a promise. A worker need not: a trial lost to a power cut is run again. */
export async function openEmbedded(dataDir: string, role: Role): Promise<EmbeddedStore> {
  const file = new SqliteFile(join(dataDir, 'wgtune.db'));
  const explained = <T>(work: Promise<T>): Promise<T> => work.catch((error) => Promise.reject(file.explain(error)));
  await explained(mkdir(dataDir, { recursive: true }).then(() => assertWritable(file.path)));
  let db = openSqlite(file.path, role === 'api');
  await migrate(db);
  if (role === 'api') db = await db.destroy().then(() => openSqliteForApi(file));
  const blobs = await explained(new EmbeddedBlobs(db, join(dataDir, BLOBS)).open());

  let nextCheckMs = 0;
  const check = async (): Promise<void> => {
    const startMs = performance.now();
    nextCheckMs = Number.POSITIVE_INFINITY;
    if (((await stat(file.path).catch(() => undefined))?.size ?? 0) <= MOST_CHECKED_BYTES) await checkFile(file);
    nextCheckMs = performance.now() + Math.max(CHECKS.leastGapMs, (performance.now() - startMs) / CHECKS.share);
  };
  const findFault = async (): Promise<string | undefined> => {
    if (performance.now() >= nextCheckMs)
      await Promise.race([check(), sleep(CHECKS.awaitedMs, undefined, { ref: false })]);
    await explained(assertWritable(file.path)).catch(() => {});
    return file.fault?.message;
  };
  return { db, blobs, findFault };
}

/** SQLite opens such a file without complaint, and fails at the first write. */
async function assertWritable(path: string): Promise<void> {
  await access(dirname(path), constants.W_OK);
  await access(path, constants.W_OK).catch((error) => error.code === 'ENOENT' || Promise.reject(error));
}
