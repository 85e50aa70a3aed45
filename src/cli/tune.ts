import { createReadStream } from 'node:fs';
import {
  type FailureGroup,
  type JobSpec,
  type Page,
  type Trial,
  type WgtuneClient,
  WgtuneError,
} from '../client/index.js';
import { hasEnded, type Job } from '../spec/results/job.js';
import { messageOf } from '../util/errors.js';
import { quote } from '../util/suggest.js';
import { markAsCheck, openBaseline } from './baseline.js';
import { type Comparison, compare, formatComparison } from './compare.js';
import { clientFor, type Target, withService } from './connect.js';
import { EXIT } from './exit-codes.js';
import { catchInterruption } from './interruption.js';
import { type JobFile, loadJobFile, refusalOf, uploadData } from './job-file/load.js';
import { overrideMaxTrials, overrideProblem } from './job-file/overrides.js';
import { ProgressBar } from './progress-bar.js';
import { formatReport } from './report.js';
import { printable, printJson, say } from './terminal.js';
import { prepareOutput, writeShaders } from './tuned-shaders.js';

const REDRAW_SECONDS = 0.2;
/** How long a job is waited for while its service restarts. */
const OUTAGE_SECONDS = 60;
const SHOWN = { leaders: 10, failures: 8 };

export interface TuneOptions extends Target {
  json?: boolean;
  out?: string;
  include?: string[];
  set?: string[];
  maxTrials?: string;
  compare?: string;
  tolerance?: string;
}

export async function tune(path: string, options: TuneOptions): Promise<void> {
  const tolerance = toleranceOf(options);
  const file = await loadJobFile(path, options.include);
  overrideProblem(file.job, options.set ?? []);
  if (options.maxTrials !== undefined) overrideMaxTrials(file.job, options.maxTrials);
  if (options.compare !== undefined) markAsCheck(file.job);
  const inputs = [...file.inputs, ...(options.compare ? [options.compare] : [])];
  if (options.out !== undefined) await prepareOutput(options.out, inputs);

  const interruption = catchInterruption();
  let isPosted = false;
  const run = async (client: WgtuneClient): Promise<void> => {
    const baseline = options.compare === undefined ? undefined : await openBaseline(client, options.compare);
    const posted = await post(client, file, interruption);
    isPosted = true;
    const job = await follow(client, posted, interruption);
    if (!options.json) console.log(await describe(client, job));
    let comparison: Comparison | undefined;
    try {
      if (job.status !== 'succeeded') process.exitCode = EXIT.failed;
      else {
        if (options.out !== undefined) await writeShaders(client, job, options.out, inputs);
        comparison = baseline && compare(job, await baseline(job), tolerance);
      }
    } finally {
      // The run is not lost where its shader cannot be written, or it cannot be compared.
      if (options.json) printJson({ ...job, comparison });
    }
    if (comparison) (options.json ? console.error : console.log)(printable(formatComparison(comparison)));
    if (comparison?.slower) process.exitCode = EXIT.slower;
  };
  try {
    await withService(options, {}, run);
  } catch (error) {
    if (isPosted || !interruption.aborted) throw error;
    say('Cancelled before the job was posted.');
    process.exitCode = EXIT.failed;
  }
}

function toleranceOf({ compare: baseline, tolerance }: TuneOptions): number {
  if (tolerance === undefined) return 0;
  if (baseline === undefined) throw new Error('--tolerance goes with --compare.');
  if (/^\d+(?:\.\d+)?\s*%?$/.test(tolerance)) return Number.parseFloat(tolerance) / 100;
  throw new Error(`--tolerance: ${quote(tolerance)} is not a percentage, such as 5 or 2.5%.`);
}

async function upload(client: WgtuneClient, path: string, signal: AbortSignal): Promise<string> {
  const request = {
    headers: { 'content-type': 'application/octet-stream' },
    duplex: 'half',
    // Otherwise fetch keeps a copy of the whole stream, in case of a redirect.
    redirect: 'error',
    signal,
  } as const;
  try {
    const body = createReadStream(path) as unknown as Blob;
    return (await client.call((api) => api.POST('/v1/blobs', { ...request, body, bodySerializer: () => body }))).id;
  } catch (error) {
    throw new Error(`Cannot upload ${path}: ${messageOf(error)}`, { cause: (error as Error).cause });
  }
}

async function post(client: WgtuneClient, file: JobFile, signal: AbortSignal): Promise<Job> {
  const spec = await uploadData(file, (path) => upload(client, path, signal));
  signal.throwIfAborted();
  // Not aborted: the service might store the job all the same, and nobody would cancel it.
  const job = await client.submit(spec as JobSpec).catch((error) => {
    throw error instanceof WgtuneError && error.errors.length > 0 ? refusalOf(file, error.errors) : error;
  });
  if (!job?.id) throw new Error(`${client.baseUrl} answers with status 200, but not as wgtune does. Check the URL.`);
  return job;
}

/** Shows progress until the job ends, and cancels it on an interruption. */
async function follow({ baseUrl }: WgtuneClient, posted: Job, interruption: AbortSignal): Promise<Job> {
  if (hasEnded(posted.status)) return posted;
  const client = clientFor(baseUrl, { maxSeconds: OUTAGE_SECONDS });
  const bar = new ProgressBar(process.stderr);
  const watching = { onProgress: (job: Job) => bar.update(job), progressSeconds: REDRAW_SECONDS };
  try {
    return await client.follow(posted.id, { ...watching, signal: interruption });
  } catch (error) {
    if (!interruption.aborted) throw error;
    await client.cancel(posted.id);
    return await client.follow(posted.id);
  } finally {
    bar.clear();
  }
}

async function describe(client: WgtuneClient, job: Job): Promise<string> {
  const path = { id: job.id };
  const fastest = { status: 'ok', sort: 'time', limit: SHOWN.leaders } as const;
  const commonest = { group: 'cause', limit: SHOWN.failures } as const;
  const leaders = await client.call((api) => api.GET('/v1/jobs/{id}/trials', { params: { path, query: fastest } }));
  const failed = await client.call((api) => api.GET('/v1/jobs/{id}/failures', { params: { path, query: commonest } }));
  return formatReport(job, (leaders as Page<Trial>).items, failed.items as FailureGroup[]);
}
