import { missingBlob } from '../../spec/invalid.js';
import { inStatements, nowMs } from '../dialect.js';
import type { PreparedJob } from '../jobs/prepared-job.js';
import type { Database } from '../tables.js';
import type { BlobStore } from './blobs.js';

/** A job's start is by its worker's clock, and a blob's age by the store's. */
const CLOCK_SKEW_MS = 60_000;

/** Call it in the transaction that stores the job. Throws where a blob was cleared after the job was checked. */
export async function recordUses(
  db: Database,
  blobs: BlobStore,
  jobSeq: number,
  job: Pick<PreparedJob, 'blobIds' | 'blobsPointer'>,
): Promise<void> {
  for (const ids of inStatements(job.blobIds)) {
    const held = await blobs.hold(db, ids);
    const missing = ids.find((id) => !held.includes(id));
    if (missing) throw missingBlob(job.blobsPointer, missing);
    await db
      .insertInto('job_blobs')
      .values(ids.map((blob_id) => ({ job_seq: jobSeq, blob_id })))
      .execute();
  }
}

/** Those that no stored job names or keeps as an output. */
export async function unusedAmong(db: Database, ids: readonly string[]): Promise<string[]> {
  const unused: string[] = [];
  for (const id of ids) {
    const useIn = (table: 'job_blobs' | 'job_outputs') =>
      db.selectFrom(table).select('job_seq').where('blob_id', '=', id).limit(1).executeTakeFirst();
    if (!(await useIn('job_blobs')) && !(await useIn('job_outputs'))) unused.push(id);
  }
  return unused;
}

/** Blobs stored before this time have had their grace. A running job's outputs are not on record until it ends. */
export async function endOfGrace(db: Database, keepMs: number): Promise<number> {
  const { now } = await db.selectNoFrom(nowMs(db).as('now')).executeTakeFirstOrThrow();
  const writer = await db
    .selectFrom('jobs')
    .innerJoin('job_specs', 'job_seq', 'seq')
    .select('started_at')
    .where('status', '=', 'running')
    .where('spec', 'like', '%"keepOutputs":true%')
    .orderBy('started_at')
    .limit(1)
    .executeTakeFirst();
  return Math.min(now - keepMs, writer?.started_at ? Date.parse(writer.started_at) - CLOCK_SKEW_MS : now);
}
