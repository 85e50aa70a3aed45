import { InvalidJob } from './invalid.js';
import type { Notice } from './results/job.js';
import type { FailureStatus, TrialError } from './results/trial.js';

/** Ends one trial, and nothing else. */
export class TrialFault extends Error {
  constructor(
    readonly status: FailureStatus,
    readonly detail: TrialError,
  ) {
    super(detail.message);
  }
}

export function overLimit(what: string, limit: string, value: number, requested: number, whose = ''): TrialFault {
  const side = requested < value ? 'under' : 'over';
  const message = `${what} is ${requested}, ${side} ${whose}${limit} (${value}).`;
  return new TrialFault('unsupported', { message, limit, value, requested });
}

/** Ends a whole job. */
export class JobFault extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function tooLong(maxJobSeconds: number): JobFault {
  return new JobFault(
    'too-long',
    `The job ran past the service's limit of ${maxJobSeconds} s. Give it search.maxSeconds.`,
  );
}

/** Throws on whatever is not the job's own fault. */
export function noticeFor(error: unknown): Notice {
  if (error instanceof JobFault) return { code: error.code, message: error.message };
  if (error instanceof InvalidJob) return { code: 'invalid-job', message: error.message };
  throw error;
}

/** Gives a trial's fault in place of throwing it. */
export function orFault<T>(work: () => T): T | TrialFault {
  try {
    return work();
  } catch (error) {
    if (error instanceof TrialFault) return error;
    throw error;
  }
}
