import type { Job, JobSpec } from './api-types.js';
import { sleep } from './backoff.js';
import type { Abortable, Connection } from './connection.js';
import { hasEnded } from './events.js';
import { jobJson } from './job-json.js';

export interface SubmitOptions extends Abortable {
  /** Default: a random one. Under a key of your own, a later call gives the same job. */
  idempotencyKey?: string;
}

export interface FollowOptions extends Abortable {
  /** Gets the job at once, then every `progressSeconds`, and last as it ended. */
  onProgress?: (job: Job) => void;
  /** Default 1. */
  progressSeconds?: number;
}

export type TuneOptions = SubmitOptions & FollowOptions;

/** Proxies commonly drop a connection that has been silent for 30 s. */
const LONGEST_WAIT_SECONDS = 25;
const PAUSE_BETWEEN_WAITS_MS = 50;
/** After an abort, how long the service gets to answer the post under way, and then the cancel. */
const GRACE_MS = 5000;

/** `crypto.randomUUID` is missing from pages that came over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** `signal` ends the attempts, and `requestSignal` the one under way. */
export function submit(
  connection: Connection,
  spec: JobSpec,
  { idempotencyKey = randomKey(), signal }: SubmitOptions,
  requestSignal = signal,
): Promise<Job> {
  // Done here, so that a job which is no JSON is not taken for a broken connection.
  const text = jobJson(spec);
  const params = { header: { 'idempotency-key': idempotencyKey } };
  const request = { params, body: spec, bodySerializer: () => text, signal: requestSignal };
  return connection.call(() => connection.api.POST('/v1/jobs', request), signal);
}

export async function follow(connection: Connection, id: string, options: FollowOptions): Promise<Job> {
  const { onProgress, progressSeconds = 1, signal } = options;
  const interval = Math.min(onProgress ? progressSeconds : LONGEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS);
  for (let wait = 0; ; wait = interval) {
    const request = { params: { path: { id }, query: { wait } }, signal };
    const job = await connection.call(() => connection.api.GET('/v1/jobs/{id}', request), signal);
    onProgress?.(job);
    if (hasEnded(job.status)) return job;
    // A service that is closing answers waits at once.
    if (wait === interval) await sleep(PAUSE_BETWEEN_WAITS_MS, signal);
  }
}

export function cancel(connection: Connection, id: string, { signal }: Abortable): Promise<Job> {
  const request = { params: { path: { id } }, signal };
  return connection.call(() => connection.api.POST('/v1/jobs/{id}/cancel', request), signal);
}

export async function tune(connection: Connection, spec: JobSpec, options: TuneOptions): Promise<Job> {
  const { signal } = options;
  // A post that is broken off may be stored all the same, and only its reply names the job to cancel.
  const post = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const breakOffLater = (): void => {
    timer = setTimeout(() => post.abort(), GRACE_MS);
  };
  signal?.addEventListener('abort', breakOffLater);
  const { id } = await submit(connection, spec, options, post.signal).finally(() => {
    signal?.removeEventListener('abort', breakOffLater);
    clearTimeout(timer);
  });
  try {
    return await follow(connection, id, options);
  } catch (error) {
    // The caller is to see its abort, even where the service cannot be told.
    if (signal?.aborted) await cancel(connection, id, { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
    throw error;
  }
}
