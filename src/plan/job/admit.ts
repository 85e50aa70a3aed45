import { Check } from '@sinclair/typebox/value';
import { shapeChecker } from '../../spec/check-shape.js';
import { InvalidJob, invalid } from '../../spec/invalid.js';
import { checkShape, type JobSpec, resolveSpec, type Spec } from '../../spec/job/job-spec.js';
import type { Config } from '../../spec/schema.js';
import { own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { WORKLOADS } from '../../workloads/index.js';
import type { WorkloadBlobs } from '../../workloads/workload.js';
import { blobIdsOf } from '../buffers/buffers.js';
import { spellNegativeZeros } from '../buffers/negative-zeros.js';
import { convertNpyFills } from '../buffers/npy-fills.js';
import { settleTextureArrays } from '../buffers/texture-arrays.js';
import { hasRewrite, withRewriteParameters } from '../rewrite/parameters.js';

const BUDGETS = ['maxTrials', 'maxSeconds', 'restarts', 'atLeastSeconds', 'atLeastRestarts'] as const;
const GIVEN_BY_A_WORKLOAD = ['problem', 'cases', 'tables', 'buffers', 'engines', 'parts', 'throughput'] as const;

/**
 * Turns a posted document into the job that is stored and run: checked, expanded, and with its defaults.
 * `onPlanning` is called once data has been converted, and before any of the job's own expressions or loops is run.
 */
export async function admit(document: unknown, blobs: WorkloadBlobs, onPlanning = (): void => {}): Promise<Spec> {
  const given = checkShape(document);
  settleTextureArrays(given);
  spellNegativeZeros(given);
  await convertNpyFills(given, blobs);
  const spec = resolveSpec(given.workload ? await expand(given, given.workload, blobs) : given);
  onPlanning();
  return hasRewrite(spec) ? withRewriteParameters(spec, await blobs.describe(blobIdsOf(spec))) : spec;
}

async function expand(job: JobSpec, { name, ...fields }: { name: string }, blobs: WorkloadBlobs): Promise<JobSpec> {
  const workload = own(WORKLOADS, name);
  if (!workload)
    throw invalid('/workload/name', `There is no workload ${quote(name)}. ${suggest(name, Object.keys(WORKLOADS))}`);
  const clash = GIVEN_BY_A_WORKLOAD.find((field) => job[field]);
  if (clash)
    throw invalid(`/${clash}`, `A workload brings its own ${clash}. Remove this, or post an edited copy of its /spec.`);
  const faults = shapeChecker(workload.fields)(fields);
  if (faults.length > 0)
    throw new InvalidJob(faults.map(({ pointer, message }) => ({ pointer: `/workload${pointer}`, message })));

  const { timing, search, verify, ...expansion } = await workload.expand(fields, blobs);
  const { workload: _expanded, ...rest } = job;
  // The fields of one strategy mean nothing under another.
  const keepsTiming = (job.timing?.strategy ?? timing?.strategy) === timing?.strategy;
  const { maxTrials: _trials, maxSeconds: _seconds, ...method } = search ?? {};
  const hasOwnBudget = BUDGETS.some((field) => job.search?.[field]) || job.search?.strategy === 'exhaustive';
  return {
    ...rest,
    name: job.name ?? name,
    ...expansion,
    verify: (verify ?? job.verify) && { ...verify, ...job.verify },
    timing: keepsTiming && timing ? { ...timing, ...job.timing } : job.timing,
    search: { ...(hasOwnBudget ? method : search), ...job.search },
  };
}

/** A question about a workload's results, with the defaults that a job of those fields would get. */
export function completeProblem(name: string, problem: Config): Config {
  const workload = own(WORKLOADS, name);
  try {
    return workload?.problemOf && Check(workload.fields, problem) ? workload.problemOf(problem) : problem;
  } catch (error) {
    if (error instanceof InvalidJob) return problem;
    throw error;
  }
}
