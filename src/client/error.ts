import type { Problem } from './api-types.js';

/** The `status` of an error for which no reply came. */
export const NO_REPLY = 0;

/** A refusal by the service, or a failure to reach it. */
export class WgtuneError extends Error {
  override readonly name = 'WgtuneError';
  /** The HTTP status, or 0 where no reply came. */
  readonly status: number;
  readonly detail: string;
  /** The faults of an invalid job, each with a JSON Pointer into it. */
  readonly errors: NonNullable<Problem['errors']>;
  readonly retryAfterMs: number | undefined;

  constructor(
    { status, detail, errors = [] }: Pick<Problem, 'status' | 'detail' | 'errors'>,
    { retryAfterMs, ...options }: { retryAfterMs?: number; cause?: unknown } = {},
  ) {
    super(detail, options);
    this.status = status;
    this.detail = detail;
    this.errors = errors;
    this.retryAfterMs = retryAfterMs;
  }
}

/** `body` is the reply's, parsed where it is JSON. A proxy or another server sends no problem. */
export function refusalOf({ status, url, headers }: Response, body: unknown): WgtuneError {
  const { detail, errors } = (body ?? {}) as Partial<Problem>;
  const foreign = `${url || 'The server'} answers with status ${status}, but not as wgtune does. Check the URL.`;
  return new WgtuneError(typeof detail === 'string' ? { status, detail, errors } : { status, detail: foreign }, {
    retryAfterMs: readRetryAfter(headers.get('retry-after')),
  });
}

/** It holds seconds or a date. */
function readRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
