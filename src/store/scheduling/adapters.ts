import { sql } from 'kysely';
import type { RankedAdapter } from '../../spec/results/device-choice.js';
import { nowMs } from '../dialect.js';
import type { Database } from '../tables.js';
import { LEASE_MS } from './devices.js';
import { hasDied, THIS_PROCESS } from './holder.js';

export interface ListedAdapter extends RankedAdapter {
  /** Its worker runs, or is about to, so jobs wait for it rather than go to a lesser device. */
  isExpected: boolean;
}

/** The adapters that running hosts have listed, whether or not a worker has opened them yet. */
export class AdapterStore {
  constructor(private readonly db: Database) {}

  async list(): Promise<ListedAdapter[]> {
    const rows = await this.db
      .selectFrom('adapters')
      .select(['holder', 'name', 'kind', sql<number>`expected_until - ${nowMs(this.db)}`.as('leftMs')])
      .execute();
    return rows.map(({ holder, name, kind, leftMs }) => ({ name, kind, isExpected: leftMs > 0 && !hasDied(holder) }));
  }

  /** Holds for as long as a lease does, so a host must say it again and again. */
  async announce(adapters: ListedAdapter[]): Promise<void> {
    const { db } = this;
    const rows = adapters.map(({ name, kind, isExpected }) => ({
      holder: THIS_PROCESS,
      name,
      kind,
      expected_until: sql<number>`${nowMs(db)} + ${sql.lit(isExpected ? LEASE_MS : 0)}`,
    }));
    await db
      .insertInto('adapters')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .columns(['holder', 'name'])
          .doUpdateSet((row) => ({ expected_until: row.ref('excluded.expected_until') })),
      )
      .execute();
  }

  /** Removes those of this process, and those that killed hosts have left. */
  async withdraw(): Promise<void> {
    const longAgo = sql<number>`${nowMs(this.db)} - ${sql.lit(LEASE_MS)}`;
    await this.db
      .deleteFrom('adapters')
      .where((is) => is('holder', '=', THIS_PROCESS).or('expected_until', '<', longAgo))
      .execute();
  }
}
