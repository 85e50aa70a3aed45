import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type JobSpec, resolveSpec } from '../../src/spec/job/job-spec.js';
import { openStore, type Store } from '../../src/store/store.js';
import { connect, newDatabase } from './database.js';

export const RESULT = { progress: {}, engines: [], warnings: [] };
export const DEVICE = { id: 'gpu', name: 'GPU', software: false };

/** A store for the present test, a bare connection to its database, and a way to open it as another process would. */
export async function temporaryStore() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const url = await newDatabase();
  const open = async (): Promise<Store> => {
    const store = await openStore(folder, 'worker', url);
    onTestFinished(() => store.close());
    return store;
  };
  const store = await open();
  const db = await connect(folder, url);
  onTestFinished(() => db.destroy());
  return { store, db, open, folder, url };
}

export async function queueJob(store: Store, changes: Partial<JobSpec> = {}, owner?: string): Promise<string> {
  return (await store.jobs.create(resolveSpec({ name: 'job', engines: [], ...changes }), RESULT, { owner })).id;
}

export function trialRow(K: number, timeMs = 1) {
  return { key: String(K), trial: { engine: 'e', config: { K }, status: 'ok', timeMs } };
}
