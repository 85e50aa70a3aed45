import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type JobSpec, resolveSpec } from '../../src/job/spec.js';
import { openSqlite } from '../../src/store/sqlite.js';
import { openStore, type Store } from '../../src/store/store.js';

export const RESULT = { progress: {}, engines: [], warnings: [] };
export const DEVICE = { id: 'gpu', name: 'GPU', software: false };

/** A store for the present test, a bare connection to its database, and a way to open it as another process would. */
export async function temporaryStore() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const open = async (): Promise<Store> => {
    const store = await openStore(folder, 'worker');
    onTestFinished(() => store.close());
    return store;
  };
  const store = await open();
  const db = openSqlite(join(folder, 'wgtune.db'), false);
  onTestFinished(() => db.destroy());
  return { store, db, open };
}

export async function queueJob(store: Store, changes: Partial<JobSpec> = {}): Promise<string> {
  return (await store.jobs.create(resolveSpec({ name: 'job', engines: [], ...changes }), RESULT)).id;
}

export function trialRow(K: number, timeMs = 1) {
  return { key: String(K), trial: { engine: 'e', config: { K }, status: 'ok', timeMs } };
}
