import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { integerType, serialKey } from '../dialect.js';

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const ofJob = (column: ColumnDefinitionBuilder) => column.notNull().references('jobs.seq').onDelete('cascade');

/** Each gets an index in each order, so that a page costs the same however rare its trials are. */
const TRIAL_FILTERS = [[], ['part'], ['case_index'], ['part', 'case_index'], ['engine'], ['status']];
const FAILURE_FILTERS = ['job_seq', 'job_name', 'device_id', 'engine', 'status'];

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const [integer, serial] = [integerType(db), serialKey(db)];
  await schema
    .createTable('jobs')
    .addColumn('seq', integer, serial)
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('name', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('priority', integer, required)
    .addColumn('device_request', 'text')
    .addColumn('device_id', 'text')
    .addColumn('device_name', 'text')
    .addColumn('attempt', integer, required)
    .addColumn('barren_deaths', integer, (column) => column.notNull().defaultTo(0))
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
    .addColumn('job_seq', integer, (column) => ofJob(column).primaryKey())
    .addColumn('spec', 'text', required)
    .execute();

  await schema
    .createTable('job_labels')
    .addColumn('job_seq', integer, ofJob)
    .addColumn('label', 'text', required)
    .addPrimaryKeyConstraint('job_labels_key', ['job_seq', 'label'])
    .execute();
  await schema.createIndex('job_labels_by_label').on('job_labels').columns(['label', 'job_seq']).execute();

  await schema
    .createTable('job_outputs')
    .addColumn('job_seq', integer, ofJob)
    .addColumn('part', 'text', required)
    .addColumn('case_index', integer, required)
    .addColumn('buffer', 'text', required)
    .addColumn('blob_id', 'text', required)
    .addPrimaryKeyConstraint('job_outputs_key', ['job_seq', 'part', 'case_index', 'buffer'])
    .execute();

  await schema
    .createTable('trials')
    .addColumn('seq', integer, serial)
    .addColumn('job_seq', integer, ofJob)
    .addColumn('key', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('case_index', integer, required)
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
  for (const filter of TRIAL_FILTERS) {
    for (const order of [['seq'], ['sort_ms', 'seq']]) {
      const columns = ['job_seq', ...filter, ...order];
      await schema
        .createIndex(`trials_by_${columns.join('_')}`)
        .on('trials')
        .columns(columns)
        .execute();
    }
  }
  await schema.createIndex('trials_by_reuse_key').on('trials').columns(['reuse_key', 'seq']).execute();
  const failed = sql<boolean>`status <> 'ok'`;
  await schema.createIndex('failures_in_order').on('trials').column('seq').where(failed).execute();
  for (const column of FAILURE_FILTERS) {
    await schema.createIndex(`failures_by_${column}`).on('trials').columns([column, 'seq']).where(failed).execute();
  }

  await schema
    .createTable('winners')
    .addColumn('seq', integer, serial)
    .addColumn('job_seq', integer, ofJob)
    .addColumn('name', 'text', required)
    .addColumn('part', 'text', required)
    .addColumn('device_name', 'text', required)
    .addColumn('problem', 'text', required)
    .addColumn('search_key', 'text', required)
    .addColumn('is_outdone', integer, required)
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
