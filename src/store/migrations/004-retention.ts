import { type Kysely, sql } from 'kysely';
import { integerType } from '../dialect.js';

const SPECS_PER_READ = 32;
const NAMED_BLOB = /"blob":"([0-9a-f]{64})"/g;

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema.alterTable('jobs').addColumn('trials_cleared_at', 'text').execute();
  await schema
    .alterTable('jobs')
    .addColumn('is_thinned', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
  await schema
    .createIndex('jobs_to_thin')
    .on('jobs')
    .column('finished_at')
    .where(sql<boolean>`is_thinned = 0`)
    .execute();

  await schema
    .createTable('job_blobs')
    .addColumn('job_seq', integerType(db), (column) => column.notNull().references('jobs.seq').onDelete('cascade'))
    .addColumn('blob_id', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('job_blobs_key', ['job_seq', 'blob_id'])
    .execute();
  await addBlobsOfStoredJobs(db);
  for (const table of ['job_blobs', 'job_outputs']) {
    await schema.createIndex(`${table}_by_blob`).on(table).column('blob_id').execute();
  }

  for (const order of [['seq'], ['sort_ms', 'seq']]) {
    const columns = ['job_seq', 'engine', 'status', ...order];
    await schema
      .createIndex(`trials_by_${columns.join('_')}`)
      .on('trials')
      .columns(columns)
      .execute();
  }
  await schema
    .createIndex('failures_by_engine_status')
    .on('trials')
    .columns(['engine', 'status', 'seq'])
    .where(sql<boolean>`status <> 'ok'`)
    .execute();
}

async function addBlobsOfStoredJobs(db: Kysely<unknown>): Promise<void> {
  for (let last = 0; ; ) {
    const { rows } = await sql<{ job_seq: number; spec: string }>`
      select job_seq, spec from job_specs where job_seq > ${last} and spec like '%"blob":"%'
      order by job_seq limit ${sql.lit(SPECS_PER_READ)}`.execute(db);
    if (rows.length === 0) return;
    for (const { job_seq, spec } of rows) {
      for (const id of new Set([...spec.matchAll(NAMED_BLOB)].map(([, named]) => named))) {
        await sql`insert into job_blobs (job_seq, blob_id) values (${job_seq}, ${id})`.execute(db);
      }
      last = job_seq;
    }
  }
}
