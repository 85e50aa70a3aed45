import { sql } from 'kysely';
import type { Audit } from '../../spec/results/audit.js';
import type { Failure, Trial, TrialStatus } from '../../spec/results/trial.js';
import type { ReusableTrial } from '../../tuner/history.js';
import { at } from '../../util/collections.js';
import { isPostgres } from '../dialect.js';
import { type Page, type PageRequest, readCursor, toPage, withinPageBytes } from '../page.js';
import type { Database } from '../tables.js';
import { AFTER_ALL_TIMES, parseColumn } from './trial-rows.js';

export interface TrialFilter {
  jobId?: string;
  part?: string;
  case?: number;
  name?: string;
  status?: TrialStatus;
  engine?: string;
  deviceIds?: string[];
}

/** Spelt out as in the partial indexes, so that the choice of index does not depend on a bound value. */
const HAS_FAILED = sql<boolean>`trials.status <> 'ok'`;
const NO_JOB = 0;

function fitting(rows: { trial: string }[], limit: number): number {
  return withinPageBytes(
    rows.map(({ trial }) => ({ bytes: trial.length })),
    limit,
  );
}

export class TrialStore {
  constructor(private readonly db: Database) {}

  /** In the order in which they ended, or fastest first with the failed ones last. */
  async list(filter: TrialFilter, sort: 'order' | 'time', { limit, cursor }: PageRequest): Promise<Page<Trial>> {
    const byTime = sort === 'time';
    const after = readCursor(cursor, byTime ? 2 : 1);
    const query = this.matching(filter, await this.seqOf(filter)).limit(limit + 1);
    const inOrder = query.orderBy('trials.seq');
    // Without this bound, the last page of ok trials may be read on through all the failures.
    const timed = filter.status === 'ok' ? query.where('sort_ms', '<', AFTER_ALL_TIMES) : query;
    const fastestFirst = timed.orderBy('sort_ms').orderBy('trials.seq');
    let rows: Awaited<ReturnType<typeof query.execute>>;
    if (!after) rows = await (byTime ? fastestFirst : inOrder).execute();
    else if (!byTime) rows = await inOrder.where('trials.seq', '>', at(after, 0)).execute();
    else {
      // Given both keys in one comparison, SQLite seeks by the time alone, and all failures have the same.
      const [sortMs, seq] = [at(after, 0), at(after, 1)];
      rows = await inOrder.where('sort_ms', '=', sortMs).where('trials.seq', '>', seq).execute();
      if (rows.length <= limit) rows.push(...(await fastestFirst.where('sort_ms', '>', sortMs).execute()));
    }
    return toPage(
      rows,
      fitting(rows, limit),
      ({ sort_ms, seq }) => (byTime ? [sort_ms, seq] : [seq]),
      ({ trial }) => JSON.parse(trial),
    );
  }

  /** One job's in the order in which they ended; all jobs' newest first. */
  async failures(filter: TrialFilter, { limit, cursor }: PageRequest): Promise<Page<Failure>> {
    const [last] = readCursor(cursor, 1) ?? [];
    let query = this.matching(filter, await this.seqOf(filter))
      .where(HAS_FAILED)
      .orderBy('trials.seq', filter.jobId ? 'asc' : 'desc');
    if (last !== undefined) query = query.where('trials.seq', filter.jobId ? '>' : '<', last);
    const rows = await query.limit(limit + 1).execute();
    return toPage(
      rows,
      fitting(rows, limit),
      ({ seq }) => [seq],
      (row) => ({ jobId: row.id, name: row.job_name, device: row.device_id, ...JSON.parse(row.trial) }),
    );
  }

  /** The latest trial that another job stored under a reuse key. */
  async reusable(key: string, jobId: string): Promise<ReusableTrial | undefined> {
    const row = await this.matching({})
      .select(['weak_checks', 'audit'])
      .where('reuse_key', '=', key)
      .where('jobs.id', '!=', jobId)
      .orderBy('trials.seq', 'desc')
      .limit(1)
      .executeTakeFirst();
    return (
      row && {
        jobId: row.id,
        trial: JSON.parse(row.trial),
        weakChecks: parseColumn(row.weak_checks),
        audit: parseColumn(row.audit),
      }
    );
  }

  /** What any job's audit made of a search's fastest trials. A job that reuses a trial may be the first to audit it. */
  async auditsOf(filter: TrialFilter, limit: number): Promise<{ trial: Trial; audit: Audit }[]> {
    const fastest = this.matching({ ...filter, status: 'ok' }, await this.seqOf(filter))
      .select('reuse_key')
      .orderBy('sort_ms')
      .limit(limit);
    const rows = await this.db
      .selectFrom(fastest.as('fastest'))
      .innerJoin('trials', 'trials.reuse_key', 'fastest.reuse_key')
      .select(['fastest.trial', 'trials.audit'])
      .distinct()
      .where('trials.audit', 'is not', null)
      .execute();
    return rows.map((row) => ({ trial: JSON.parse(row.trial), audit: JSON.parse(row.audit as string) }));
  }

  /** PostgreSQL plans well only when it is told which job: one may have a thousand times the trials of the next. */
  private async seqOf({ jobId }: TrialFilter): Promise<number | undefined> {
    if (!jobId || !isPostgres(this.db)) return undefined;
    const job = await this.db.selectFrom('jobs').select('seq').where('id', '=', jobId).executeTakeFirst();
    return job?.seq ?? NO_JOB;
  }

  private matching({ jobId, part, case: caseIndex, name, status, engine, deviceIds }: TrialFilter, jobSeq?: number) {
    let query = this.db
      .selectFrom('trials')
      .innerJoin('jobs', 'jobs.seq', 'job_seq')
      .select(['trials.seq', 'sort_ms', 'trial', 'jobs.id', 'job_name', 'trials.device_id']);
    // Given a plain equality, PostgreSQL would look for a large job's first trial by walking through all earlier jobs'.
    if (jobSeq !== undefined)
      query = query.where(sql<boolean>`job_seq = any(array[${jobSeq}::bigint])`).orderBy('job_seq');
    else if (jobId) query = query.where('jobs.id', '=', jobId);
    if (part !== undefined) query = query.where('part', '=', part);
    if (caseIndex !== undefined) query = query.where('case_index', '=', caseIndex);
    if (name) query = query.where('job_name', '=', name);
    if (status) query = query.where('trials.status', '=', status);
    if (engine) query = query.where('engine', '=', engine);
    if (deviceIds) query = query.where('trials.device_id', 'in', deviceIds);
    return query;
  }
}
