import type { Client } from 'openapi-fetch';
import type {
  Config,
  Device,
  Invitation,
  Job,
  JobSpec,
  Kernel,
  Page,
  Paths,
  Recommendation,
  Trial,
  WinnerTable,
} from './api-types.js';
import { type Abortable, type ClientOptions, Connection, type Reply } from './connection.js';
import { type EventOptions, type JobEvent, jobEvents } from './events.js';
import { cancel, type FollowOptions, follow, type SubmitOptions, submit, type TuneOptions, tune } from './tune.js';

type ReadPath = { [Path in keyof Paths]: Paths[Path] extends { get: unknown } ? Path : never }[keyof Paths];
export type Query<Path extends ReadPath> = Paths[Path]['get']['parameters'] extends { query?: infer Fields }
  ? NonNullable<Fields>
  : never;
export type BestQuery = Omit<Query<'/v1/best'>, 'problem' | 'types'> & {
  problem?: Config;
  types?: Record<string, string>;
};
export type TrialQuery = Omit<Query<'/v1/jobs/{id}/trials'>, 'format'>;

export type InvitationRequest = Partial<Pick<Invitation, 'name' | 'autoStart'>> & { expiresInSeconds?: number };

const LARGEST_PAGE = 1000;

export class WgtuneClient {
  /** Every route, typed, as openapi-fetch gives it: one attempt, and `{data, error, response}`. See `call`. */
  readonly api: Client<Paths>;
  readonly baseUrl: string;
  private readonly connection: Connection;

  constructor(options: ClientOptions = {}) {
    this.connection = new Connection(options);
    this.api = this.connection.api;
    this.baseUrl = this.connection.baseUrl;
  }

  /** Posts a job and gives it as it ended, whatever its `status`. An abort cancels it, and rejects with the reason. */
  tune(spec: JobSpec, options: TuneOptions = {}): Promise<Job> {
    return tune(this.connection, spec, options);
  }

  /** Posts a job, and gives it once it is stored. */
  submit(spec: JobSpec, options: SubmitOptions = {}): Promise<Job> {
    return submit(this.connection, spec, options);
  }

  /** Gives a job as it ended. An abort leaves it running. */
  follow(id: string, options: FollowOptions = {}): Promise<Job> {
    return follow(this.connection, id, options);
  }

  cancel(id: string, options: Abortable = {}): Promise<Job> {
    return cancel(this.connection, id, options);
  }

  events(id: string, options: EventOptions = {}): AsyncGenerator<JobEvent> {
    return jobEvents(this.connection, id, options);
  }

  job(id: string, { signal }: Abortable = {}): Promise<Job> {
    return this.call((api) => api.GET('/v1/jobs/{id}', { params: { path: { id } }, signal }), { signal });
  }

  spec(id: string, { signal }: Abortable = {}): Promise<JobSpec> {
    return this.call((api) => api.GET('/v1/jobs/{id}/spec', { params: { path: { id } }, signal }), { signal });
  }

  kernel(id: string, query: Query<'/v1/jobs/{id}/kernel'> = {}, { signal }: Abortable = {}): Promise<Kernel> {
    return this.call((api) => api.GET('/v1/jobs/{id}/kernel', { params: { path: { id }, query }, signal }), { signal });
  }

  output(
    id: string,
    buffer: string,
    query: Query<'/v1/jobs/{id}/outputs/{buffer}'> = {},
    { signal }: Abortable = {},
  ): Promise<ArrayBuffer> {
    const request = { params: { path: { id, buffer }, query }, parseAs: 'arrayBuffer', signal } as const;
    return this.call((api) => api.GET('/v1/jobs/{id}/outputs/{buffer}', request), { signal });
  }

  /** Rejects with status 404 where no stored config can serve the problem. */
  best({ problem, types, ...rest }: BestQuery, { signal }: Abortable = {}): Promise<Recommendation> {
    const query = { ...rest, problem: problem && JSON.stringify(problem), types: types && JSON.stringify(types) };
    return this.call((api) => api.GET('/v1/best', { params: { query }, signal }), { signal });
  }

  /** The table for `wgtune/picker`. */
  winners(query: Query<'/v1/winners'>, { signal }: Abortable = {}): Promise<WinnerTable> {
    return this.call((api) => api.GET('/v1/winners', { params: { query }, signal }), { signal });
  }

  /** The bytes of a file of trials, as they come. */
  exportTrials(
    id: string,
    query: TrialQuery & { format: 'csv' | 't4' },
    { signal }: Abortable = {},
  ): Promise<ReadableStream<Uint8Array>> {
    const request = { params: { path: { id }, query }, parseAs: 'stream', signal } as const;
    return this.call((api) => api.GET('/v1/jobs/{id}/trials', request), { signal });
  }

  /** Stores data, whose `id` a job can name as `{"blob": id}`. */
  upload(
    data: Blob | ArrayBuffer | ArrayBufferView,
    { signal }: Abortable = {},
  ): Promise<{ id: string; bytes: number }> {
    const body = data instanceof Blob ? data : new Blob([data as ArrayBuffer]);
    const request = {
      body,
      bodySerializer: () => body,
      headers: { 'content-type': 'application/octet-stream' },
      signal,
    };
    return this.call((api) => api.POST('/v1/blobs', request), { signal });
  }

  /** Newest first. Here as in the other lists, `limit` is the size of a page, and all pages are read. */
  jobs(query: Query<'/v1/jobs'> = {}, { signal }: Abortable = {}): AsyncGenerator<Job> {
    return this.paged((api, page) => api.GET('/v1/jobs', { params: { query: { ...query, ...page } }, signal }), {
      signal,
    });
  }

  trials(id: string, query: TrialQuery = {}, { signal }: Abortable = {}): AsyncGenerator<Trial> {
    return this.paged(
      (api, page) => {
        const params = { path: { id }, query: { limit: LARGEST_PAGE, ...query, ...page } };
        return api.GET('/v1/jobs/{id}/trials', { params, signal }) as Promise<Reply<Page<Trial>>>;
      },
      { signal },
    );
  }

  devices({ signal }: Abortable = {}): AsyncGenerator<Device> {
    return this.paged((api, query) => api.GET('/v1/devices', { params: { query }, signal }), { signal });
  }

  /** Whoever opens the `url` becomes a device. Only this reply has it. */
  invite(body: InvitationRequest = {}, { signal }: Abortable = {}): Promise<Invitation & { url: string }> {
    return this.call((api) => api.POST('/v1/invitations', { body, signal }), { signal });
  }

  /** Those that have not ended, oldest first. */
  invitations({ signal }: Abortable = {}): AsyncGenerator<Invitation> {
    return this.paged((api, query) => api.GET('/v1/invitations', { params: { query }, signal }), { signal });
  }

  /** Ends an invitation, and disconnects its guest. */
  async withdraw(id: string, { signal }: Abortable = {}): Promise<void> {
    await this.call((api) => api.DELETE('/v1/invitations/{id}', { params: { path: { id } }, signal }), { signal });
  }

  /** The data of any route, with the errors and the retries of the other methods. */
  call<T>(request: (api: Client<Paths>) => Promise<Reply<T>>, { signal }: Abortable = {}): Promise<NonNullable<T>> {
    return this.connection.call(() => request(this.api), signal);
  }

  /** The items of any list, over all its pages. `page` goes into the query. */
  async *paged<T>(
    request: (api: Client<Paths>, page: { cursor?: string }) => Promise<Reply<Page<T>>>,
    options: Abortable = {},
  ): AsyncGenerator<T> {
    let page: { cursor?: string } = {};
    for (;;) {
      const { items, nextCursor } = await this.call((api) => request(api, page), options);
      yield* items;
      if (!nextCursor) return;
      page = { cursor: nextCursor };
    }
  }
}

export function createClient(options: ClientOptions = {}): WgtuneClient {
  return new WgtuneClient(options);
}
