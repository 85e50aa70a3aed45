// The calls that the dashboard makes, under the key that the user gave.
import {
  type Config,
  createClient,
  type Device,
  type FailureGroup,
  hasEnded as isEnding,
  type Job,
  type JobEvent,
  type Page,
  type Query,
  type Trial,
  type WgtuneClient,
  WgtuneError,
} from '../client/index.js';
import { access, noteRefusal } from './state/access.js';

export type { Config, FailureGroup, Job, Trial };
export type Value = Config[string];
export type Best = NonNullable<Job['best']>;
export type Fault = WgtuneError['errors'][number];

const TRIALS_PER_PAGE = 1000;
const WRITE_RETRY_SECONDS = 10;

/** Reads are tried once: `persist` repeats them, and tells the user. */
function connect(retrySeconds = 0): WgtuneClient {
  const { key } = access.value;
  return createClient({
    baseUrl: new URL('.', location.href).href,
    apiKey: key,
    retry: { maxSeconds: retrySeconds },
    fetch: async (request) => {
      const response = await fetch(request);
      if (response.status === 401) noteRefusal(key);
      return response;
    },
  });
}

export const hasEnded = ({ status }: Job): boolean => isEnding(status);

/** Whether the service was away or busy, rather than refusing. */
export function isPassing(error: unknown): boolean {
  return error instanceof WgtuneError && (error.status === 0 || error.status === 429 || error.status >= 500);
}

export const faultsOf = (error: unknown): Fault[] => (error instanceof WgtuneError ? error.errors : []);

export const api = {
  job: (id: string): Promise<Job> => connect().job(id),

  jobs: (query: Query<'/v1/jobs'>): Promise<Page<Job>> =>
    connect().call((routes) => routes.GET('/v1/jobs', { params: { query } })),

  async devices(): Promise<Device[]> {
    const devices: Device[] = [];
    for await (const device of connect().devices()) devices.push(device);
    return devices;
  },

  trials(id: string, cursor?: string): Promise<Page<Trial>> {
    const params = { path: { id }, query: { cursor, limit: TRIALS_PER_PAGE } };
    return connect().call((routes) => routes.GET('/v1/jobs/{id}/trials', { params })) as Promise<Page<Trial>>;
  },

  events: (id: string, after: number, signal: AbortSignal): AsyncGenerator<JobEvent> =>
    connect().events(id, { after, signal }),

  failureGroups(id: string, filter: { part?: string; case?: number }): Promise<Page<FailureGroup>> {
    const params = { path: { id }, query: { ...filter, group: 'cause' as const } };
    return connect().call((routes) => routes.GET('/v1/jobs/{id}/failures', { params })) as Promise<Page<FailureGroup>>;
  },

  submit: (json: string): Promise<Job> => connect(WRITE_RETRY_SECONDS).submit(JSON.parse(json)),

  cancel: (id: string): Promise<Job> => connect(WRITE_RETRY_SECONDS).cancel(id),
};
