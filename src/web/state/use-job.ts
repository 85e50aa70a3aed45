import { useEffect, useState } from 'preact/hooks';
import { TrialLog } from '../analysis/trial-log.js';
import { api, hasEnded, isPassing, type Job, type JobSpec, type Trial } from '../api.js';
import { pause, persist } from './retry.js';
import { type Reading, useRead } from './use-read.js';

const JOB_POLL_MS = 1000;
const RECONNECT_MS = 1000;
/** Drawing takes longer with more trials, so batches come less often. */
const BATCH_MS = { least: 200, perTrial: 0.01 };

export interface Trials {
  trials: Trial[];
  /** Why these are not all that have ended: more are on their way, or the service keeps only the leading ones. */
  lack?: 'loading' | 'thinned';
  /** What keeps the rest from coming. They are asked for again. */
  error?: Error;
}

export function useSpec(id: string): Reading<JobSpec> {
  return useRead(id, () => api.spec(id));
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
  const [state, setState] = useState<{ trials: Trial[]; isComplete?: boolean; error?: Error }>({ trials: [] });
  const [atFirst] = useState(job);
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
    const readRest = (hasEnded(job) ? pageReader : eventReader)(job.id, log, showSoon, stop.signal);
    const readAll = async (): Promise<void> => {
      while (!stop.signal.aborted) {
        try {
          await readRest();
          return show(true);
        } catch (error) {
          // The poll of the job is what tells the user of an outage.
          if (!isPassing(error)) show(false, error as Error);
        }
        await pause(RECONNECT_MS);
      }
    };
    void readAll();
    return () => stop.abort();
  }, [job.id]);

  const { trials, isComplete, error } = state;
  // A running job is always a moment ahead of its events, so it counts as loaded once those of its past are here.
  const isShort = trials.length < (hasEnded(job) ? job : atFirst).progress.done;
  if (job.trialsClearedAt || (isComplete && isShort)) return { trials, error, lack: 'thinned' };
  return { trials, error, lack: isShort || error ? 'loading' : undefined };
}

/** Called again after an error, it goes on where it was. */
type Reader = () => Promise<void>;

function pageReader(id: string, log: TrialLog, onChange: () => void, signal: AbortSignal): Reader {
  let cursor: string | undefined;
  return async () => {
    do {
      const page = await persist(() => api.trials(id, { cursor }), signal);
      log.append(page.items);
      onChange();
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  };
}

function eventReader(id: string, log: TrialLog, onChange: () => void, signal: AbortSignal): Reader {
  let lastId = 0;
  return async () => {
    for await (const event of api.events(id, lastId, signal)) {
      lastId = event.id;
      if (event.type === 'status') continue;
      log.put(event.data);
      onChange();
    }
  };
}
