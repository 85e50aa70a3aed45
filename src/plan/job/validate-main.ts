// The entry point of the thread that validates one slow job.
import { parentPort, workerData } from 'node:worker_threads';
import { InvalidJob } from '../../spec/invalid.js';
import { JobPlan } from './job-plan.js';
import type { Verdict } from './validate.js';

try {
  parentPort?.postMessage({ result: new JobPlan(workerData.spec, workerData.blobs).initialResult() } satisfies Verdict);
} catch (error) {
  if (!(error instanceof InvalidJob)) throw error;
  parentPort?.postMessage({ errors: error.errors } satisfies Verdict);
}
