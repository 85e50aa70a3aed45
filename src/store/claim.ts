import { sql, type UpdateObject } from 'kysely';
import type { JobResult, JobStatus, Notice } from '../job/job.js';
import type { Trial } from '../job/trial.js';
import { takeTurns } from './dialect.js';
import { reportStatus, reportTrials } from './events.js';
import type { Database, Tables } from './tables.js';
import type { Winner } from './winners.js';

export const AFTER_ALL_TIMES = 1e300;
const TRIALS_PER_STATEMENT = 500;
/** What a config's later trial changes in its row. */
const OUTCOME = ['device_id', 'status', 'sort_ms', 'trial', 'reuse_key', 'weak_checks'] as const;

/** The job was cancelled, removed or given to another worker. */
export class ClaimLost extends Error {}

export interface TrialRow {
  /** Names the config within its job. */
  key: string;
  trial: Trial;
  reuseKey?: string;
  weakChecks?: Notice[];
  /** Where it was timed. Only on a row that was read from the store. */
  deviceId?: string;
}

/** In place of a case's position: the outputs of the config for all cases. */
export const ALL_CASES = -1;

export interface Output {
  part: string;
  case: number;
  buffer: string;
  blobId: string;
}

/** One worker's right to write to one job. Every write throws `ClaimLost` once that right has gone. */
export class Claim {
  readonly id: string;
  /** Rises with each claim on the job. */
  readonly attempt: number;
  /** Of the request that posted the job. */
  readonly requestId: string | undefined;
  /** As the last worker left it, or as it was first stored. */
  readonly result: JobResult;
  /** Called after each commit. */
  onWrite = (): void => {};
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

  /** In the order in which they ended. */
  async storedTrials(): Promise<TrialRow[]> {
    const rows = await this.db
      .selectFrom('trials')
      .select(['key', 'trial', 'reuse_key', 'weak_checks', 'device_id'])
      .where('job_seq', '=', this.job.seq)
      .orderBy('seq')
      .execute();
    return rows.map(({ key, trial, reuse_key, weak_checks, device_id }) => ({
      key,
      deviceId: device_id,
      trial: JSON.parse(trial),
      reuseKey: reuse_key ?? undefined,
      weakChecks: JSON.parse(weak_checks ?? 'null') ?? undefined,
    }));
  }

  /** Stores trials together with the result that counts them. A key that is stored already is replaced. */
  record(trials: readonly TrialRow[], result: JobResult): Promise<void> {
    const hasAdvanced = result.progress.done > this.latest.progress.done;
    this.latest = result;
    // Of two rows for one config the later stands, in the place of the first.
    const rows = [...new Map(trials.map((row) => [row.key, row])).values()];
    return this.write({ result: JSON.stringify(result), ...(hasAdvanced && { barren_deaths: 0 }) }, async (db) => {
      for (let start = 0; start < rows.length; start += TRIALS_PER_STATEMENT) {
        await this.insert(db, rows.slice(start, start + TRIALS_PER_STATEMENT));
      }
    });
  }

  finish(
    result: JobResult,
    { outputs = [], winners = [] }: { outputs?: Output[]; winners?: Winner[] } = {},
  ): Promise<void> {
    const status = result.error ? 'failed' : 'succeeded';
    return this.write({ status, result: JSON.stringify(result), finished_at: new Date().toISOString() }, async (db) => {
      const { seq: job_seq, name } = this.job;
      for (const { part, case: case_index, buffer, blobId: blob_id } of outputs) {
        await db.insertInto('job_outputs').values({ job_seq, part, case_index, buffer, blob_id }).execute();
      }
      // Look-ups read on from the last winner that they saw.
      if (winners.length > 0) await takeTurns(db, `winners of ${name}`);
      for (const winner of winners) {
        const columns = {
          part: winner.part ?? '',
          device_name: winner.deviceName,
          problem: JSON.stringify(winner.problem),
          search_key: winner.searchKey,
          is_outdone: Number(winner.isOutdone ?? false),
        };
        await db
          .insertInto('winners')
          .values({ job_seq, name, ...columns, winner: JSON.stringify(winner) })
          .execute();
      }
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

  private async insert(db: Database, rows: TrialRow[]): Promise<void> {
    const { seq: job_seq, name: job_name, deviceId } = this.job;
    const values = rows.map(({ key, trial, reuseKey, weakChecks }) => ({
      job_seq,
      key,
      part: trial.part ?? '',
      case_index: trial.case ?? 0,
      job_name,
      engine: trial.engine,
      device_id: trial.measuredOn ?? deviceId,
      status: trial.status,
      sort_ms: trial.timeMs ?? AFTER_ALL_TIMES,
      trial: JSON.stringify(trial),
      reuse_key: reuseKey ?? null,
      weak_checks: weakChecks ? JSON.stringify(weakChecks) : null,
    }));
    await db
      .insertInto('trials')
      .values(values)
      .onConflict((conflict) =>
        conflict
          .columns(['job_seq', 'key'])
          .doUpdateSet(({ ref }) => Object.fromEntries(OUTCOME.map((column) => [column, ref(`excluded.${column}`)]))),
      )
      .execute();
    await reportTrials(
      db,
      job_seq,
      rows.map(({ key }) => key),
    );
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
    this.onWrite();
  }
}
