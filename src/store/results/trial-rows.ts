import type { TrialRecord } from '../../tuner/history.js';
import { inStatements } from '../dialect.js';
import { reportTrials } from '../jobs/events.js';
import type { Database } from '../tables.js';
import { writeWrongConfigs } from './wrong-configs.js';

export const AFTER_ALL_TIMES = 1e300;
/** What a config's later trial changes in its row. */
const OUTCOME = ['device_id', 'status', 'sort_ms', 'trial', 'reuse_key', 'weak_checks', 'audit'] as const;

/** The job that trials belong to, and the device that has it. */
interface Writer {
  seq: number;
  name: string;
  deviceId: string;
}

export function parseColumn<T>(column: string | null): T | undefined {
  return JSON.parse(column ?? 'null') ?? undefined;
}

/** In the order in which they ended. */
export async function readTrials(db: Database, jobSeq: number): Promise<TrialRecord[]> {
  const rows = await db
    .selectFrom('trials')
    .select(['key', 'trial', 'reuse_key', 'weak_checks', 'audit', 'device_id'])
    .where('job_seq', '=', jobSeq)
    .orderBy('seq')
    .execute();
  return rows.map(({ key, trial, reuse_key, weak_checks, audit, device_id }) => ({
    key,
    deviceId: device_id,
    trial: JSON.parse(trial),
    reuseKey: reuse_key ?? undefined,
    weakChecks: parseColumn(weak_checks),
    audit: parseColumn(audit),
  }));
}

/** Call it in the transaction that changed the job's row, after that. */
export async function writeTrials(db: Database, job: Writer, trials: readonly TrialRecord[]): Promise<void> {
  // Of two rows for one config the later stands, in the place of the first.
  const latest = [...new Map(trials.filter(({ isAuditOnly }) => !isAuditOnly).map((row) => [row.key, row])).values()];
  for (const rows of inStatements(latest)) await upsert(db, job, rows);
  for (const { key, audit } of trials.filter(({ isAuditOnly }) => isAuditOnly)) {
    const change = { audit: JSON.stringify(audit) };
    await db.updateTable('trials').set(change).where('job_seq', '=', job.seq).where('key', '=', key).execute();
  }
}

async function upsert(db: Database, job: Writer, rows: TrialRecord[]): Promise<void> {
  const { seq: job_seq, name: job_name, deviceId } = job;
  const values = rows.map(({ key, trial, reuseKey, weakChecks, audit }) => ({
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
    audit: audit ? JSON.stringify(audit) : null,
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
  await writeWrongConfigs(db, job_seq, rows);
  await reportTrials(
    db,
    job_seq,
    rows.map(({ key }) => key),
  );
}
