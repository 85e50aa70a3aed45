import type { DeviceSummary } from '../spec/results/device.js';
import type { Claim } from '../store/scheduling/claim.js';
import type { Store } from '../store/store.js';
import type { TrialRecord } from '../tuner/history.js';
import type { Batch } from '../tuner/options.js';

/** Configs that a long job hands to another device of its model. */
export interface RemoteBatch extends Omit<Batch, 'isTimeUp'> {
  jobId: string;
  requestId?: string;
  /** The claim of the worker that has the job. The batch is void once that has ended. */
  attempt: number;
  /** The first ok trial and the fastest: what outputs are compared with, and what clear losers fall behind. */
  earlierTrials: TrialRecord[];
}

/** The side of the worker that has the job. */
export interface BatchExchange {
  offer(batch: RemoteBatch): Promise<string>;
  look(id: string): Promise<'waiting' | 'taken' | TrialRecord[]>;
  /** Has no effect while a worker is on it. */
  withdraw(id: string): Promise<void>;
}

/** Call `done` in every case, and for a job after its last write. */
export type Delivery =
  { claim: Claim; done(): Promise<void> } | { batch: RemoteBatch; done(rows: TrialRecord[]): Promise<void> };

/** Where one device gets its work. */
export interface JobQueue {
  /** How often to ask where no signal comes. */
  readonly pollMs: number;
  readonly batches?: BatchExchange;
  /** Call it only while holding the device's lease, and with nothing in hand. */
  next(): Promise<Delivery | undefined>;
  close(): Promise<void>;
}

/** On one machine the store is the queue, and there is no second device of a model. With `jobId`, it gives that job only. */
export function embeddedQueue(store: Store, device: DeviceSummary, jobId?: string): JobQueue {
  return {
    pollMs: 500,
    async next() {
      const claim = await (jobId ? store.claims.ofJob(jobId, device) : store.claims.next(device));
      return claim && { claim, done: async () => {} };
    },
    close: async () => {},
  };
}
