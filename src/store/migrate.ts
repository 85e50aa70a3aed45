import { type Migration, Migrator, sql } from 'kysely';
import { isOutage } from './dialects/outage.js';
import * as initial from './migrations/001-initial.js';
import * as eventsAndWebhooks from './migrations/002-events-and-webhooks.js';
import * as fleet from './migrations/003-fleet.js';
import * as retention from './migrations/004-retention.js';
import * as longKeys from './migrations/005-long-keys.js';
import * as adapters from './migrations/006-adapters.js';
import * as wrongConfigs from './migrations/007-wrong-configs.js';
import * as audits from './migrations/008-audits.js';
import * as invitations from './migrations/009-invitations.js';
import * as shortenedCases from './migrations/010-shortened-cases.js';
import type { Database } from './tables.js';

/** A released migration is never changed: add the next number. */
const MIGRATIONS: Record<string, Migration> = {
  '001-initial': initial,
  '002-events-and-webhooks': eventsAndWebhooks,
  '003-fleet': fleet,
  '004-retention': retention,
  '005-long-keys': longKeys,
  '006-adapters': adapters,
  '007-wrong-configs': wrongConfigs,
  '008-audits': audits,
  '009-invitations': invitations,
  '010-shortened-cases': shortenedCases,
};

export function migratorOf(db: Database): Migrator {
  return new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
}

/** Whether the store has had just the migrations of this release. */
export async function isUpToDate(db: Database): Promise<boolean> {
  const { rows } = await sql<{ name: string }>`select name from kysely_migration order by name`.execute(db);
  return rows.map(({ name }) => name).join() === Object.keys(MIGRATIONS).join();
}

export async function migrate(db: Database): Promise<void> {
  const { error } = await migratorOf(db).migrateToLatest();
  if (!error) return;
  if (isOutage(error)) throw error;
  const hint = String(error).includes('corrupted migrations') ? ' It was written by a newer wgtune.' : '';
  throw new Error(`The store could not be opened.${hint}`, { cause: error });
}
