import { randomUUID } from 'node:crypto';
import { type CompiledQuery, type Selectable, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Spec } from '../../spec/job/job-spec.js';
import { type Job, type JobResult, type JobStatus, progressAt } from '../../spec/results/job.js';
import type { Output } from '../../tuner/options.js';
import { recordUses } from '../blobs/blob-uses.js';
import type { BlobStore } from '../blobs/blobs.js';
import { isPostgres } from '../dialect.js';
import { type Page, type PageRequest, readCursor, toPage, withinPageBytes } from '../page.js';
import type { Database, Tables } from '../tables.js';
import { batchedReads } from './batched-reads.js';
import { reportStatus } from './events.js';
import { type PreparedJob, prepareJob } from './prepared-job.js';

const CACHED_JSON_CHARACTERS = 2 ** 23;

type JobRow = Selectable<Tables['jobs']>;

export interface JobFilter {
  status?: JobStatus;
  name?: string;
  label?: string;
  order?: 'newest' | 'next';
}

/** What the request that posts a job says beside it. */
export interface Origin {
  idempotencyKey?: string;
  owner?: string;
  requestId?: string;
}

export class IdempotencyConflict extends Error {}

/** Jobs as the API sees them. A worker's side is `Claims`. */
export class JobStore {
  /** Clients poll for a job, and building the query costs more than running it. */
  private byId: CompiledQuery | undefined;
  private readonly batchedRow = batchedReads((ids) =>
    this.db.selectFrom('jobs').selectAll().where('id', 'in', ids).execute(),
  );
  private readonly serialised = new LRUCache<string, { row: JobRow; json: string }>({
    maxSize: CACHED_JSON_CHARACTERS,
    sizeCalculation: ({ json }) => json.length,
  });

  constructor(
    private readonly db: Database,
    private readonly blobs: BlobStore,
  ) {}

  /** Under a key that was used before, gives the job that it made then. */
  create(spec: Spec, result: JobResult, origin?: Origin): Promise<Job> {
    return this.insert(prepareJob(spec, result), origin);
  }

  insert(job: PreparedJob, { idempotencyKey, owner, requestId }: Origin = {}): Promise<Job> {
    const { texts } = job;
    return this.db.transaction().execute(async (db) => {
      const row = await db
        .insertInto('jobs')
        .values({
          id: randomUUID(),
          name: job.name,
          status: 'queued',
          priority: job.priority,
          device_request: job.device,
          attempt: 0,
          idempotency_key: idempotencyKey,
          spec_hash: job.hash,
          created_at: new Date().toISOString(),
          problem: texts.problem,
          labels: texts.labels,
          result: texts.result,
          callback_url: job.callbackUrl,
          owner,
          request_id: requestId,
        })
        .onConflict((conflict) => conflict.column('idempotency_key').doNothing())
        .returningAll()
        .executeTakeFirst();
      if (!row) return earlierJob(db, idempotencyKey as string, job.hash);
      await db.insertInto('job_specs').values({ job_seq: row.seq, spec: texts.spec }).execute();
      await recordUses(db, this.blobs, row.seq, job);
      const labels = job.searchableLabels.map((label) => ({ job_seq: row.seq, label }));
      if (labels.length > 0) await db.insertInto('job_labels').values(labels).execute();
      await reportStatus(db, row.seq, 'queued');
      return toJob(row);
    });
  }

  async hasIdempotencyKey(key: string): Promise<boolean> {
    return !!(await this.db.selectFrom('jobs').select('seq').where('idempotency_key', '=', key).executeTakeFirst());
  }

  async get(id: string): Promise<Job | undefined> {
    const row = await this.row(id);
    return row && toJob(row);
  }

  /** What `get` gives, as JSON. The row is read each time, and serialised only when it has changed. */
  async json(id: string): Promise<{ status: JobStatus; json: string } | undefined> {
    const row = await this.row(id);
    if (!row) return undefined;
    const known = this.serialised.get(id);
    const columns = Object.keys(row) as (keyof JobRow)[];
    if (known && columns.every((column) => row[column] === known.row[column]))
      return { status: row.status, json: known.json };
    const json = JSON.stringify(toJob(row));
    this.serialised.set(id, { row, json });
    return { status: row.status, json };
  }

  private async row(id: string): Promise<JobRow | undefined> {
    if (isPostgres(this.db)) return this.batchedRow(id);
    this.byId ??= this.db.selectFrom('jobs').selectAll().where('id', '=', id).compile();
    return (await this.db.executeQuery<JobRow>({ ...this.byId, parameters: [id] })).rows[0];
  }

  spec(id: string): Promise<Spec | undefined> {
    return readSpec(this.db, id);
  }

  specJson(id: string): Promise<string | undefined> {
    return readSpecJson(this.db, id);
  }

  /** False for a job that was removed, too. */
  async hasAllTrials(id: string): Promise<boolean> {
    const row = await this.db.selectFrom('jobs').select('trials_cleared_at').where('id', '=', id).executeTakeFirst();
    return row?.trials_cleared_at === null;
  }

  private get queued() {
    return this.db.selectFrom('jobs').where('status', '=', 'queued');
  }

  async queueDepth(): Promise<number> {
    const { depth } = await this.queued.select(({ fn }) => fn.countAll<number>().as('depth')).executeTakeFirstOrThrow();
    return depth;
  }

  async queue(): Promise<{ depth: number; oldestSeconds: number }> {
    const depth = await this.queueDepth();
    const oldest = await this.queued.select('created_at').orderBy('seq').limit(1).executeTakeFirst();
    return { depth, oldestSeconds: oldest ? (Date.now() - Date.parse(oldest.created_at)) / 1000 : 0 };
  }

  /** Newest first, or with the order `next` by priority and then oldest first. */
  async list({ status, name, label, order }: JobFilter, { limit, cursor }: PageRequest): Promise<Page<Job>> {
    const isNext = order === 'next';
    const [seq, priority = 0] = readCursor(cursor, isNext ? 2 : 1)?.reverse() ?? [];
    let query = this.db
      .selectFrom('jobs')
      .select(['seq', 'priority', sql<number>`octet_length(result) + octet_length(problem)`.as('bytes')]);
    query = isNext ? query.orderBy('priority', 'desc').orderBy('seq') : query.orderBy('seq', 'desc');
    if (seq !== undefined)
      query = query.where(
        isNext
          ? sql<boolean>`(priority < ${priority} or (priority = ${priority} and seq > ${seq}))`
          : sql<boolean>`seq < ${seq}`,
      );
    if (status) query = query.where('status', '=', status);
    if (name) query = query.where('name', '=', name);
    if (label)
      query = query.where('seq', 'in', this.db.selectFrom('job_labels').select('job_seq').where('label', '=', label));
    const heads = await query.limit(limit + 1).execute();
    const page = toPage(
      heads,
      withinPageBytes(heads, limit),
      (head) => (isNext ? [head.priority, head.seq] : [head.seq]),
      (head) => head.seq,
    );
    const rows = await this.db.selectFrom('jobs').selectAll().where('seq', 'in', page.items).execute();
    const bySeq = new Map(rows.filter((row) => !status || row.status === status).map((row) => [row.seq, toJob(row)]));
    return { ...page, items: page.items.flatMap((each) => bySeq.get(each) ?? []) };
  }

  /** Ends the job at once: its worker can write nothing after this. A job that has ended is left as it is. */
  async cancel(id: string): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      const row = await db
        .updateTable('jobs')
        .set({ status: 'cancelled', finished_at: new Date().toISOString() })
        .where('id', '=', id)
        .where('status', 'in', ['queued', 'running'])
        .returning('seq')
        .executeTakeFirst();
      if (row) await reportStatus(db, row.seq, 'cancelled');
    });
  }

  async delete(id: string): Promise<void> {
    await this.cancel(id);
    const outputs = await this.outputs(id);
    await this.db.deleteFrom('jobs').where('id', '=', id).execute();
    for (const { blobId } of outputs) await this.blobs.remove(blobId);
  }

  outputs(id: string): Promise<Output[]> {
    return this.db
      .selectFrom('jobs')
      .innerJoin('job_outputs', 'job_seq', 'seq')
      .select(['part', 'case_index as case', 'buffer', 'blob_id as blobId'])
      .where('id', '=', id)
      .execute();
  }
}

export async function readSpec(db: Database, id: string): Promise<Spec | undefined> {
  const json = await readSpecJson(db, id);
  return json && JSON.parse(json);
}

async function readSpecJson(db: Database, id: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('jobs')
    .innerJoin('job_specs', 'job_seq', 'seq')
    .select('spec')
    .where('id', '=', id)
    .executeTakeFirst();
  return row?.spec;
}

async function earlierJob(db: Database, idempotencyKey: string, specHash: string): Promise<Job> {
  const row = await db
    .selectFrom('jobs')
    .selectAll()
    .where('idempotency_key', '=', idempotencyKey)
    .executeTakeFirstOrThrow();
  if (row.spec_hash === specHash) return toJob(row);
  throw new IdempotencyConflict(`This Idempotency-Key made job ${row.id}, which differs. Use a new key.`);
}

function toJob(row: JobRow): Job {
  const result: JobResult = JSON.parse(row.result);
  return {
    id: row.id,
    name: row.name,
    status: row.status,
    problem: JSON.parse(row.problem),
    priority: row.priority,
    labels: JSON.parse(row.labels),
    requestedDevice: row.device_request ?? undefined,
    createdAt: row.created_at,
    startedAt: row.started_at ?? undefined,
    finishedAt: row.finished_at ?? undefined,
    trialsClearedAt: row.trials_cleared_at ?? undefined,
    ...result,
    progress: progressAt(row.status, result.progress),
  };
}
