import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { Backlog } from './backlog.js';
import type { BlobStore } from './blobs.js';
import { Claims } from './claims.js';
import { CounterStore } from './counters.js';
import { DeviceStore } from './devices.js';
import { EmbeddedBlobs } from './embedded-blobs.js';
import { EventStore } from './events.js';
import { FolderBlobs } from './folder-blobs.js';
import { JobStore } from './jobs.js';
import { migrate } from './migrate.js';
import { clearOldTrials } from './old-trials.js';
import { unlessOutage } from './outage.js';
import { Outbox } from './outbox.js';
import { SharedBlobs } from './shared-blobs.js';
import { openSqlite } from './sqlite.js';
import type { Database } from './tables.js';
import { TrialStore } from './trials.js';
import { WinnerStore } from './winners.js';

export interface Store {
  jobs: JobStore;
  trials: TrialStore;
  winners: WinnerStore;
  counters: CounterStore;
  events: EventStore;
  outbox: Outbox;
  backlog: Backlog;
  claims: Claims;
  devices: DeviceStore;
  blobs: BlobStore;
  /** Yields how many trials went with each batch. */
  clearOldTrials(keepMs: number): AsyncIterable<number>;
  close(): Promise<void>;
}

export type Role = 'api' | 'worker';

/** A worker writes in turn, and reads beside that. */
const CONNECTIONS = { api: 10, worker: 2 };

/** The API flushes each commit, since a 202 is a promise. A worker need not: a trial lost to a power cut is run again. */
export async function openEmbedded(dataDir: string, role: Role): Promise<{ db: Database; blobs: EmbeddedBlobs }> {
  await mkdir(dataDir, { recursive: true });
  const db = openSqlite(join(dataDir, 'wgtune.db'), role === 'api');
  await migrate(db);
  return { db, blobs: await new EmbeddedBlobs(db, join(dataDir, 'blobs')).open() };
}

/** Throws where the server refuses wgtune, but not where it is away. */
export async function openShared(
  dataDir: string,
  role: Role,
  url: string,
): Promise<{ db: Database; blobs: SharedBlobs }> {
  const cache = await new FolderBlobs(join(dataDir, 'blob-cache')).open();
  const db = (await import('./postgres.js')).openPostgres(url, { max: CONNECTIONS[role] });
  await unlessOutage(sql`select 1`.execute(db));
  return { db, blobs: new SharedBlobs(db, cache) };
}

export async function openStore(dataDir: string, role: Role, databaseUrl?: string): Promise<Store> {
  const { db, blobs } = await (databaseUrl ? openShared(dataDir, role, databaseUrl) : openEmbedded(dataDir, role));
  const devices = new DeviceStore(db);
  const backlog = new Backlog(db, devices);
  return {
    jobs: new JobStore(db, blobs),
    trials: new TrialStore(db),
    winners: new WinnerStore(db),
    counters: new CounterStore(db),
    events: new EventStore(db),
    outbox: new Outbox(db),
    backlog,
    claims: new Claims(db, backlog),
    devices,
    blobs,
    clearOldTrials: (keepMs) => clearOldTrials(db, keepMs),
    close: () => db.destroy(),
  };
}
