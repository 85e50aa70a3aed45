import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { partsOf } from '../../plan/job/parts.js';
import { bufferTypesOf, configKeyOf } from '../../plan/shipping/identity.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import type { JobResult } from '../../spec/results/job.js';
import { digest } from '../../util/digest.js';
import { integerType } from '../dialect.js';

const JOBS_PER_READ = 32;
const TRIALS_PER_READ = 500;

interface StoredJob {
  seq: number;
  result: JobResult;
  taskOf(part: string): TaskSpec | undefined;
}

/** The configs, each with its problem, that a later job passed against stated outputs or a reference. */
type Passed = Set<string>;

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
  await schema
    .alterTable('winners')
    .addColumn('types', 'text', (column) => column.notNull().defaultTo('{}'))
    .execute();
  await schema
    .alterTable('winners')
    .addColumn('is_checked', 'integer', (column) => column.notNull().defaultTo(1))
    .execute();
  await schema
    .createTable('wrong_configs')
    .addColumn('job_seq', integerType(db), (column) => column.notNull().references('jobs.seq').onDelete('cascade'))
    .addColumn('trial_key', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('case_index', 'integer', required)
    .addColumn('config_key', 'text', required)
    .addColumn('launch', 'text')
    .addColumn('problem_key', 'text', required)
    .addColumn('problem', 'text', required)
    .addColumn('is_mismatch', 'integer', required)
    .addColumn('old_verification', 'text')
    .addPrimaryKeyConstraint('wrong_configs_key', ['job_seq', 'trial_key'])
    .execute();
  await schema
    .createIndex('wrong_configs_by_config')
    .on('wrong_configs')
    .columns(['config_key', 'problem_key'])
    .execute();

  const passed: Passed = new Set();
  for await (const job of latestFirst(db)) {
    if (job.result.progress.failed > 0) await addWrongConfigs(db, job, passed);
    await completeWinners(db, job, passed);
  }
}

async function* latestFirst(db: Kysely<unknown>): AsyncGenerator<StoredJob> {
  for (let before = Number.MAX_SAFE_INTEGER; ; ) {
    const { rows } = await sql<{ seq: number; spec: string; result: string }>`
      select seq, spec, result from jobs join job_specs on job_seq = seq where seq < ${before}
      order by seq desc limit ${sql.lit(JOBS_PER_READ)}`.execute(db);
    if (rows.length === 0) return;
    for (const { seq, spec: json, result } of rows) {
      const spec: Spec = JSON.parse(json);
      const parts = (spec.engines ?? spec.parts) ? partsOf(spec) : [];
      yield { seq, result: JSON.parse(result), taskOf: (part) => parts.find(({ name = '' }) => name === part)?.spec };
      before = seq;
    }
  }
}

async function completeWinners(db: Kysely<unknown>, job: StoredJob, passed: Passed): Promise<void> {
  const { rows } = await sql<{ seq: number; part: string; winner: string }>`
    select seq, part, winner from winners where job_seq = ${job.seq}`.execute(db);
  const { verification } = job.result;
  for (const row of rows) {
    const [task, winner] = [job.taskOf(row.part), JSON.parse(row.winner)];
    const key = task && configKeyOf(task, winner);
    if (!key) continue;
    const types = bufferTypesOf(task);
    if (verification === 'expected' || verification === 'reference') passed.add(key + digest(winner.problem));
    await sql`
      update winners set types = ${JSON.stringify(types)}, is_checked = ${Number(verification !== 'none')},
        winner = ${JSON.stringify({ ...winner, verification, types, identity: { key } })}
      where seq = ${row.seq}`.execute(db);
  }
}

async function addWrongConfigs(db: Kysely<unknown>, { seq, result, taskOf }: StoredJob, passed: Passed): Promise<void> {
  for (let last = 0; ; ) {
    const { rows } = await sql<{ seq: number; key: string; part: string; case_index: number; trial: string }>`
      select seq, key, part, case_index, trial from trials
      where job_seq = ${seq} and status = 'wrong-result' and seq > ${last}
      order by seq limit ${sql.lit(TRIALS_PER_READ)}`.execute(db);
    const values = rows.flatMap(({ key: trialKey, part, case_index: index, trial }) => {
      const task = taskOf(part);
      const key = task && configKeyOf(task, JSON.parse(trial));
      if (!key) return [];
      const problem = { ...task.problem, ...task.cases?.[index] };
      const ofPart = result.parts?.find(({ name }) => name === part) ?? result;
      // As in `withdrawFaultyChecks`.
      if (!(ofPart.cases?.[index] ?? ofPart).best && passed.has(key + digest(problem))) return [];
      return sql`(${sql.join([seq, trialKey, part, index, key, digest(problem), JSON.stringify(problem), 1, result.verification])})`;
    });
    if (values.length > 0) {
      await sql`
        insert into wrong_configs (job_seq, trial_key, part, case_index, config_key, problem_key, problem, is_mismatch, old_verification)
        values ${sql.join(values)}`.execute(db);
    }
    if (rows.length < TRIALS_PER_READ) return;
    last = rows.at(-1)?.seq ?? last;
  }
}
