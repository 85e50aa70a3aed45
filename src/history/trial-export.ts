import type { Spec } from '../spec/job/job-spec.js';
import type { Job } from '../spec/results/job.js';
import type { Trial } from '../spec/results/trial.js';
import type { Config } from '../spec/schema.js';

/** What an export is written from. The trials come a page at a time, so that its memory does not grow with them. */
export interface TrialExport {
  job: Job;
  spec: Spec;
  pages: AsyncIterable<Trial[]>;
}

/** The parts of a job. One without parts stands for its own only part. */
export function tasksOf(spec: Spec): Pick<Spec, 'engines' | 'cases'>[] {
  return spec.parts ?? [spec];
}

/** The problem that a trial ran on. */
export function problemOf(spec: Spec, trial: Trial): Config {
  const part = spec.parts?.find(({ name }) => name === trial.part);
  return { ...spec.problem, ...part?.problem, ...(part?.cases ?? spec.cases)?.[trial.case ?? -1] };
}
