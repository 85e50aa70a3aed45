import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openSqlite } from '../../src/store/dialects/sqlite.js';
import { migratorOf } from '../../src/store/migrate.js';
import { RESULT } from './temporary-store.js';

/** An embedded store at migration 002: one finished job, with three trials, a winner, a blob and an output. */
export async function earlierStore() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'blobs'));
  const [named, output, unused] = ['named', 'output', 'unused'].map((text) => {
    const id = createHash('sha256').update(text).digest('hex');
    writeFileSync(join(folder, 'blobs', id), text);
    utimesSync(join(folder, 'blobs', id), 1, 1);
    return id;
  });
  const db = openSqlite(join(folder, 'wgtune.db'), false);
  await migratorOf(db).migrateTo('002-events-and-webhooks');
  const add = (table: string, rows: object) => db.insertInto(table).values(rows).execute();
  const spec = { name: 'old', buffers: { x: { fill: { blob: named } }, y: { expect: { blob: named } } } };
  const trials = [3, 1, 2].map((timeMs, K) => ({ engine: 'e', config: { K }, status: 'ok', timeMs }));
  const winner = { ...trials[1], jobId: 'old', problem: {} };
  const [job_seq, time] = [1, '2020-01-01T00:00:00.000Z'];
  const times = { created_at: time, started_at: time, finished_at: time };
  const json = { problem: '{}', labels: '[]', result: JSON.stringify(RESULT) };
  await add('jobs', {
    id: 'old',
    name: 'old',
    status: 'succeeded',
    priority: 0,
    attempt: 1,
    spec_hash: '',
    ...times,
    ...json,
  });
  await add('job_specs', { job_seq, spec: JSON.stringify(spec) });
  await add('job_outputs', { job_seq, part: '', case_index: 0, buffer: 'y', blob_id: output });
  for (const [index, trial] of trials.entries()) {
    const place = { job_seq, key: String(index), part: '', case_index: 0, job_name: 'old', device_id: 'gpu' };
    await add('trials', { ...place, engine: 'e', status: 'ok', sort_ms: trial.timeMs, trial: JSON.stringify(trial) });
    await add('job_events', { job_seq, id: index + 1, type: 'trial', trial_seq: index + 1 });
  }
  const subject = { name: 'old', part: '', device_name: 'GPU', problem: '{}', search_key: 'search' };
  await add('winners', { job_seq, ...subject, is_outdone: 0, winner: JSON.stringify(winner) });
  await db.destroy();
  return { folder, spec, trials, winner, blobs: { named, output, unused } };
}
