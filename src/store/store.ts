import { join } from 'node:path';
import { sql } from 'kysely';
import type { BlobStore } from './blobs/blobs.js';
import { FolderBlobs } from './blobs/folder-blobs.js';
import { SharedBlobs } from './blobs/shared-blobs.js';
import { CounterStore } from './counters.js';
import { unlessOutage } from './dialects/outage.js';
import { BLOBS, openEmbedded, type Role } from './embedded.js';
import { InvitationStore } from './invitations.js';
import { EventStore } from './jobs/events.js';
import { JobStore } from './jobs/jobs.js';
import { Outbox } from './jobs/outbox.js';
import { clearOldTrials } from './results/old-trials.js';
import { TrialStore } from './results/trials.js';
import { WinnerStore } from './results/winners.js';
import { AdapterStore } from './scheduling/adapters.js';
import { Backlog } from './scheduling/backlog.js';
import { Claims } from './scheduling/claims.js';
import { DeviceStore } from './scheduling/devices.js';
import type { Database } from './tables.js';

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
  adapters: AdapterStore;
  invitations: InvitationStore;
  blobs: BlobStore;
  /** Where `blobs.find` puts a blob, as a file that is named by its id. */
  blobFolder: string;
  /** Yields how many trials went with each batch. */
  clearOldTrials(keepMs: number): AsyncIterable<number>;
  /** What is wrong with an embedded store's file, if anything. */
  findFault(): Promise<string | undefined>;
  close(): Promise<void>;
}

const BLOB_CACHE = 'blob-cache';

/** A worker writes in turn, and reads beside that. */
const CONNECTIONS = { api: 10, worker: 2 };

/** Throws where the server refuses wgtune, but not where it is away. */
export async function openShared(
  dataDir: string,
  role: Role,
  url: string,
): Promise<{ db: Database; blobs: SharedBlobs }> {
  const cache = await new FolderBlobs(join(dataDir, BLOB_CACHE)).open();
  const db = (await import('./dialects/postgres.js')).openPostgres(url, { max: CONNECTIONS[role] });
  await unlessOutage(sql`select 1`.execute(db));
  return { db, blobs: new SharedBlobs(db, cache) };
}

export async function openStore(dataDir: string, role: Role, databaseUrl?: string): Promise<Store> {
  const opened = await (databaseUrl ? openShared(dataDir, role, databaseUrl) : openEmbedded(dataDir, role));
  const { db, blobs } = opened;
  const devices = new DeviceStore(db);
  const adapters = new AdapterStore(db);
  const backlog = new Backlog(db, devices, adapters);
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
    adapters,
    invitations: new InvitationStore(db),
    blobs,
    blobFolder: join(dataDir, databaseUrl ? BLOB_CACHE : BLOBS),
    clearOldTrials: (keepMs) => clearOldTrials(db, keepMs),
    findFault: 'findFault' in opened ? opened.findFault : async () => undefined,
    close: () => db.destroy(),
  };
}
