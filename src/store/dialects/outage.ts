const DISK = /^(?:SQLITE_(?:FULL|IOERR|BUSY|CANTOPEN)|ENOSPC|EDQUOT)/;
const NETWORK =
  /^E(?:CONN(?:REFUSED|RESET|ABORTED)|PIPE|TIMEDOUT|(?:HOST|NET)(?:UNREACH|DOWN)|ADDRNOTAVAIL|NOTFOUND|AI_AGAIN)$/;
/** Connection, lack of resources, shutdown and I/O; a deadlock; a server that is read-only; an idle transaction. */
const POSTGRES_STATE = /^(?:(?:08|53|57|58)[0-9A-Z]{3}|40P01|25006|25P03)$/;
/** The driver gives these no code. */
const POSTGRES_DRIVER =
  /^(?:Connection terminated|Query read timeout|timeout (?:expired|exceeded)|Client (?:has encountered a connection error|was closed))/;

/** The store's own file is at fault. The message names it, and says what to do. */
export class UnusableStore extends Error {}

/** Whether the store cannot be written or read just now, through no fault of the request or the job. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof UnusableStore) return true;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // A server that has stopped takes its Unix socket with it.
  if (code === 'ENOENT') return syscall === 'connect';
  return [DISK, NETWORK, POSTGRES_STATE].some((codes) => codes.test(code)) || POSTGRES_DRIVER.test(error.message);
}

/** For work that will be tried again: gives nothing during an outage. */
export function unlessOutage<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => (isOutage(error) ? undefined : Promise.reject(error)));
}
