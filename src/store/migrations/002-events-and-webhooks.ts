import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { integerType } from '../dialect.js';

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema
    .createTable('job_events')
    .addColumn('job_seq', integerType(db), (column) => column.notNull().references('jobs.seq').onDelete('cascade'))
    .addColumn('id', 'integer', required)
    .addColumn('type', 'text', required)
    .addColumn('trial_seq', 'bigint', (column) => column.references('trials.seq').onDelete('cascade'))
    .addColumn('status', 'text')
    .addColumn('changed_at', 'text')
    .addPrimaryKeyConstraint('job_events_key', ['job_seq', 'id'])
    .execute();
  await schema.createIndex('job_events_by_trial').on('job_events').column('trial_seq').execute();
  await addEventsOfStoredJobs(db);

  await schema.alterTable('jobs').addColumn('callback_url', 'text').execute();
  await schema
    .createTable('webhook_outbox')
    .addColumn('job_id', 'text', (column) => column.primaryKey())
    .addColumn('url', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('attempt', 'integer', required)
    .addColumn('due_at', 'double precision', required)
    .execute();
  await schema.createIndex('webhook_outbox_by_due').on('webhook_outbox').column('due_at').execute();
}

/** Queued, running, each trial, and the present status where that is another. */
async function addEventsOfStoredJobs(db: Kysely<unknown>): Promise<void> {
  const addStatus = sql`insert into job_events (job_seq, id, type, status, changed_at)`;
  const statements = [
    sql`${addStatus} select seq, 1, 'status', 'queued', created_at from jobs`,
    sql`${addStatus} select seq, 2, 'status', 'running', started_at from jobs where started_at is not null`,
    sql`insert into job_events (job_seq, id, type, trial_seq)
      select job_seq, 2 + row_number() over (partition by job_seq order by seq), 'trial', seq from trials`,
    sql`${addStatus}
      select seq, 1 + (select max(id) from job_events where job_seq = jobs.seq), 'status', status,
        coalesce(finished_at, started_at)
      from jobs where status <> 'running' and coalesce(finished_at, started_at) is not null`,
  ];
  for (const statement of statements) await statement.execute(db);
}
