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

export function overLimit(what: string, limit: string, value: number, requested: number): TrialFault {
  const message = `${what} is ${requested}, over ${limit} (${value}).`;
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
