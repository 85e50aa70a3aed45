import type { DeviceLimits } from '../job/device.js';
import { below, InvalidJob } from '../job/invalid.js';
import type { JobResult, Progress } from '../job/job.js';
import type { Spec } from '../job/spec.js';
import { at, sum } from '../util/collections.js';
import { CasePlan } from './case-plan.js';
import { checkSpec } from './check-spec.js';
import type { BlobFiles } from './fills.js';

/** For counting a job's spaces: some tens of milliseconds. Larger spaces are estimated. */
const COUNTING_EFFORT = { job: 400_000, leastPerSpace: 1000 };

/**
 * A job, understood. Building one is also how a job is validated, so the API and the worker cannot disagree.
 * The API has no device, so it gives no `limits` and skips what depends on them.
 */
export class JobPlan {
  /** A job without `cases` has one. */
  readonly cases: CasePlan[];

  constructor(
    readonly spec: Spec,
    blobs: BlobFiles,
    limits?: DeviceLimits,
  ) {
    checkSpec(spec);
    const overrides = spec.cases ?? [{}];
    const effort = Math.max(
      COUNTING_EFFORT.leastPerSpace,
      COUNTING_EFFORT.job / overrides.length / spec.engines.length,
    );
    this.cases = overrides.map((override, index) => {
      try {
        const plan = new CasePlan({ ...spec, problem: { ...spec.problem, ...override } }, { blobs, limits, effort });
        // Sources seldom fit one case and not another, and where they do, that fails only the trials concerned.
        if (index === 0) plan.checkSources();
        return plan;
      } catch (error) {
        throw spec.cases && error instanceof InvalidJob ? inCase(error, index) : error;
      }
    });
  }

  /** What a job shows before its first trial. */
  initialResult(): JobResult {
    const first = at(this.cases, 0);
    return {
      verification: first.verification,
      progress: this.initialProgress(),
      engines: this.spec.engines.map(({ name }) => ({ name, rank: null, failed: 0 })),
      cases: this.spec.cases && this.cases.map(({ spec }) => ({ problem: spec.problem })),
      warnings: first.warnings(),
    };
  }

  private initialProgress(): Progress {
    const total = (size: (plan: CasePlan) => number): number => Math.min(Number.MAX_VALUE, sum(this.cases.map(size)));
    const isEstimate = this.cases.some(({ engines }) => engines.some(({ space }) => !space.exact));
    return {
      space: total(({ spaceSize }) => spaceSize),
      ...(isEstimate && { estimated: true }),
      planned: total(({ plannedTrials }) => plannedTrials),
      done: 0,
      failed: 0,
      reused: 0,
    };
  }
}

function inCase({ errors }: InvalidJob, index: number): InvalidJob {
  const place = below('/cases', index);
  return new InvalidJob(errors.map(({ pointer, message }) => ({ pointer, message: `With ${place}: ${message}` })));
}
