import type { Kysely } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('adapters')
    .addColumn('holder', 'text', (column) => column.notNull())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('kind', 'text', (column) => column.notNull())
    .addColumn('expected_until', 'double precision', (column) => column.notNull())
    .addPrimaryKeyConstraint('adapters_key', ['holder', 'name'])
    .execute();
}
