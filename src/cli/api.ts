import type { Problem } from '../http/problem.js';

/** Calls the service, and throws its problem's detail where it refuses. */
export async function callApi<T>(baseUrl: string, path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(baseUrl.replace(/\/+$/, '') + path, init).catch((error: Error) => {
    throw new Error(`No service answers at ${baseUrl}`, { cause: error.cause });
  });
  const body = await response.json();
  if (!response.ok) throw new Error((body as Problem).detail);
  return body as T;
}
