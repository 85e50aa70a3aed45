import { sql } from 'kysely';
import type { JobResult, PartResult } from '../../spec/results/job.js';
import type { Trial } from '../../spec/results/trial.js';
import type { Winner } from '../../tuner/history.js';
import { digest } from '../../util/digest.js';
import type { Database } from '../tables.js';
import { choicesOf } from './wrong-configs.js';

const TRIALS_PER_BATCH = 200;
/** Of each case. Warm starts and look-ups across devices choose among them. */
export const KEPT_LEADERS = 32;
const OTHER_MODELS_WINNERS = 1000;
/** Spelt out as in the partial index, so that the choice of index does not depend on a bound value. */
const IS_NOT_THINNED = sql<boolean>`is_thinned = 0`;

interface OldJob {
  seq: number;
  name: string;
  device_name: string | null;
  result: string;
}

/**
 * Thins the trials of the jobs that ended longer ago than `keepMs`, and yields how many went with each batch.
 * What is kept does not depend on what has gone, so any number of processes may do this, and stop anywhere.
 */
export async function* clearOldTrials(db: Database, keepMs: number): AsyncGenerator<number> {
  const endedBefore = new Date(Math.max(0, Date.now() - keepMs)).toISOString();
  for (;;) {
    const job = await db
      .selectFrom('jobs')
      .select(['seq', 'name', 'device_name', 'result'])
      .where(IS_NOT_THINNED)
      .where('finished_at', '<', endedBefore)
      .orderBy('finished_at')
      .limit(1)
      .executeTakeFirst();
    if (!job) return;
    yield* thin(db, job);
    await db.updateTable('jobs').set({ is_thinned: 1 }).where('seq', '=', job.seq).execute();
    yield 0;
  }
}

async function* thin(db: Database, job: OldJob): AsyncGenerator<number> {
  const winning = await winningConfigs(db, job);
  const leadersByCase = new Map<string, Set<number>>();
  for (let last = 0; ; ) {
    const rows = await db
      .selectFrom('trials')
      .select(['seq', 'part', 'case_index', 'trial'])
      .where('job_seq', '=', job.seq)
      .where('seq', '>', last)
      .orderBy('seq')
      .limit(TRIALS_PER_BATCH)
      .execute();
    if (rows.length === 0) return;
    const spare: number[] = [];
    for (const { seq, part, case_index, trial } of rows) {
      const key = `${case_index} ${part}`;
      const leaders = leadersByCase.get(key) ?? (await leadersOf(db, job.seq, part, case_index));
      leadersByCase.set(key, leaders);
      if (!leaders.has(seq) && !winning.has(configKey(part, JSON.parse(trial)))) spare.push(seq);
      last = seq;
    }
    yield spare.length > 0 ? await remove(db, job.seq, spare) : 0;
  }
}

function configKey(part: string, { engine, config }: Pick<Trial, 'engine' | 'config'>): string {
  return digest([part, engine, config]);
}

/** These stay in every case, failed or not: look-ups ask how a winner did on another problem, or on another model. */
async function winningConfigs(db: Database, job: OldJob): Promise<Set<string>> {
  const result: JobResult = JSON.parse(job.result);
  const parts: PartResult[] = [{ ...result, name: '' }, ...(result.parts ?? [])];
  const named = parts.flatMap(({ name, best, engines, cases = [] }) =>
    [{ best }, ...engines, ...cases]
      .flatMap((ranked) => (ranked.best ? [ranked.best, ...(ranked.best.ties ?? [])] : []))
      .map((timed) => configKey(name, timed)),
  );
  const winners = db.selectFrom('winners').select(['part', 'winner']);
  const own = await winners.where('job_seq', '=', job.seq).execute();
  const ofOtherModels = await winners
    .where('name', '=', job.name)
    .where('device_name', '!=', job.device_name ?? '')
    .orderBy('seq', 'desc')
    .limit(own.length > 0 ? OTHER_MODELS_WINNERS : 0)
    .execute();
  const stored = [...own, ...ofOtherModels].flatMap(({ part, winner }) =>
    choicesOf(JSON.parse(winner) as Winner).map((choice) => configKey(part, choice)),
  );
  return new Set([...named, ...stored]);
}

/** With the first ok trial, which is the baseline that the others were checked against. */
async function leadersOf(db: Database, jobSeq: number, part: string, caseIndex: number): Promise<Set<number>> {
  const ok = db
    .selectFrom('trials')
    .select('seq')
    .where('job_seq', '=', jobSeq)
    .where('part', '=', part)
    .where('case_index', '=', caseIndex)
    .where('status', '=', 'ok');
  const fastest = await ok.orderBy('sort_ms').orderBy('seq').limit(KEPT_LEADERS).execute();
  const first = await ok.orderBy('seq').limit(1).execute();
  return new Set([...fastest, ...first].map(({ seq }) => seq));
}

/** The job is marked as its first trial goes. Its row lock also orders this with others that remove its trials. */
function remove(db: Database, jobSeq: number, seqs: number[]): Promise<number> {
  return db.transaction().execute(async (transaction) => {
    await transaction
      .updateTable('jobs')
      .set({ trials_cleared_at: sql`coalesce(trials_cleared_at, ${new Date().toISOString()})` })
      .where('seq', '=', jobSeq)
      .execute();
    const { numDeletedRows } = await transaction.deleteFrom('trials').where('seq', 'in', seqs).executeTakeFirst();
    return Number(numDeletedRows);
  });
}
