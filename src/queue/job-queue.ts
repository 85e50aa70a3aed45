import type { DeviceSummary } from '../spec/results/device.js';
import type { Trial } from '../spec/results/trial.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import type { Claim } from '../store/scheduling/claim.js';
import type { Store } from '../store/store.js';

/** Configs that a long job lends to another device of its model. */
export interface Errand {
  jobId: string;
  requestId?: string;
  /** The lender's claim. The errand is void once that has ended. */
  attempt: number;
  lender: DeviceSummary;
  /** Among the cases of all parts. */
  caseIndex: number;
  /** The first ok trial and the fastest: what outputs are compared with, and what clear losers fall behind. */
  yardsticks: TrialRow[];
  configs: Pick<Trial, 'engine' | 'config'>[];
}

/** The lender's side. */
export interface ErrandPost {
  offer(errand: Errand): Promise<string>;
  look(id: string): Promise<'waiting' | 'taken' | TrialRow[]>;
  /** Has no effect while a worker is on it. */
  withdraw(id: string): Promise<void>;
}

/** Call `done` in every case, and for a job after its last write. */
export type Delivery =
  { claim: Claim; done(): Promise<void> } | { errand: Errand; done(rows: TrialRow[]): Promise<void> };

/** Where one device gets its work. */
export interface JobQueue {
  /** How often to ask where no signal comes. */
  readonly pollMs: number;
  readonly errands?: ErrandPost;
  /** Call it only while holding the device's lease, and with nothing in hand. */
  next(): Promise<Delivery | undefined>;
  close(): Promise<void>;
}

/** On one machine the store is the queue, and there is no second device of a model to lend to. */
export function embeddedQueue(store: Store, device: DeviceSummary): JobQueue {
  return {
    pollMs: 500,
    async next() {
      const claim = await store.claims.next(device);
      return claim && { claim, done: async () => {} };
    },
    close: async () => {},
  };
}
