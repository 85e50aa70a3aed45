import type { Signals } from '../queue/signals.js';
import { hasEnded } from '../spec/results/job.js';
import type { EventStore, Head } from '../store/jobs/events.js';

/** Matters only where no signal comes, as from a worker that was started apart from the API. */
const POLL_MS = 500;

export type Sighting = Head | 'removed';

interface Listener {
  see(sighting: Sighting): void;
  fail(error: unknown): void;
}

interface Poll {
  listeners: Set<Listener>;
  stopper: AbortController;
  latest?: Sighting;
}

export function isOver(sighting: Sighting): boolean {
  return sighting === 'removed' || hasEnded(sighting.status);
}

/** Watches jobs for streams and waits, with one poll for each job however many follow it. */
export class JobWatch {
  private readonly polls = new Map<string, Poll>();

  constructor(
    private readonly events: Pick<EventStore, 'head'>,
    private readonly signals: Signals,
  ) {}

  /** The first sighting that is wanted, or undefined once `timeoutMs` has passed or `stop` aborts. */
  until(
    jobId: string,
    isWanted: (sighting: Sighting) => boolean,
    timeoutMs: number,
    stop: AbortSignal,
  ): Promise<Sighting | undefined> {
    if (stop.aborted) return Promise.resolve(undefined);
    const poll = this.polls.get(jobId) ?? this.start(jobId);
    if (poll.latest && isWanted(poll.latest)) return Promise.resolve(poll.latest);
    return new Promise((resolve, reject) => {
      const leave = (sighting?: Sighting): void => {
        clearTimeout(timer);
        stop.removeEventListener('abort', giveUp);
        poll.listeners.delete(listener);
        resolve(sighting);
      };
      const giveUp = (): void => leave();
      const timer = setTimeout(giveUp, timeoutMs);
      const listener: Listener = {
        see: (sighting) => isWanted(sighting) && leave(sighting),
        fail: (error) => {
          reject(error);
          leave();
        },
      };
      stop.addEventListener('abort', giveUp);
      poll.listeners.add(listener);
    });
  }

  /** A poll ends at the first turn that finds nobody listening, so it outlasts the gaps between a stream's waits. */
  private start(jobId: string): Poll {
    const poll: Poll = { listeners: new Set(), stopper: new AbortController() };
    const end = (): void => {
      this.polls.delete(jobId);
      poll.stopper.abort();
    };
    const look = async (): Promise<undefined> => {
      if (poll.latest && poll.listeners.size === 0) return void end();
      poll.latest = (await this.events.head(jobId)) ?? 'removed';
      for (const listener of poll.listeners) listener.see(poll.latest);
      return isOver(poll.latest) ? void end() : undefined;
    };
    this.polls.set(jobId, poll);
    this.signals.until(jobId, look, POLL_MS, poll.stopper.signal).catch((error) => {
      end();
      for (const listener of poll.listeners) listener.fail(error);
    });
    return poll;
  }
}
