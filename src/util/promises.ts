/** Like `Promise.all`, but waits for all before it rejects, so that nothing is still running when the caller goes on. */
export async function allFinished<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
