import { type ColumnDefinitionBuilder, type Kysely, PostgresAdapter, type RawBuilder, sql } from 'kysely';

const ROWS_PER_STATEMENT = 500;

/** The few places where SQLite and PostgreSQL need different SQL. */
export function isPostgres<T>(db: Kysely<T>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** SQLite's `integer` has 64 bits, and only a column of that very type can number its rows. */
export function integerType<T>(db: Kysely<T>): 'integer' | 'bigint' {
  return isPostgres(db) ? 'bigint' : 'integer';
}

export function serialKey<T>(db: Kysely<T>): (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder {
  return (column) =>
    isPostgres(db) ? column.primaryKey().generatedByDefaultAsIdentity() : column.primaryKey().autoIncrement();
}

/** By the database's clock, which all hosts share. */
export function nowMs<T>(db: Kysely<T>): RawBuilder<number> {
  return isPostgres(db)
    ? sql`(extract(epoch from clock_timestamp()) * 1000)::double precision`
    : sql`(unixepoch('subsec') * 1000)`;
}

/** Makes transactions that name the same thing commit in the order of their row numbers, as SQLite's always do. */
export async function takeTurns<T>(transaction: Kysely<T>, name: string): Promise<void> {
  if (isPostgres(transaction)) await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
}

/** A statement may have 32,766 parameters in SQLite, and 65,535 in PostgreSQL. */
export function* inStatements<Row>(rows: readonly Row[], most = ROWS_PER_STATEMENT): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += most) yield rows.slice(start, start + most);
}
