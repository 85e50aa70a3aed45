import { createHash } from 'node:crypto';
import { Mutex } from 'async-mutex';
import type { Job, JobSpec, Kernel, Trial } from '../client/api-types.js';
import { jobJson } from '../client/job-json.js';
import { DawnRunners } from '../hosts/node/dawn-runners.js';
import { unlessAborted } from '../util/promises.js';

export { InvalidJob } from '../spec/invalid.js';
export type { Job, JobSpec, Kernel, Trial };

export interface TuneOptions {
  /** Gets the job as it starts, as its trials end, and last as it ended. */
  onProgress?(job: Job): void;
  /** An abort stops the job, and `tune` rejects with the reason. */
  signal?: AbortSignal;
  /** The data that the job names by `blobId`. */
  blobs?: readonly Uint8Array[];
  /** Gets remarks for a person, such as that a software adapter is being installed. */
  log?(message: string): void;
}

/** Which winner is meant, in a job with parts or cases. The fields are those of `GET /v1/jobs/{id}/kernel`. */
export interface WinnerQuery {
  part?: string;
  case?: number;
  config?: 'own' | 'common';
}

export interface TunedJob extends Job {
  /** In the order in which they ended. */
  trials: Trial[];
  /** The winner's WGSL and launch, ready to ship. */
  kernel(query?: WinnerQuery): Kernel;
  /** One of the winner's outputs, in a job with `keepOutputs`. */
  output(buffer: string, query?: WinnerQuery): Uint8Array;
}

/** Two jobs that ran at once would spoil each other's times. */
const gpu = new Mutex();

/** What a job's `blob` or `npy` field must say to get these bytes. */
export function blobId(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Tunes a job on this machine, and gives it as it ended, whatever its `status`. Rejects with `InvalidJob` for a bad one. */
export async function tune(spec: JobSpec, options: TuneOptions = {}): Promise<TunedJob> {
  const signal = options.signal ?? new AbortController().signal;
  // The caller may change its object for the next call while this one waits.
  const copy: JobSpec = JSON.parse(jobJson(spec));
  const turn = gpu.acquire();
  try {
    await unlessAborted(turn, signal);
    return await tuneAlone(copy, { ...options, signal });
  } finally {
    void turn.then((release) => release());
  }
}

async function tuneAlone(spec: JobSpec, options: TuneOptions & { signal: AbortSignal }): Promise<TunedJob> {
  const { signal, onProgress, log = () => {} } = options;
  const runners = new DawnRunners();
  const adapter = unlessAborted(
    runners.openBest(Promise.resolve(typeof spec?.device === 'string' ? spec.device : undefined), log),
    signal,
  );
  adapter.catch(() => {});
  try {
    // These load while the runners start.
    const [{ runTemporaryJob }, { TemporaryBlobs }] = await Promise.all([
      import('./temporary-job.js'),
      import('./temporary-blobs.js'),
    ]);
    const blobs = await TemporaryBlobs.create();
    try {
      for (const bytes of options.blobs ?? []) await blobs.put([bytes]);
      const onChange = (job: Job): void => onProgress?.(job);
      const endRunners = (): void => void runners.close();
      const { job, trials, ...readers } = await runTemporaryJob(spec, { blobs, adapter, onChange, endRunners, signal });
      if (job.status === 'cancelled') signal.throwIfAborted();
      // The methods are not enumerable, so the job can be printed, compared and cloned as plain data.
      const methods = { kernel: { value: readers.kernel }, output: { value: readers.output } };
      return Object.defineProperties({ ...job, trials }, methods) as TunedJob;
    } finally {
      await blobs.dispose();
    }
  } finally {
    await runners.close();
  }
}
