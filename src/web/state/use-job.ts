import { useEffect, useState } from 'preact/hooks';
import { TrialLog } from '../analysis/trial-log.js';
import { api, hasEnded, isPassing, type Job, type Trial } from '../api.js';
import { pause, persist } from './retry.js';
import { type Reading, useRead } from './use-read.js';

const JOB_POLL_MS = 1000;
const RECONNECT_MS = 1000;
/** Drawing takes longer with more trials, so batches come less often. */
const BATCH_MS = { least: 200, perTrial: 0.01 };

export interface Trials {
  trials: Trial[];
  /** False while more may come. */
  isComplete: boolean;
  error?: Error;
}

export function useJob(id: string): Reading<Job> {
  return useRead(
    id,
    () => api.job(id),
    (job) => (hasEnded(job) ? undefined : JOB_POLL_MS),
  );
}

/** Follows a job's events, or reads its pages where it had already ended. The component must be keyed by the job. */
export function useTrials(job: Job): Trials {
  const [state, setState] = useState<Trials>({ trials: [], isComplete: false });
  useEffect(() => {
    const stop = new AbortController();
    const log = new TrialLog();
    let shown = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const show = (isComplete: boolean, error?: Error): void => {
      clearTimeout(timer);
      timer = undefined;
      if (stop.signal.aborted) return;
      const trials = log.snapshot();
      shown = trials.length;
      setState({ trials, isComplete, error });
    };
    const showSoon = (): void => {
      timer ??= setTimeout(() => show(false), BATCH_MS.least + shown * BATCH_MS.perTrial);
    };
    (hasEnded(job) ? readPages : followEvents)(job.id, log, showSoon, stop.signal).then(
      () => show(true),
      (error: Error) => show(true, error),
    );
    return () => stop.abort();
  }, [job.id]);
  return state;
}

async function readPages(id: string, log: TrialLog, onChange: () => void, signal: AbortSignal): Promise<void> {
  let cursor: string | undefined;
  do {
    const page = await persist(() => api.trials(id, cursor), signal);
    log.append(page.items);
    onChange();
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/** Goes on after the last event through any outage. The poll of the job is what tells the user of one. */
async function followEvents(id: string, log: TrialLog, onChange: () => void, signal: AbortSignal): Promise<void> {
  let lastId = 0;
  for (;;) {
    try {
      for await (const event of api.events(id, lastId, signal)) {
        lastId = event.id;
        if (event.type === 'status') continue;
        log.put(event.data);
        onChange();
      }
      return;
    } catch (error) {
      if (signal.aborted || !isPassing(error)) throw error;
    }
    await pause(RECONNECT_MS);
  }
}
