import { type Kysely, sql } from 'kysely';
import { withShortenedCases } from '../../spec/results/shortened-cases.js';

/** A smaller result has nothing to shorten. */
const LEAST_BYTES = 2 ** 20;

/** A job's result repeated its whole problem in each case. Its spec keeps all that this leaves out. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const large = await sql<{
    seq: number;
  }>`select seq from jobs where octet_length(result) > ${sql.lit(LEAST_BYTES)}`.execute(db);
  for (const { seq } of large.rows) {
    const { rows } = await sql<{ result: string }>`select result from jobs where seq = ${seq}`.execute(db);
    const result = JSON.parse(rows[0]?.result ?? '{}');
    const parts = withShortenedCases(result.parts ?? [result]);
    const shortened = { ...result, cases: result.cases && parts[0]?.cases, parts: result.parts && parts };
    await sql`update jobs set result = ${JSON.stringify(shortened)} where seq = ${seq}`.execute(db);
  }
}
