import type { Problem } from '../http/problem.js';
import { InvalidJob } from '../job/invalid.js';

/** Calls the service, and throws its problem's detail where it refuses. */
export async function callApi<T>(baseUrl: string, path: string, init?: RequestInit): Promise<T> {
  const key = process.env.WGTUNE_API_KEY;
  const headers = new Headers(init?.headers);
  if (key) headers.set('authorization', `Bearer ${key}`);
  const response = await fetch(baseUrl.replace(/\/+$/, '') + path, { ...init, headers }).catch((error: Error) => {
    throw new Error(`No service answers at ${baseUrl}`, { cause: error.cause });
  });
  const isJson = response.headers.get('content-type')?.includes('json');
  const body = isJson ? await response.json().catch(() => undefined) : undefined;
  if (response.ok && body) return body as T;
  const { errors } = (body ?? {}) as Partial<Problem>;
  if (errors?.length) throw new InvalidJob(errors);
  const foreign = `${baseUrl} answers with status ${response.status}, but not as wgtune does. Check the URL.`;
  throw new Error((body as Partial<Problem> | undefined)?.detail ?? foreign);
}
