import type { JobPlan } from '../plan/job/job-plan.js';
import { JobTuner } from './job-tuner.js';
import type { Batch, Tuned, TuneOptions } from './options.js';

/**
 * Tunes a job, from where its history leaves off. It throws the abort reason where `signal` aborts first.
 * `finish` is given the end before the device is cleared, so that nobody waits for that.
 */
export async function tune(
  plan: JobPlan,
  options: TuneOptions & { finish(tuned: Tuned): Promise<void> | void },
  signal: AbortSignal,
): Promise<void> {
  await JobTuner.use(plan, options, signal, async (tuner) => options.finish(await tuner.run()));
}

/** Checks and times a batch, with no search and no finals. */
export function tuneBatch(plan: JobPlan, batch: Batch, options: TuneOptions, signal: AbortSignal): Promise<void> {
  return JobTuner.use(plan, options, signal, (tuner) => tuner.runBatch(batch));
}
