import { JobPlan } from '../../src/plan/job/job-plan.js';
import { Scope } from '../../src/space/scope.js';
import { Variables } from '../../src/space/variables.js';
import { InvalidJob } from '../../src/spec/invalid.js';
import { checkShape, resolveSpec } from '../../src/spec/job/job-spec.js';

export const MAIN = '@compute @workgroup_size(1) fn main() {}';

/** Settings for fast-check: every run tries the same cases. */
export const SEEDED = { seed: 1, numRuns: 200 };

export function engineWith(fields = {}) {
  return { name: 'only', source: MAIN, dispatches: [{ workgroups: [1] }], ...fields };
}

export function planOf(job, { limits, blobs = new Map() } = {}) {
  return new JobPlan(resolveSpec(checkShape({ name: 'test', engines: [engineWith()], ...job })), blobs, limits)
    .cases[0];
}

export function variablesOf(spec, problem = {}, limits = undefined) {
  return new Variables(spec, Scope.ofProblem(problem, limits), '');
}

/** The first fault that `action` reports, as {pointer, message}. */
export function refusal(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof InvalidJob) return error.errors[0];
    throw error;
  }
  throw new Error('It was accepted.');
}
