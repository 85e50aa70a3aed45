import { sql } from 'kysely';
import type { JobResult } from '../../spec/results/job.js';
import type { Database } from '../tables.js';

/** A row stands alone, so that removing a job does not lose the news of its end. */
export interface OutboxTable {
  job_id: string;
  url: string;
  body: string;
  /** Rises with each claim. */
  attempt: number;
  /** When it may next be claimed: after a back-off, or once a claim has run out. */
  due_at: number;
  request_id: string | null;
}

export interface Delivery {
  jobId: string;
  /** Of the request that posted the job. */
  requestId?: string;
  url: string;
  body: string;
  /** From 1. */
  attempt: number;
}

/** Call it in the transaction that ended the job, after that. A job without a `callbackUrl` adds nothing. */
export async function enqueueWebhook(db: Database, jobSeq: number): Promise<void> {
  const job = await db
    .selectFrom('jobs')
    .selectAll()
    .where('seq', '=', jobSeq)
    .where('callback_url', 'is not', null)
    .executeTakeFirst();
  if (!job?.callback_url) return;
  const { id, name, status } = job;
  const { device, best, error }: JobResult = JSON.parse(job.result);
  const [problem, labels] = [JSON.parse(job.problem), JSON.parse(job.labels)];
  const data = { id, name, status, problem, labels, device, best, error };
  const body = JSON.stringify({ type: `job.${status}`, timestamp: job.finished_at, data });
  await db
    .insertInto('webhook_outbox')
    .values({ job_id: id, url: job.callback_url, body, attempt: 0, due_at: Date.now(), request_id: job.request_id })
    .execute();
}

/** Webhooks that are still to be delivered. Any number of processes may take from it. */
export class Outbox {
  constructor(private readonly db: Database) {}

  /** Takes the longest due, which nobody else gets for `leaseMs`. URLs that start with one of `skipped` wait. */
  async claim(leaseMs: number, skipped: readonly string[] = []): Promise<Delivery | undefined> {
    const others = skipped.reduce(
      (query, start) => query.where(sql<boolean>`substr(url, 1, ${sql.lit([...start].length)}) <> ${start}`),
      this.db.selectFrom('webhook_outbox').selectAll(),
    );
    for (;;) {
      const due = await others.where('due_at', '<=', Date.now()).orderBy('due_at').limit(1).executeTakeFirst();
      if (!due) return undefined;
      const { job_id: jobId, url, body, attempt } = due;
      const { numUpdatedRows } = await this.db
        .updateTable('webhook_outbox')
        .set({ attempt: attempt + 1, due_at: Date.now() + leaseMs })
        .where('job_id', '=', jobId)
        .where('attempt', '=', attempt)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0n)
        return { jobId, requestId: due.request_id ?? undefined, url, body, attempt: attempt + 1 };
    }
  }

  /** Does nothing where it has been claimed again since. */
  async postpone({ jobId, attempt }: Delivery, delayMs: number): Promise<void> {
    await this.db
      .updateTable('webhook_outbox')
      .set({ due_at: Date.now() + delayMs })
      .where('job_id', '=', jobId)
      .where('attempt', '=', attempt)
      .execute();
  }

  async remove({ jobId }: Delivery): Promise<void> {
    await this.db.deleteFrom('webhook_outbox').where('job_id', '=', jobId).execute();
  }
}
