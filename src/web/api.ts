// The calls that the dashboard makes, under the key that the user gave.
import {
  type Config,
  createClient,
  type Device,
  type FailureGroup,
  type Invitation,
  hasEnded as isEnding,
  type Job,
  type JobEvent,
  type JobSpec,
  type Kernel,
  type NewInvitation,
  type Page,
  type Query,
  type Trial,
  type WgtuneClient,
  WgtuneError,
} from '../client/index.js';
import { access, noteRefusal } from './state/access.js';

export type { Config, Device, FailureGroup, Invitation, Job, JobSpec, Kernel, NewInvitation, Trial };
export type Value = Config[string];
export type Best = NonNullable<Job['best']>;
export type Fault = WgtuneError['errors'][number];
export type KernelQuery = Query<'/v1/jobs/{id}/kernel'>;

const TRIALS_PER_PAGE = 1000;
const WRITE_RETRY_SECONDS = 10;
/** A connection that was cut without a word never answers. A write gets longer, since a job may be large. */
const REPLY_MS = { read: 20_000, write: 60_000 };

async function send(request: Request): Promise<Response> {
  const isRead = request.method === 'GET';
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), isRead ? REPLY_MS.read : REPLY_MS.write);
  const signal = AbortSignal.any([request.signal, late.signal]);
  const response = await fetch(request, { signal }).finally(() => clearTimeout(timer));
  // Such as a proxy's page of its own, which says nothing of what was asked.
  const isForeign = !/json|event-stream/.test(response.headers.get('content-type') ?? '');
  if (isRead && isForeign && ![204, 401].includes(response.status)) throw new Error('The reply is not from wgtune.');
  return response;
}

/** Reads are tried once: `persist` repeats them, and tells the user. */
function connect(retrySeconds = 0): WgtuneClient {
  const { key } = access.value;
  return createClient({
    baseUrl: new URL('.', location.href).href,
    apiKey: key,
    retry: { maxSeconds: retrySeconds },
    fetch: async (request) => {
      const response = await send(request);
      if (response.status === 401) noteRefusal(key);
      return response;
    },
  });
}

/** Keeps JSON of another shape from the pages, which could not draw it. */
async function having<T>(field: keyof T, pending: Promise<T>): Promise<T> {
  const reply = await pending;
  if (reply?.[field]) return reply;
  throw new WgtuneError({ status: 200, detail: 'The reply is not from wgtune.' });
}

async function allOf<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const hasEnded = ({ status }: Job): boolean => isEnding(status);

export const statusOf = (error: unknown): number | undefined =>
  error instanceof WgtuneError ? error.status : undefined;

/** Whether no reply of the service's own came, so that a write may or may not have been carried out. */
export function isUnanswered(error: unknown): boolean {
  const status = statusOf(error);
  return status !== undefined && (status < 400 || status >= 500);
}

/** Whether the service was away or busy, rather than refusing. */
export const isPassing = (error: unknown): boolean => isUnanswered(error) || statusOf(error) === 429;

export const faultsOf = (error: unknown): Fault[] => (error instanceof WgtuneError ? error.errors : []);

export const api = {
  job: (id: string): Promise<Job> => having('progress', connect().job(id)),

  spec: (id: string): Promise<JobSpec> => having('name', connect().spec(id)),

  kernel: (id: string, query: KernelQuery): Promise<Kernel> => having('dispatches', connect().kernel(id, query)),

  jobs(query: Query<'/v1/jobs'>): Promise<Page<Job>> {
    const page = connect().call((routes) => routes.GET('/v1/jobs', { params: { query } }));
    return having('items', page);
  },

  devices: (): Promise<Device[]> => allOf(connect().devices()),

  invitations: (): Promise<Invitation[]> =>
    allOf(connect().paged((routes, query) => routes.GET('/v1/invitations', { params: { query } }))),

  /** Behind a proxy, the service need not know the address at which it is reached. This page does. */
  invite(name: string | undefined): Promise<NewInvitation> {
    const { protocol, host, pathname } = new URL('.', location.href);
    const headers = {
      'x-forwarded-proto': protocol.slice(0, -1),
      'x-forwarded-host': host,
      'x-forwarded-prefix': pathname,
    };
    return having(
      'url',
      connect().call((routes) => routes.POST('/v1/invitations', { body: { name }, headers })),
    );
  },

  async withdraw(id: string): Promise<void> {
    await connect(WRITE_RETRY_SECONDS).call((routes) =>
      routes.DELETE('/v1/invitations/{id}', { params: { path: { id } } }),
    );
  },

  trials(id: string, query: Query<'/v1/jobs/{id}/trials'>): Promise<Page<Trial>> {
    const params = { path: { id }, query: { limit: TRIALS_PER_PAGE, ...query } };
    const page = connect().call((routes) => routes.GET('/v1/jobs/{id}/trials', { params }));
    return having('items', page as Promise<Page<Trial>>);
  },

  events: (id: string, after: number, signal: AbortSignal): AsyncGenerator<JobEvent> =>
    connect().events(id, { after, signal }),

  failureGroups(id: string, filter: { part?: string; case?: number }): Promise<Page<FailureGroup>> {
    const params = { path: { id }, query: { ...filter, group: 'cause' as const } };
    const page = connect().call((routes) => routes.GET('/v1/jobs/{id}/failures', { params }));
    return having('items', page as Promise<Page<FailureGroup>>);
  },

  /** Sends the text as it is, since parsing it would lose that 2.0 is a float. */
  submit(json: string, idempotencyKey: string): Promise<Job> {
    const request = { params: { header: { 'idempotency-key': idempotencyKey } }, body: {}, bodySerializer: () => json };
    const job = connect(WRITE_RETRY_SECONDS).call((routes) => routes.POST('/v1/jobs', request));
    return having('id', job);
  },

  cancel: (id: string): Promise<Job> => connect(WRITE_RETRY_SECONDS).cancel(id),
};
