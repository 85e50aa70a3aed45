import { join } from 'node:path';
import { sql } from 'kysely';
import { resolveSpec } from '../../dist/spec/job/job-spec.js';
import { openPostgres } from '../../dist/store/dialects/postgres.js';
import { openSqlite } from '../../dist/store/dialects/sqlite.js';
import { toPage } from '../../dist/store/page.js';
import { openStore } from '../../dist/store/store.js';

const RESULT = { progress: {}, engines: [], warnings: [] };
const RARE_TRIALS = 250;
const TRIAL = JSON.stringify({
  engine: 'tiled',
  config: { TM: 4, TN: 8, WG: 64 },
  status: 'ok',
  timeMs: 1.234567,
  samplesMs: Array(8).fill(1.234567),
  converged: true,
  compileMs: 21.5,
});

const pick = (condition, then, otherwise) => sql.raw(`case when ${condition} then ${then} else ${otherwise} end`);
const rare = (condition) => pick(condition, "'rare'", "'usual'");

/**
 * The hardest case: one job has nearly every trial, and each rare value is on the same number of trials, spread evenly,
 * however large the store. A later job has the last tenth.
 * One trial in ten fails. Rows are written in SQL, since a worker would take minutes.
 */
export async function storeTrials({ dataDir, databaseUrl }, count) {
  const store = await openStore(dataDir, 'worker', databaseUrl);
  for (const id of ['usual', 'rare']) await store.devices.hold({ id, name: id, software: false, limits: {} });
  const ids = {};
  for (const name of ['usual', 'rare', 'late']) {
    ids[name] = (await store.jobs.create(resolveSpec({ name, engines: [] }), RESULT)).id;
  }
  await store.close();

  const db = databaseUrl
    ? openPostgres(databaseUrl, { query_timeout: undefined })
    : openSqlite(join(dataDir, 'wgtune.db'), false);
  const every = sql.lit(count / RARE_TRIALS);
  if (!databaseUrl) await sql`pragma cache_size = -500000`.execute(db);
  await sql`
    with recursive numbers(n) as (select 0 union all select n + 1 from numbers where n + 1 < ${count}),
    kinds as (select n, n % ${every} as kind, n % 10 = 9 or n % ${every} < 6 as fails from numbers)
    insert into trials (job_seq, key, part, case_index, job_name, device_id, engine, status, sort_ms, trial)
    select ${pick('kind = 0', 2, `case when n < ${count * 0.9} then 1 else 3 end`)}, n, ${rare('kind in (1, 11)')}, ${pick('kind in (2, 12)', 1, 0)},
      ${rare('kind = 0')}, ${rare('kind = 3')}, ${rare('kind in (4, 14)')},
      ${pick('kind = 5', "'timeout'", "case when fails then 'wrong-result' else 'ok' end")},
      ${pick('fails', 1e300, '1 + cast(n as bigint) * 7919 % 100003 / 1e3')}, ${TRIAL}
    from kinds`.execute(db);
  // As each database would soon do by itself.
  await (databaseUrl ? sql`vacuum analyze` : sql`pragma wal_checkpoint(truncate)`).execute(db);

  return {
    ids,
    close: () => db.destroy(),
    /** The cursor that leaves `limit` rows, of those that `where` picks in the order of `keys`. */
    async lastCursor(where, keys, isDescending, limit) {
      const backwards = keys.map((key) => `${key} ${isDescending ? 'asc' : 'desc'}`);
      const query = `select ${keys} from trials where ${where} order by ${backwards} limit 1 offset ${limit}`;
      const [row] = (await sql.raw(query).execute(db)).rows;
      return toPage([row, row], 1, () => keys.map((key) => row[key]), String).nextCursor;
    },
  };
}
