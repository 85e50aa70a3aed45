import { sql, type UpdateObject } from 'kysely';
import type { JobResult, JobStatus, Notice } from '../../spec/results/job.js';
import type { TrialRecord, Winner } from '../../tuner/history.js';
import type { Output } from '../../tuner/options.js';
import { reportStatus } from '../jobs/events.js';
import { readTrials, writeTrials } from '../results/trial-rows.js';
import { addWinners } from '../results/winners.js';
import { withdrawFaultyChecks, withheldWarning } from '../results/wrong-configs.js';
import type { Database, Tables } from '../tables.js';

/** The job was cancelled, removed or given to another worker. */
export class ClaimLost extends Error {}

/** One worker's right to write to one job. Every write throws `ClaimLost` once that right has gone. */
export class Claim {
  readonly id: string;
  /** Rises with each claim on the job. */
  readonly attempt: number;
  /** Of the request that posted the job. */
  readonly requestId: string | undefined;
  /** As the last worker left it, or as it was first stored. */
  readonly result: JobResult;
  private latest: JobResult;

  constructor(
    private readonly db: Database,
    private readonly job: {
      seq: number;
      id: string;
      name: string;
      attempt: number;
      result: string;
      barren_deaths: number;
      created_at: string;
      request_id: string | null;
      deviceId: string;
    },
  ) {
    this.id = job.id;
    this.attempt = job.attempt;
    this.requestId = job.request_id ?? undefined;
    this.result = JSON.parse(job.result);
    this.latest = this.result;
  }

  /** How many workers in a row have died on the job without storing a new trial. */
  get barrenDeaths(): number {
    return this.job.barren_deaths;
  }

  /** Undefined where the job has been claimed before. */
  get secondsQueued(): number | undefined {
    return this.job.attempt === 1 ? (Date.now() - Date.parse(this.job.created_at)) / 1000 : undefined;
  }

  storedTrials(): Promise<TrialRecord[]> {
    return readTrials(this.db, this.job.seq);
  }

  /** Stores trials together with the result that counts them. A key that is stored already is replaced. */
  record(trials: readonly TrialRecord[], result: JobResult): Promise<void> {
    const hasAdvanced = result.progress.done > this.latest.progress.done;
    this.latest = result;
    const change = { result: JSON.stringify(result), ...(hasAdvanced && { barren_deaths: 0 }) };
    return this.write(change, (db) => writeTrials(db, this.job, trials));
  }

  finish(
    result: JobResult,
    {
      outputs = [],
      winners = [],
      isTrusted = true,
    }: { outputs?: Output[]; winners?: Winner[]; isTrusted?: boolean } = {},
  ): Promise<void> {
    const status = result.error ? 'failed' : 'succeeded';
    return this.write({ status, result: JSON.stringify(result), finished_at: new Date().toISOString() }, async (db) => {
      const job_seq = this.job.seq;
      for (const { part, case: case_index, buffer, blobId: blob_id } of outputs) {
        await db.insertInto('job_outputs').values({ job_seq, part, case_index, buffer, blob_id }).execute();
      }
      await addWinners(db, this.job, winners);
      if (isTrusted) for (const winner of winners) await withdrawFaultyChecks(db, job_seq, winner);
      const withheld = await withheldWarning(db, winners);
      if (!withheld) return;
      const warned = JSON.stringify({ ...result, warnings: [...result.warnings, withheld] });
      await db.updateTable('jobs').set({ result: warned }).where('seq', '=', job_seq).execute();
    });
  }

  /** Ends the job with the result that was last recorded. */
  fail(error: Notice): Promise<void> {
    return this.finish({ ...this.latest, error });
  }

  /** Puts the job back in the queue, with its trials. Where it `isToBlame`, that counts as a death. */
  handBack(isToBlame = false): Promise<void> {
    return this.write({ status: 'queued', ...(isToBlame && { barren_deaths: sql<number>`barren_deaths + 1` }) });
  }

  private async write(
    change: UpdateObject<Tables, 'jobs'> & { status?: JobStatus },
    alongside?: (db: Database) => Promise<void>,
  ): Promise<void> {
    await this.db.transaction().execute(async (db) => {
      const { numUpdatedRows } = await db
        .updateTable('jobs')
        .set(change)
        .where('seq', '=', this.job.seq)
        .where('attempt', '=', this.job.attempt)
        .where('status', '=', 'running')
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) throw new ClaimLost();
      await alongside?.(db);
      if (change.status) await reportStatus(db, this.job.seq, change.status);
    });
  }
}
