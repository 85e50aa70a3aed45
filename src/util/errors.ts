export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A file did not fit, which says nothing of a job, a device or the database. */
export function isLackOfRoom(error: unknown): boolean {
  return error instanceof Error && ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
}
