import { createReadStream } from 'node:fs';
import {
  type FailureGroup,
  type JobSpec,
  type Page,
  type Trial,
  type WgtuneClient,
  WgtuneError,
} from '../../client/index.js';
import { InvalidJob } from '../../spec/invalid.js';
import { hasEnded, type Job } from '../../spec/results/job.js';
import { clientFor, devicesOf } from '../connect.js';
import { type Backend, type FinishedJob, REDRAW_SECONDS } from './backend.js';
import { cancellingStranded } from './stranded.js';

/** How long a job is waited for while its service restarts. */
const OUTAGE_SECONDS = 60;

export function serviceBackend(url: string, apiKey?: string): Backend {
  const client = clientFor(url, undefined, apiKey);
  return cancellingStranded({
    upload: (path, signal) => upload(client, path, signal),
    async run(spec, onProgress, signal) {
      const posted = await post(client, spec);
      const patient = clientFor(url, { maxSeconds: OUTAGE_SECONDS }, apiKey);
      return finished(client, hasEnded(posted.status) ? posted : await follow(patient, posted.id, onProgress, signal));
    },
    devices: () => devicesOf(client),
    storedJob: (id) => client.job(id),
    succeededJobs: (name) => client.jobs({ status: 'succeeded', name }),
    close: async () => {},
  });
}

async function upload(client: WgtuneClient, path: string, signal: AbortSignal): Promise<string> {
  const request = {
    headers: { 'content-type': 'application/octet-stream' },
    duplex: 'half',
    // Otherwise fetch keeps a copy of the whole stream, in case of a redirect.
    redirect: 'error',
    signal,
  } as const;
  const body = createReadStream(path) as unknown as Blob;
  return (await client.call((api) => api.POST('/v1/blobs', { ...request, body, bodySerializer: () => body }))).id;
}

/** Never aborted: the service might store the job all the same, and nobody would cancel it. */
async function post(client: WgtuneClient, spec: unknown): Promise<Job> {
  const job = await client.submit(spec as JobSpec).catch((error) => {
    throw error instanceof WgtuneError && error.errors.length > 0 ? new InvalidJob(error.errors) : error;
  });
  if (!job?.id) throw new Error(`${client.baseUrl} answers with status 200, but not as wgtune does. Check the URL.`);
  return job;
}

async function follow(
  client: WgtuneClient,
  id: string,
  onProgress: (job: Job) => void,
  signal: AbortSignal,
): Promise<Job> {
  try {
    return await client.follow(id, { onProgress, progressSeconds: REDRAW_SECONDS, signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    await client.cancel(id);
    return client.follow(id);
  }
}

function finished(client: WgtuneClient, job: Job): FinishedJob {
  const path = { id: job.id };
  return {
    job,
    async fastest(limit) {
      const query = { status: 'ok', sort: 'time', limit } as const;
      const page = await client.call((api) => api.GET('/v1/jobs/{id}/trials', { params: { path, query } }));
      return (page as Page<Trial>).items;
    },
    async failures(limit) {
      const query = { group: 'cause', limit } as const;
      const page = await client.call((api) => api.GET('/v1/jobs/{id}/failures', { params: { path, query } }));
      return page.items as FailureGroup[];
    },
    kernel: (query) => client.kernel(job.id, query),
  };
}
