import type { CaseOptions } from '../../plan/job/case-plan.js';
import type { FieldError } from '../../spec/invalid.js';
import type { Best } from '../../spec/results/job.js';
import type { PreparedJob } from '../../store/jobs/prepared-job.js';

/** The API's work that grows with a job's size, by what it is given and what it gives. */
export interface Tasks {
  /** Parses, checks and hashes a posted job. */
  admit: { input: { body: Uint8Array }; output: PreparedJob };
  /** Gives a stored job's `Kernel`, as JSON. */
  ship: {
    input: { specJson: string; best: Best; index: number } & Pick<CaseOptions, 'part' | 'limits'>;
    output: string;
  };
}

export type Task = { [Kind in keyof Tasks]: { kind: Kind; input: Tasks[Kind]['input'] } }[keyof Tasks];

/** What a thread asks of the store's blobs. It puts a blob by way of a file. */
export type BlobCall = { method: 'find' | 'describe'; ids: readonly string[] } | { method: 'put'; path: string };

export type ToThread = { task: Task } | { call: number; result: unknown };

export type FromThread =
  | { call: number; blobs: BlobCall }
  /** What follows runs the job's own expressions and loops, and so has a time limit. */
  | { isPlanning: true }
  | { output: unknown }
  | { invalid: FieldError[] }
  | { failure: { message: string; code?: string; stack?: string } };
