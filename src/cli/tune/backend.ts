import type { Kernel } from '../../client/index.js';
import type { WinnerQuery } from '../../plan/shipping/choose-winner.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import type { Job } from '../../spec/results/job.js';
import type { FailureGroup } from '../../spec/results/lookups.js';
import type { Trial } from '../../spec/results/trial.js';

/** Where `wgtune tune` runs its job: on a service, on the store, or in memory. */
export interface Backend {
  /** Gives the id of the blob that a file became. */
  upload(path: string, signal: AbortSignal): Promise<string>;
  /** Gives the job as it ended. An abort cancels it, once it is accepted. Throws `InvalidJob` where it is not. */
  run(spec: unknown, onProgress: (job: Job) => void, signal: AbortSignal): Promise<FinishedJob>;
  devices(): Promise<DeviceInfo[]>;
  /** Throws where there is none. */
  storedJob(id: string): Promise<Job>;
  /** Newest first. */
  succeededJobs(name: string): AsyncIterable<Job> | Iterable<Job>;
  close(): Promise<void>;
}

export interface FinishedJob {
  job: Job;
  fastest(count: number): Promise<Trial[]>;
  /** The most frequent cause first. */
  failures(count: number): Promise<FailureGroup[]>;
  kernel(query: WinnerQuery): Promise<Kernel>;
}

export const REDRAW_SECONDS = 0.2;
