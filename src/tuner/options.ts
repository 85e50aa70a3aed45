import type { Device } from '../device/device.js';
import type { DeviceSummary } from '../spec/results/device.js';
import type { JobResult } from '../spec/results/job.js';
import type { Trial } from '../spec/results/trial.js';
import type { History, TrialRecord, Winner } from './history.js';
import type { Phase } from './results/usage.js';
import type { Distributor } from './search/search-case.js';

/** In place of a case's position: the outputs of the config for all cases. */
export const ALL_CASES = -1;

/** One of a winner's outputs, kept as a blob. */
export interface Output {
  part: string;
  case: number;
  buffer: string;
  blobId: string;
}

export interface TuneOptions {
  device: Device;
  history: History;
  /** Is given the result as it grows, with the trials that are new or changed. One call ends before the next. */
  save(records: TrialRecord[], result: JobResult): Promise<void>;
  /** Takes over a blob that the device wrote, and gives its lasting id. Without it, no outputs are kept. */
  keepBlob?(id: string): Promise<string>;
  /** Runs a case's search in place of the tuner, so that other devices can take part. */
  distribute?: Distributor;
  /** Is told of each config's first trial, unless that was reused. */
  onTrial?(trial: Trial): void;
  onPhase?(phase: Phase, ms: number): void;
}

export interface Tuned {
  result: JobResult;
  outputs: Output[];
  winners: Omit<Winner, 'jobId'>[];
}

/** Some of one case's configs, for another device than the job's own. */
export interface Batch {
  /** Among the cases of all parts. */
  caseIndex: number;
  configs: Pick<Trial, 'engine' | 'config'>[];
  /** The device that has the job. Trials are reused, and keyed for reuse, as its own. */
  home: DeviceSummary;
  isTimeUp(): boolean;
}
