import { sql } from 'kysely';
import { hasEnded, type JobStatus } from '../../spec/results/job.js';
import { withinPageBytes } from '../page.js';
import type { Database } from '../tables.js';
import { enqueueWebhook } from './outbox.js';

export type EventType = 'status' | 'trial' | 'trial-update';

export interface EventTable {
  job_seq: number;
  /** Counts from 1 within its job. */
  id: number;
  type: EventType;
  /** An event points to its trial, and holds no copy. */
  trial_seq: number | null;
  status: JobStatus | null;
  changed_at: string | null;
}

export interface JobEvent {
  id: number;
  type: EventType;
  /** JSON on one line. */
  data: string;
}

/** How far a job has come. */
export interface Head {
  status: JobStatus;
  lastEventId: number;
}

/** The writer has already changed the job's row, whose lock makes ids commit in their order. */
function nextId(jobSeq: number) {
  return sql<number>`(select coalesce(max(id), 0) + 1 from job_events where job_seq = ${jobSeq})`;
}

/** Call it in the transaction that set the status, after that. At a job's end it also queues the webhook. */
export async function reportStatus(db: Database, jobSeq: number, status: JobStatus): Promise<void> {
  await db
    .insertInto('job_events')
    .values({ job_seq: jobSeq, id: nextId(jobSeq), type: 'status', status, changed_at: new Date().toISOString() })
    .execute();
  if (hasEnded(status)) await enqueueWebhook(db, jobSeq);
}

/** Call it in the transaction that stored or replaced the trials, after that. */
export async function reportTrials(db: Database, jobSeq: number, keys: readonly string[]): Promise<void> {
  // Adding 0 keeps the planner from reading all the job's trials for the sake of their order.
  await sql`
    insert into job_events (job_seq, id, type, trial_seq)
    select job_seq, ${nextId(jobSeq)} - 1 + row_number() over (order by seq + 0),
      case when exists (select 1 from job_events where trial_seq = trials.seq) then 'trial-update' else 'trial' end, seq
    from trials where job_seq = ${jobSeq} and key in (${sql.join(keys)})`.execute(db);
}

export class EventStore {
  constructor(private readonly db: Database) {}

  /** One statement, so the head of a job that has ended names its last event. */
  head(jobId: string): Promise<Head | undefined> {
    return this.db
      .selectFrom('jobs')
      .select('status')
      .select(sql<number>`(select coalesce(max(id), 0) from job_events where job_seq = jobs.seq)`.as('lastEventId'))
      .where('id', '=', jobId)
      .executeTakeFirst();
  }

  /** Each trial is given as it stands now. It gives fewer than `limit` where they would have more than `bytes`. */
  async after(jobId: string, eventId: number, limit: number, bytes = Number.POSITIVE_INFINITY): Promise<JobEvent[]> {
    const following = this.db
      .selectFrom('jobs')
      .innerJoin('job_events as events', 'events.job_seq', 'jobs.seq')
      .leftJoin('trials', 'trials.seq', 'trial_seq')
      .where('jobs.id', '=', jobId)
      .where('events.id', '>', eventId)
      .orderBy('events.id');
    const sizes = await following
      .select(sql<number>`coalesce(octet_length(trial), 0)`.as('bytes'))
      .limit(limit)
      .execute();
    const rows = await following
      .select(['events.id', 'type', 'events.status', 'changed_at', 'trial'])
      .limit(withinPageBytes(sizes, limit, bytes))
      .execute();
    return rows.map(({ id, type, status, changed_at: at, trial }) => {
      return { id, type, data: trial ?? JSON.stringify({ jobId, status, at }) };
    });
  }
}
