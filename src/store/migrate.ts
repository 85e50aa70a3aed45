import { type Migration, Migrator } from 'kysely';
import * as initial from './migrations/001-initial.js';
import * as eventsAndWebhooks from './migrations/002-events-and-webhooks.js';
import type { Database } from './tables.js';

/** A released migration is never changed: add the next number. */
const MIGRATIONS: Record<string, Migration> = { '001-initial': initial, '002-events-and-webhooks': eventsAndWebhooks };

export async function migrate(db: Database): Promise<void> {
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } }).migrateToLatest();
  if (error) throw new Error('The store could not be opened. Was it written by a newer wgtune?', { cause: error });
}
