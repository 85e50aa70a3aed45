import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';
import { isPostgres } from '../dialect.js';

const required = (column: ColumnDefinitionBuilder) => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema
    .alterTable('jobs')
    .addColumn('owner', 'text', (column) => column.notNull().defaultTo(''))
    .execute();
  await schema.alterTable('jobs').addColumn('ticket', 'integer').execute();
  await schema.alterTable('jobs').addColumn('request_id', 'text').execute();
  await schema.alterTable('webhook_outbox').addColumn('request_id', 'text').execute();
  await schema
    .createIndex('jobs_by_lane')
    .on('jobs')
    .columns(['status', 'device_request', 'device_name', 'owner', 'priority', 'seq'])
    .where(sql<boolean>`status = 'queued'`)
    .execute();
  await schema
    .createTable('turns')
    .addColumn('owner', 'text', (column) => column.primaryKey())
    .addColumn('turn', 'bigint', required)
    .execute();
  if (isPostgres(db)) await addBlobTables(db);
}

async function addBlobTables({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('blobs')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('bytes', 'bigint', required)
    .addColumn('is_whole', 'boolean', required)
    .addColumn('stored_at', 'double precision', required)
    .execute();
  await schema
    .createTable('blob_chunks')
    .addColumn('blob_id', 'text', (column) => column.notNull().references('blobs.id').onDelete('cascade'))
    .addColumn('position', 'bigint', required)
    .addColumn('data', 'bytea', required)
    .addPrimaryKeyConstraint('blob_chunks_key', ['blob_id', 'position'])
    .execute();
}
