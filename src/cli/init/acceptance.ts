import { JobPlan } from '../../plan/job/job-plan.js';
import { checkShape, resolveSpec } from '../../spec/job/job-spec.js';

/** Throws what `tune` would say of a job before it runs anything. The job's sources must be texts. */
export function assertAccepted(job: object): void {
  new JobPlan(resolveSpec(checkShape(job)), new Map());
}
