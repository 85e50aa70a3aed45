import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { JobSpec } from '../spec/job/job-spec.js';
import { Device } from '../spec/results/device.js';
import { Invitation } from '../spec/results/invitation.js';
import { Job } from '../spec/results/job.js';
import { Kernel } from '../spec/results/kernel.js';
import { FailureGroup, Recommendation } from '../spec/results/lookups.js';
import { Problem } from '../spec/results/replies.js';
import { Failure, Trial } from '../spec/results/trial.js';
import { WinnerTable } from '../spec/results/winner-table.js';
import { Closed } from '../spec/schema.js';
import { PROBLEM_TYPE } from './problem.js';

/** The schemas that the OpenAPI document names. */
export const COMPONENTS = {
  JobSpec,
  Job,
  Trial,
  Failure,
  FailureGroup,
  Recommendation,
  Kernel,
  Device,
  Invitation,
  WinnerTable,
  Problem,
};

export function ref<Name extends keyof typeof COMPONENTS>(name: Name, description?: string) {
  return Type.Unsafe<Static<(typeof COMPONENTS)[Name]>>({ $ref: `${name}#`, ...(description && { description }) });
}

export function listOf<T extends TSchema>(item: T, description: string) {
  const nextCursor = Type.Union([Type.String(), Type.Null()], { description: 'Null on the last page.' });
  return Closed({ items: Type.Array(item), nextCursor }, { description });
}

export function problem(description: string) {
  return { description, content: { [PROBLEM_TYPE]: { schema: ref('Problem') } } };
}

export const BINARY = {
  'application/octet-stream': { schema: Type.Unsafe<unknown>({ type: 'string', format: 'binary' }) },
};

export const NO_SUCH_JOB = { 404: problem('There is no such job.') };
export const BAD_QUERY = { 400: problem('A query parameter is wrong.') };

export const JobParams = Closed({ id: Type.String() });

export const Filter = Type.Optional(Type.String({ minLength: 1 }));

export const PartName = Type.Optional(
  Type.String({ minLength: 1, description: 'May be left out where there is one.' }),
);

export const CaseIndex = Type.Optional(
  Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER, description: "A position in the job's cases." }),
);

export const paging = {
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, default: 100 })),
  cursor: Type.Optional(Type.String({ maxLength: 200, description: 'The nextCursor of the page before.' })),
};

export function pageOf({ limit, cursor }: { limit?: number; cursor?: string }): { limit: number; cursor?: string } {
  return { limit: limit ?? paging.limit.default, cursor };
}
