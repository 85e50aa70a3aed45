import type { WgtuneClient } from '../../client/index.js';
import { InvalidJob } from '../../spec/invalid.js';
import type { Job } from '../../spec/results/job.js';
import { at, sum } from '../../util/collections.js';
import { allFinished } from '../../util/promises.js';
import { EXIT } from '../exit-codes.js';
import { type JobFile, refusalOf, uploadData } from '../job-file/load.js';
import { printJson } from '../terminal.js';
import type { Backend } from '../tune/backend.js';
import { ProgressBar } from '../tune/progress-bar.js';
import { applyOverrides, type TuneOptions } from '../tune/run-job.js';
import { compareDevices } from './compare-devices.js';
import { formatAcross } from './report.js';

interface Context {
  backend: Backend;
  client: WgtuneClient;
  options: TuneOptions;
  signal: AbortSignal;
}

/** Runs one job on each device at once, reports on them together, and sets the exit code. */
export async function runSideBySide(file: JobFile, devices: (string | undefined)[], context: Context): Promise<Job[]> {
  const { backend, client, options, signal } = context;
  applyOverrides(file, options);
  const spec = await uploadData(file, (path) => backend.upload(path, signal));
  signal.throwIfAborted();
  const bar = new ProgressBar(process.stderr);
  const latest = new Map<number, Job>();
  const failing = new AbortController();
  const runOn = async (device: string | undefined, index: number): Promise<Job> => {
    const onProgress = (job: Job): void => bar.update(together([...latest.set(index, job).values()], devices.length));
    try {
      return (await backend.run({ ...spec, device }, onProgress, AbortSignal.any([signal, failing.signal]))).job;
    } catch (error) {
      failing.abort();
      throw error instanceof InvalidJob ? refusalOf(file, error.errors) : error;
    }
  };
  const jobs = await allFinished(devices.map(runOn)).finally(() => bar.clear());
  const measure = async (pinned: object): Promise<Job> => (await backend.run(pinned, () => {}, signal)).job;
  const comparisons = await compareDevices(jobs, { client, measure, signal });
  if (options.json) printJson({ jobs, comparisons });
  else console.log(formatAcross(jobs, comparisons));
  if (jobs.some(({ status }) => status !== 'succeeded')) process.exitCode = EXIT.failed;
  return jobs;
}

/** The progress of `count` jobs, from those that have reported. It shows a wait only once no job runs. */
function together(jobs: Job[], count: number): Job {
  const withStatus = (wanted: Job['status']): Job | undefined => jobs.find(({ status }) => status === wanted);
  const shown = withStatus('running') ?? withStatus('queued') ?? at(jobs, 0);
  const all = jobs.map(({ progress }) => progress);
  const progress = {
    ...shown.progress,
    done: sum(all.map(({ done }) => done)),
    planned: Math.round((sum(all.map(({ planned }) => planned)) * count) / jobs.length),
    etaSeconds: Math.max(...all.map(({ etaSeconds = 0 }) => etaSeconds)),
  };
  return { ...shown, progress, best: undefined };
}
