import { below, InvalidJob, invalid } from '../../spec/invalid.js';
import { checkSettings } from '../../spec/job/check-settings.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import { LIMITS, stateLimit } from '../../spec/limits.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import { type JobResult, type PartResult, type Progress, weakestOf } from '../../spec/results/job.js';
import { withShortenedCases } from '../../spec/results/shortened-cases.js';
import { at, sum } from '../../util/collections.js';
import { unrollingBase } from '../../wgsl/transform/unrolling-limit.js';
import { checkDatasetSize } from '../buffers/buffers.js';
import type { BlobFiles } from '../buffers/fills.js';
import { type CaseOptions, CasePlan, type Spent } from './case-plan.js';
import { checkConfigLengths, checkTask, sourceSizes } from './check-spec.js';
import { inPart, partsOf } from './parts.js';

/** For counting a job's spaces: some tens of milliseconds. Larger spaces are estimated. */
const COUNTING_EFFORT = { job: 400_000, leastPerSpace: 1000 };

export interface PartPlan {
  name: string | undefined;
  /** A part without `cases` has one. */
  cases: CasePlan[];
}

/**
 * A job, understood. Building one is also how a job is validated, so the API and the worker cannot disagree.
 * The API has no device, so it gives no `limits` and skips what depends on them. Only then do the operator's limits
 * hold, so that a job which was accepted stays valid under other settings.
 */
export class JobPlan {
  /** A job without `parts` has one. */
  readonly parts: PartPlan[];
  /** Those of all parts. */
  readonly cases: CasePlan[];

  constructor(
    readonly spec: Spec,
    blobs: BlobFiles,
    limits?: DeviceLimits,
  ) {
    const parts = partsOf(spec);
    checkSettings(
      spec,
      parts.flatMap((part) => part.spec.engines),
    );
    const spaces = sum(parts.map(({ spec: { cases, engines } }) => (cases?.length ?? 1) * engines.length));
    if (!limits) {
      const pointer = spec.parts ? '/parts' : '/cases';
      if (spaces > LIMITS.spaces)
        throw invalid(pointer, `Cases times engines come to ${spaces}. Split the job. ${stateLimit('spaces')}`);
      checkConfigLengths(
        parts.map((part) => part.spec),
        pointer,
      );
    }
    const effort = Math.max(COUNTING_EFFORT.leastPerSpace, COUNTING_EFFORT.job / spaces);
    const accepted = limits && sum(parts.flatMap((part) => sourceSizes(part.spec)).map(({ length }) => length));
    const spent = { sourceWork: 0, sourceLimit: unrollingBase('jobSourceCharacters', accepted) };
    this.parts = parts.map(({ name, spec: task, relocate }) => {
      try {
        return { name, cases: planCases(task, { part: name, blobs, limits, effort }, spent) };
      } catch (error) {
        throw relocate(error);
      }
    });
    this.cases = this.parts.flatMap(({ cases }) => cases);
  }

  /** What a job shows before its first trial. */
  initialResult(): JobResult {
    const summaries = this.parts.map(({ name, cases }) => {
      const { spec } = at(cases, 0);
      const engines = spec.engines.map((engine) => ({ name: engine.name, rank: null, failed: 0 }));
      return { name, engines, cases: spec.cases && cases.map(({ spec: { problem } }) => ({ problem })) };
    });
    return {
      verification: weakestOf(this.cases.map(({ verification }) => verification)) ?? 'none',
      progress: this.initialProgress(),
      ...overParts(summaries),
      warnings: this.parts.flatMap(({ name, cases }) =>
        at(cases, 0)
          .warnings()
          .map((warning) => inPart(name, warning)),
      ),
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

/** A job's own best, engines and cases are those of its part, where it has just one. */
export function overParts(
  given: (Omit<PartResult, 'name'> & { name?: string })[],
): Pick<JobResult, 'best' | 'engines' | 'cases' | 'parts'> {
  const parts = withShortenedCases(given);
  const { name, best, engines, cases } = at(parts, 0);
  const listed = name === undefined ? undefined : (parts as PartResult[]);
  return parts.length === 1 ? { best, engines, cases, parts: listed } : { engines: [], parts: listed };
}

function planCases(spec: TaskSpec, options: CaseOptions, spent: Spent): CasePlan[] {
  checkTask(spec, !options.limits);
  return (spec.cases ?? [{}]).map((override, index) => {
    try {
      const plan = new CasePlan({ ...spec, problem: { ...spec.problem, ...override } }, options);
      checkDatasetSize(plan.plainDataset);
      // Sources seldom fit one case and not another, and where they do, that fails only the trials concerned.
      if (index === 0) plan.checkSources(spent);
      return plan;
    } catch (error) {
      if (!spec.cases || !(error instanceof InvalidJob)) throw error;
      const place = below('/cases', index);
      throw new InvalidJob(
        error.errors.map(({ pointer, message }) => ({ pointer, message: `With ${place}: ${message}` })),
      );
    }
  });
}
