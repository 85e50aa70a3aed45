import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const serial = (column: ColumnDefinitionBuilder) => column.primaryKey().autoIncrement();
const ofJob = (column: ColumnDefinitionBuilder) => column.notNull().references('jobs.seq').onDelete('cascade');

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('jobs')
    .addColumn('seq', 'integer', serial)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('name', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('priority', 'integer', required)
    .addColumn('device_request', 'text')
    .addColumn('device_id', 'text')
    .addColumn('device_name', 'text')
    .addColumn('attempt', 'integer', required)
    .addColumn('barren_deaths', 'integer', (column) => column.notNull().defaultTo(0))
    .addColumn('idempotency_key', 'text', (column) => column.unique())
    .addColumn('spec_hash', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('started_at', 'text')
    .addColumn('finished_at', 'text')
    .addColumn('problem', 'text', required)
    .addColumn('labels', 'text', required)
    .addColumn('result', 'text', required)
    .execute();
  await schema.createIndex('jobs_by_status').on('jobs').columns(['status', 'seq']).execute();
  await schema.createIndex('jobs_by_name').on('jobs').columns(['name', 'seq']).execute();

  await schema
    .createTable('job_specs')
    .addColumn('job_seq', 'integer', (column) => ofJob(column).primaryKey())
    .addColumn('spec', 'text', required)
    .execute();

  await schema
    .createTable('job_labels')
    .addColumn('job_seq', 'integer', ofJob)
    .addColumn('label', 'text', required)
    .addPrimaryKeyConstraint('job_labels_key', ['job_seq', 'label'])
    .execute();
  await schema.createIndex('job_labels_by_label').on('job_labels').columns(['label', 'job_seq']).execute();

  await schema
    .createTable('job_outputs')
    .addColumn('job_seq', 'integer', ofJob)
    .addColumn('part', 'text', required)
    .addColumn('case_index', 'integer', required)
    .addColumn('buffer', 'text', required)
    .addColumn('blob_id', 'text', required)
    .addPrimaryKeyConstraint('job_outputs_key', ['job_seq', 'part', 'case_index', 'buffer'])
    .execute();

  await schema
    .createTable('trials')
    .addColumn('seq', 'integer', serial)
    .addColumn('job_seq', 'integer', ofJob)
    .addColumn('key', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('case_index', 'integer', required)
    .addColumn('reuse_key', 'text')
    .addColumn('weak_checks', 'text')
    .addColumn('job_name', 'text', required)
    .addColumn('device_id', 'text', required)
    .addColumn('engine', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('sort_ms', 'double precision', required)
    .addColumn('trial', 'text', required)
    .addUniqueConstraint('trials_key', ['job_seq', 'key'])
    .execute();
  await schema.createIndex('trials_in_order').on('trials').columns(['job_seq', 'seq']).execute();
  await schema.createIndex('trials_by_time').on('trials').columns(['job_seq', 'sort_ms', 'seq']).execute();
  await schema
    .createIndex('trials_by_case')
    .on('trials')
    .columns(['job_seq', 'part', 'case_index', 'sort_ms', 'seq'])
    .execute();
  await schema.createIndex('trials_by_reuse_key').on('trials').columns(['reuse_key', 'seq']).execute();
  const failed = sql<boolean>`status <> 'ok'`;
  await schema.createIndex('failures_in_order').on('trials').column('seq').where(failed).execute();
  await schema.createIndex('failures_by_name').on('trials').columns(['job_name', 'seq']).where(failed).execute();

  await schema
    .createTable('winners')
    .addColumn('seq', 'integer', serial)
    .addColumn('job_seq', 'integer', ofJob)
    .addColumn('name', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('device_name', 'text', required)
    .addColumn('problem', 'text', required)
    .addColumn('search_key', 'text', required)
    .addColumn('is_outdone', 'integer', required)
    .addColumn('winner', 'text', required)
    .execute();
  await schema.createIndex('winners_by_name').on('winners').columns(['name', 'part', 'seq']).execute();
  await schema.createIndex('winners_by_search').on('winners').columns(['search_key', 'seq']).execute();
  await schema.createIndex('winners_by_job').on('winners').column('job_seq').execute();

  await schema
    .createTable('counters')
    .addColumn('name', 'text', required)
    .addColumn('label', 'text', required)
    .addColumn('value', 'double precision', required)
    .addPrimaryKeyConstraint('counters_key', ['name', 'label'])
    .execute();

  await schema
    .createTable('devices')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('info', 'text', required)
    .addColumn('holder', 'text')
    .addColumn('lease_until', 'double precision', required)
    .execute();
}
