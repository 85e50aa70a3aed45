import type { Kysely } from 'kysely';
import { isPostgres } from '../dialect.js';

/** An entry in PostgreSQL's usual index may have 2.7 kB, and labels and buffer names may be longer. */
export async function up(db: Kysely<unknown>): Promise<void> {
  if (!isPostgres(db)) return;
  const { schema } = db;
  for (const table of ['job_labels', 'job_outputs']) {
    await schema.alterTable(table).dropConstraint(`${table}_key`).execute();
    await schema.createIndex(`${table}_by_job`).on(table).column('job_seq').execute();
  }
  await schema.dropIndex('job_labels_by_label').execute();
  await schema.createIndex('job_labels_by_label').on('job_labels').using('hash').column('label').execute();
}
