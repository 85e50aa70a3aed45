import type { JobPlan } from '../../plan/job/job-plan.js';
import type { RemoteBatch } from '../../queue/job-queue.js';
import type { TrialRecord } from '../../tuner/history.js';
import type { TuneOptions } from '../../tuner/options.js';
import { tuneBatch } from '../../tuner/tune.js';

/** What a new job may have to wait for a device that is running another's batch. */
export const MAX_BATCH_MS = 15_000;

/** Checks and times configs of another worker's job. It stores nothing: that worker does, from the records. */
export function runRemoteBatch(
  batch: RemoteBatch,
  plan: JobPlan,
  { onRecord, ...options }: Omit<TuneOptions, 'save'> & { onRecord(record: TrialRecord): void },
  signal: AbortSignal,
): Promise<void> {
  const measuredOn = options.device.info.id;
  const endMs = performance.now() + MAX_BATCH_MS;
  const earlier = { result: plan.initialResult(), records: batch.earlierTrials };
  const history = { ...options.history, earlierAttempt: async () => earlier };
  const save = async (records: TrialRecord[]): Promise<void> => {
    for (const { trial, ...record } of records)
      onRecord({ ...record, trial: trial.reusedFrom ? trial : { ...trial, measuredOn } });
  };
  return tuneBatch(
    plan,
    { ...batch, isTimeUp: () => performance.now() > endMs },
    { ...options, history, save },
    signal,
  );
}
