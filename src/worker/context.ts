import type { JobPlan } from '../plan/job-plan.js';
import type { Bench } from './bench.js';
import type { Ledger } from './ledger.js';
import type { Verifier } from './verifier.js';

/** All that a running job's steps share. */
export interface JobContext {
  plan: JobPlan;
  bench: Bench;
  ledger: Ledger;
  verifier: Verifier;
  signal: AbortSignal;
  /** Stops every step, for a fault that is not one trial's alone. */
  abort(reason: unknown): void;
}
