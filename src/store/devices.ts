import { hostname } from 'node:os';
import type { Device, DeviceInfo } from '../job/device.js';
import type { Database } from './tables.js';

const LEASE_MS = 15_000;
export const LEASE_RENEWAL_MS = LEASE_MS / 5;

const THIS_PROCESS = `${process.pid}@${hostname()}`;

/** Devices, each leased to one worker at a time, so that two never time on it at once. */
export class DeviceStore {
  constructor(private readonly db: Database) {}

  async list(): Promise<Device[]> {
    const rows = await this.db.selectFrom('devices').selectAll().orderBy('id').execute();
    return rows.map((row) => ({ ...JSON.parse(row.info), online: isLeased(row) }));
  }

  /** Takes or renews the lease for this process. False where another worker holds it. */
  hold(info: DeviceInfo): Promise<boolean> {
    return this.db.transaction().execute(async (db) => {
      const row = await db.selectFrom('devices').selectAll().where('id', '=', info.id).executeTakeFirst();
      if (row && row.holder !== THIS_PROCESS && isLeased(row)) return false;
      const lease = { info: JSON.stringify(info), holder: THIS_PROCESS, lease_until: Date.now() + LEASE_MS };
      await db
        .insertInto('devices')
        .values({ id: info.id, ...lease })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(lease))
        .execute();
      return true;
    });
  }

  async release(id: string): Promise<void> {
    await this.db
      .updateTable('devices')
      .set({ holder: null })
      .where('id', '=', id)
      .where('holder', '=', THIS_PROCESS)
      .execute();
  }
}

/** A lease ends early where its holder was on this host and has died, so a restart does not wait it out. */
function isLeased({ holder, lease_until }: { holder: string | null; lease_until: number }): boolean {
  if (!holder || lease_until < Date.now()) return false;
  return !holder.endsWith(`@${hostname()}`) || isRunning(Number.parseInt(holder, 10));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
