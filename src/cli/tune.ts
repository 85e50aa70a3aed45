import { createReadStream } from 'node:fs';
import { InvalidJob } from '../job/invalid.js';
import { hasEnded, type Job } from '../job/job.js';
import type { FailureGroup } from '../job/lookups.js';
import type { Trial } from '../job/trial.js';
import type { Page } from '../store/page.js';
import { messageOf } from '../util/errors.js';
import { quote } from '../util/suggest.js';
import { callApi } from './api.js';
import { markAsCheck, openBaseline } from './baseline.js';
import { type Comparison, compare, formatComparison } from './compare.js';
import { type Target, withService } from './connect.js';
import { EXIT } from './exit-codes.js';
import { catchInterruption } from './interruption.js';
import { type JobFile, loadJobFile, uploadData } from './job-file/load.js';
import { overrideProblem } from './job-file/overrides.js';
import { ProgressBar } from './progress-bar.js';
import { formatReport } from './report.js';
import { printable, printJson, say } from './terminal.js';
import { prepareOutput, writeShaders } from './tuned-shaders.js';

const REDRAW_SECONDS = 0.2;
const SHOWN = { leaders: 10, failures: 8 };

export interface TuneOptions extends Target {
  json?: boolean;
  out?: string;
  include?: string[];
  set?: string[];
  compare?: string;
  tolerance?: string;
}

export async function tune(path: string, options: TuneOptions): Promise<void> {
  const tolerance = toleranceOf(options);
  const file = await loadJobFile(path, options.include);
  overrideProblem(file.job, options.set ?? []);
  if (options.compare !== undefined) markAsCheck(file.job);
  const inputs = [...file.inputs, ...(options.compare ? [options.compare] : [])];
  if (options.out !== undefined) await prepareOutput(options.out, inputs);

  const interruption = catchInterruption();
  let isPosted = false;
  const run = async (url: string): Promise<void> => {
    const baseline = options.compare === undefined ? undefined : await openBaseline(url, options.compare);
    const posted = await post(url, file, interruption);
    isPosted = true;
    const job = await follow(url, posted, interruption);
    if (!options.json) console.log(await describe(url, job));
    let comparison: Comparison | undefined;
    try {
      if (job.status !== 'succeeded') process.exitCode = EXIT.failed;
      else {
        if (options.out !== undefined) await writeShaders(url, job, options.out, inputs);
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

async function post(url: string, file: JobFile, signal: AbortSignal): Promise<Job> {
  const upload = async (path: string): Promise<string> => {
    const headers = { 'content-type': 'application/octet-stream' };
    const request = { method: 'POST', headers, body: createReadStream(path), duplex: 'half', signal } as const;
    // Without this, fetch keeps a copy of the whole stream for a redirect.
    const blob = await callApi<{ id: string }>(url, '/v1/blobs', { ...request, redirect: 'error' }).catch((error) => {
      throw new Error(`Cannot upload ${path}: ${messageOf(error)}`, { cause: error.cause });
    });
    return blob.id;
  };
  const body = JSON.stringify(await uploadData(file, upload));
  signal.throwIfAborted();
  try {
    // Not aborted: the service might store the job all the same, and nobody would cancel it.
    return await callApi(url, '/v1/jobs', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  } catch (error) {
    throw error instanceof InvalidJob ? file.document.refuse(error.errors) : error;
  }
}

/** Shows progress until the job ends, and cancels it on an interruption. */
async function follow(url: string, posted: Job, interruption: AbortSignal): Promise<Job> {
  const bar = new ProgressBar(process.stderr);
  const path = `/v1/jobs/${posted.id}`;
  try {
    let job = posted;
    while (!hasEnded(job.status)) {
      if (interruption.aborted) await callApi(url, `${path}/cancel`, { method: 'POST' });
      job = await callApi<Job>(url, `${path}?wait=${REDRAW_SECONDS}`);
      bar.update(job);
    }
    return job;
  } finally {
    bar.clear();
  }
}

async function describe(url: string, job: Job): Promise<string> {
  const path = `/v1/jobs/${job.id}`;
  const leaders = await callApi<Page<Trial>>(url, `${path}/trials?status=ok&sort=time&limit=${SHOWN.leaders}`);
  const failed = await callApi<Page<FailureGroup>>(url, `${path}/failures?group=cause&limit=${SHOWN.failures}`);
  return formatReport(job, leaders.items, failed.items);
}
