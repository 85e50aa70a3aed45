import { join } from 'node:path';
import { BlobStore } from './blobs.js';
import { Claims } from './claims.js';
import { CounterStore } from './counters.js';
import { DeviceStore } from './devices.js';
import { EventStore } from './events.js';
import { JobStore } from './jobs.js';
import { migrate } from './migrate.js';
import { Outbox } from './outbox.js';
import { openSqlite } from './sqlite.js';
import { TrialStore } from './trials.js';
import { WinnerStore } from './winners.js';

export interface Store {
  jobs: JobStore;
  trials: TrialStore;
  winners: WinnerStore;
  counters: CounterStore;
  events: EventStore;
  outbox: Outbox;
  claims: Claims;
  devices: DeviceStore;
  blobs: BlobStore;
  close(): Promise<void>;
}

/** The API flushes each commit, since a 202 is a promise. A worker need not: a trial lost to a power cut is run again. */
export async function openStore(dataDir: string, role: 'api' | 'worker'): Promise<Store> {
  const blobs = await BlobStore.open(join(dataDir, 'blobs'));
  const db = openSqlite(join(dataDir, 'wgtune.db'), role === 'api');
  await migrate(db);
  const devices = new DeviceStore(db);
  return {
    jobs: new JobStore(db, blobs),
    trials: new TrialStore(db),
    winners: new WinnerStore(db),
    counters: new CounterStore(db),
    events: new EventStore(db),
    outbox: new Outbox(db),
    claims: new Claims(db, devices),
    devices,
    blobs,
    close: () => db.destroy(),
  };
}
