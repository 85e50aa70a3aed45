import { once } from 'node:events';
import { createContext, Script } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { Mutex } from 'async-mutex';
import { forgetExpressions } from '../../space/expression.js';
import { type FieldError, InvalidJob, invalid } from '../../spec/invalid.js';
import type { Spec } from '../../spec/job/job-spec.js';
import { LIMITS, stateLimit } from '../../spec/limits.js';
import type { JobResult } from '../../spec/results/job.js';
import { packagePath } from '../../util/package.js';
import type { BlobFiles } from '../buffers/fills.js';
import { JobPlan } from './job-plan.js';

/** Ordinary jobs take a few milliseconds, far less than starting a thread. */
const IN_PLACE_MS = 300;
export const THREAD_HEAP_MB = 2048;
const ADVICE = 'Split it, or give it fewer cases, values or unrolled lines.';

export function tooSlowToCheck(): InvalidJob {
  return invalid('', `Checking this job takes too many seconds. ${ADVICE} ${stateLimit('validationSeconds')}`);
}

export function tooLargeToCheck(): InvalidJob {
  return invalid('', `Checking this job takes over ${THREAD_HEAP_MB} MB. ${ADVICE}`);
}

export type Verdict = { result: JobResult } | { errors: FieldError[] };

/** Only a script can be given a time limit on its own thread. It runs none of the user's text. */
const CALL = new Script('work()');
const callContext = createContext();
const thread = new Mutex();

/** Gives what a job shows before its first trial, or throws `InvalidJob`. A slow one does not hold this thread up. */
export async function validate(spec: Spec, blobs: BlobFiles): Promise<JobResult> {
  try {
    callContext.work = () => new JobPlan(spec, blobs).initialResult();
    return CALL.runInContext(callContext, { timeout: IN_PLACE_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    forgetExpressions();
  } finally {
    callContext.work = undefined;
  }
  const verdict = await thread.runExclusive(() => validateAside(spec, blobs));
  if ('errors' in verdict) throw new InvalidJob(verdict.errors);
  return verdict.result;
}

async function validateAside(spec: Spec, blobs: BlobFiles): Promise<Verdict> {
  const worker = new Worker(packagePath('dist/plan/job/validate-main.js'), {
    workerData: { spec, blobs },
    resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
  });
  try {
    const signal = AbortSignal.timeout(LIMITS.validationSeconds * 1000);
    return (await once(worker, 'message', { signal }))[0];
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ABORT_ERR') throw tooSlowToCheck();
    throw code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLargeToCheck() : error;
  } finally {
    await worker.terminate();
  }
}
