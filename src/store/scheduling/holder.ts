import { existsSync, readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';

const HAS_PROC = existsSync('/proc/self/ns/pid');
const BOOT_ID = HAS_PROC ? readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim() : '';
/** Where a process id has one meaning. Containers can share a host name, and still not see each other's processes. */
const PROCESS_SPACE = HAS_PROC ? `${BOOT_ID}/${readlinkSync('/proc/self/ns/pid')}` : '';
const HERE = `@${hostname()}/${PROCESS_SPACE}`;

/** Names the holder of a lease. */
export const THIS_PROCESS = process.pid + HERE;

/** False also where that cannot be seen from here. */
export function hasDied(holder: string): boolean {
  if (!holder.endsWith(HERE)) return false;
  try {
    return !process.kill(Number.parseInt(holder, 10), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EPERM';
  }
}

/** A machine's containers have its boot id, and a machine that has just restarted has its host name. */
export function isOnAnotherMachine(holder: string): boolean {
  return !holder.includes(`@${hostname()}/`) && !(BOOT_ID && holder.includes(BOOT_ID));
}
