const OUTAGE_CODE = /^(?:SQLITE_(?:FULL|IOERR|BUSY|CANTOPEN)|ENOSPC|EDQUOT)/;

/** Whether the store cannot be written or read just now, through no fault of the request or the job. */
export function isOutage(error: unknown): boolean {
  return error instanceof Error && OUTAGE_CODE.test(String((error as NodeJS.ErrnoException).code));
}
