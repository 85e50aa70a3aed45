import { sql } from 'kysely';
import type { Device, DeviceInfo } from '../../spec/results/device.js';
import { nowMs } from '../dialect.js';
import type { Database } from '../tables.js';
import { hasDied, isOnAnotherMachine, THIS_PROCESS } from './holder.js';

const LEASE_SECONDS = { initial: 15, most: 3600 };

/** How long a silent worker keeps its device and its job. Read once, on loading, as the limits are. */
export const LEASE_MS = 1000 * readLeaseSeconds(process.env.WGTUNE_LEASE_SECONDS);

function readLeaseSeconds(text: string | undefined): number {
  const seconds = Number(text || LEASE_SECONDS.initial);
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= LEASE_SECONDS.most) return seconds;
  const advice = `Set it to a whole number from 1 to ${LEASE_SECONDS.most}, or unset it.`;
  throw new Error(`WGTUNE_LEASE_SECONDS is ${JSON.stringify(text)}. ${advice}`);
}

/** Devices, each leased to one worker at a time, so that two never time on it at once. */
export class DeviceStore {
  constructor(private readonly db: Database) {}

  async list(): Promise<Device[]> {
    const rows = await this.leases.select('info').orderBy('id').execute();
    return rows.map((row) => {
      const { paused, ...info } = JSON.parse(row.info);
      const online = isLeased(row);
      return { runtime: 'dawn', ...info, online, ...(online && paused && { paused }) };
    });
  }

  async online(): Promise<Device[]> {
    return (await this.list()).filter(({ online }) => online);
  }

  /** Online, and with no job of their own. Every long job asks this often, so the busy ones are not even read. */
  async idle(): Promise<DeviceInfo[]> {
    const busy = this.db
      .selectFrom('jobs')
      .select('device_id')
      .where('status', '=', 'running')
      .where('device_id', 'is not', null);
    const rows = await this.leases.select('info').where('id', 'not in', busy).execute();
    return rows.filter(isLeased).map(({ info }) => JSON.parse(info));
  }

  async isOnline(id: string): Promise<boolean> {
    const row = await this.leases.where('id', '=', id).executeTakeFirst();
    return row !== undefined && isLeased(row);
  }

  /** Whether it is online, and not paused. */
  async isWorking(id: string): Promise<boolean> {
    const row = await this.leases.select('info').where('id', '=', id).executeTakeFirst();
    return row !== undefined && isLeased(row) && !JSON.parse(row.info).paused;
  }

  /** The prefix must hold none of SQL's wildcards. */
  async idsStartingWith(prefix: string): Promise<string[]> {
    const rows = await this.db.selectFrom('devices').select('id').where('id', 'like', `${prefix}%`).execute();
    return rows.map(({ id }) => id);
  }

  async isHeldOnAnotherMachine(id: string): Promise<boolean> {
    const row = await this.leases.where('id', '=', id).executeTakeFirst();
    return !!row?.holder && isLeased(row) && isOnAnotherMachine(row.holder);
  }

  /** The one that was held last comes first. */
  async idsNamed(name: string): Promise<string[]> {
    const rows = await this.db
      .selectFrom('devices')
      .select(['id', 'info'])
      .orderBy('lease_until', 'desc')
      .orderBy('id')
      .execute();
    return rows.filter(({ info }) => JSON.parse(info).name === name).map(({ id }) => id);
  }

  /** Takes or renews the lease for this process. False where another worker holds it. */
  async hold(info: DeviceInfo): Promise<boolean> {
    const { db } = this;
    const row = await this.leases.select('lease_until').where('id', '=', info.id).executeTakeFirst();
    if (row && row.holder !== THIS_PROCESS && isLeased(row)) return false;
    const lease = {
      info: JSON.stringify(info),
      holder: THIS_PROCESS,
      lease_until: sql<number>`${nowMs(db)} + ${sql.lit(LEASE_MS)}`,
    };
    const taken = await db
      .insertInto('devices')
      .values({ id: info.id, ...lease })
      .onConflict((conflict) =>
        conflict
          .column('id')
          .doUpdateSet(lease)
          // Of two that found it free, the second finds it changed.
          .where((is) => is('devices.holder', '=', THIS_PROCESS).or('devices.lease_until', '=', row?.lease_until ?? 0)),
      )
      .returning('id')
      .executeTakeFirst();
    return taken !== undefined;
  }

  async release(id: string): Promise<void> {
    await this.db
      .updateTable('devices')
      .set({ holder: null })
      .where('id', '=', id)
      .where('holder', '=', THIS_PROCESS)
      .execute();
  }

  private get leases() {
    return this.db.selectFrom('devices').select(['holder', sql<number>`lease_until - ${nowMs(this.db)}`.as('leftMs')]);
  }
}

/** A lease ends early where its holder is seen to have died, so a restart does not wait it out. */
function isLeased({ holder, leftMs }: { holder: string | null; leftMs: number }): boolean {
  return holder !== null && leftMs > 0 && !hasDied(holder);
}
