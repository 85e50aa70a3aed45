import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Insertable, type OnConflictBuilder, sql } from 'kysely';
import { isPartial } from './blobs/folder-blobs.js';
import { uploadBlob } from './blobs/shared-blobs.js';
import { openPostgres } from './dialects/postgres.js';
import { openSqlite } from './dialects/sqlite.js';
import { reportStatus } from './jobs/events.js';
import { isUpToDate, migrate } from './migrate.js';
import { DeviceStore } from './scheduling/devices.js';
import type { Database, Tables } from './tables.js';

type Table = Exclude<keyof Tables, 'blobs' | 'blob_chunks' | 'adapters'>;

/** Each comes after those that it refers to. A spec or a job's result can have megabytes. */
const ROWS_PER_BATCH: Record<Table, number> = {
  jobs: 100,
  job_specs: 20,
  job_labels: 2000,
  job_blobs: 2000,
  job_outputs: 2000,
  trials: 1000,
  job_events: 2000,
  winners: 500,
  wrong_configs: 1000,
  webhook_outbox: 500,
  turns: 2000,
  counters: 2000,
  devices: 500,
  invitations: 500,
};
const NUMBERED: Table[] = ['jobs', 'trials', 'winners'];
/** The whole move is one transaction, with long statements and long waits for the disk. */
const UNHURRIED = { max: 1, query_timeout: undefined, idle_in_transaction_session_timeout: 0 };

/** Rows by table, blobs, and the jobs that went from running to queued. */
export type Moved = Record<Table | 'blobs' | 'requeued', number>;

/** Copies an embedded store into a PostgreSQL that has no jobs: all of it, or nothing. */
export function moveStore(dataDir: string, url: string): Promise<Moved> {
  return withSource(dataDir, async (source) => {
    const target = openPostgres(url, UNHURRIED);
    try {
      return await target.transaction().execute((into) => copyAll(source, join(dataDir, 'blobs'), into));
    } finally {
      await target.destroy();
    }
  });
}

/** Keeps writers out meanwhile. A store of an earlier release is migrated as a copy, so that it stays as it is. */
async function withSource<T>(dataDir: string, use: (source: Database) => Promise<T>): Promise<T> {
  const path = join(dataDir, 'wgtune.db');
  if (!existsSync(path)) throw new Error(`There is no store in ${dataDir}.`);
  const db = openSqlite(path, false);
  const whileHeld = (work: (held: Database) => Promise<T>): Promise<T> =>
    db.transaction().execute(async (held) => {
      const [device] = await new DeviceStore(held).online();
      if (device) throw new Error(`A worker holds ${device.name} in ${dataDir}. Stop the service first.`);
      return work(held);
    });
  try {
    if (await isUpToDate(db)) return await whileHeld(use);
    const folder = await mkdtemp(join(tmpdir(), 'wgtune-move-'));
    try {
      await sql`vacuum into ${join(folder, 'wgtune.db')}`.execute(db);
      const copy = openSqlite(join(folder, 'wgtune.db'), false);
      return await whileHeld(() => migrate(copy).then(() => use(copy))).finally(() => copy.destroy());
    } finally {
      await rm(folder, { recursive: true });
    }
  } finally {
    await db.destroy();
  }
}

async function copyAll(source: Database, blobFolder: string, target: Database): Promise<Moved> {
  await sql`lock table jobs in exclusive mode`.execute(target);
  if (await target.selectFrom('jobs').select('seq').limit(1).executeTakeFirst()) {
    throw new Error('The PostgreSQL database has jobs already. Move into one that has none.');
  }
  const blobs = existsSync(blobFolder) ? (await readdir(blobFolder)).filter((name) => !isPartial(name)) : [];
  for (const id of blobs) await uploadBlob(target, id, join(blobFolder, id));
  const tables = Object.keys(ROWS_PER_BATCH) as Table[];
  const counts = {} as Record<Table, number>;
  for (const table of tables) counts[table] = await copyTable(source, target, table);
  for (const table of NUMBERED) await numberOn(source, target, table);
  await sql`analyze ${sql.join(tables.map((table) => sql.table(table)))}`.execute(target);
  return { ...counts, blobs: blobs.length, requeued: await requeue(target) };
}

async function copyTable(source: Database, target: Database, table: Table): Promise<number> {
  for (let count = 0, last = 0; ; ) {
    const { rows } = await sql<{ row_id: number }>`
      select rowid as row_id, * from ${sql.table(table)} where rowid > ${last}
      order by rowid limit ${sql.lit(ROWS_PER_BATCH[table])}`.execute(source);
    if (rows.length === 0) return count;
    const values = rows.map(({ row_id, ...row }) => {
      last = row_id;
      return (table === 'devices' ? { ...row, holder: null, lease_until: 0 } : row) as Insertable<Tables[Table]>;
    });
    await insert(target, table, values);
    count += rows.length;
  }
}

/** A fleet without jobs may have rows of its own in the tables that outlive jobs. */
async function insert(target: Database, table: Table, values: Insertable<Tables[Table]>[]): Promise<void> {
  const query = target.insertInto(table).values(values);
  const addUp = (conflict: OnConflictBuilder<Tables, Table>) =>
    conflict.constraint('counters_key').doUpdateSet({ value: sql<number>`counters.value + excluded.value` });
  if (table === 'counters') await query.onConflict(addUp).execute();
  else if (table === 'devices' || table === 'turns') await query.onConflict((clash) => clash.doNothing()).execute();
  else await query.execute();
}

/** Past removed rows too, whose numbers a client's cursor may hold. */
async function numberOn(source: Database, target: Database, table: Table): Promise<void> {
  const { rows } = await sql<{ seq: number }>`select seq from sqlite_sequence where name = ${table}`.execute(source);
  const sequence = sql`pg_get_serial_sequence(${table}, 'seq')`;
  await sql`select setval(${sequence}, greatest(nextval(${sequence}), ${rows[0]?.seq ?? 0}))`.execute(target);
}

async function requeue(target: Database): Promise<number> {
  const jobs = await target
    .updateTable('jobs')
    .set({ status: 'queued' })
    .where('status', '=', 'running')
    .returning('seq')
    .execute();
  for (const { seq } of jobs) await reportStatus(target, seq, 'queued');
  return jobs.length;
}
