import type { CasePlan } from '../plan/job/case-plan.js';
import type { Bench } from './bench.js';
import type { CaseLedger } from './case-ledger.js';
import type { Ledger } from './ledger.js';
import type { Reuse } from './reuse.js';
import type { Verifier } from './verifier.js';

/** All that the steps of tuning one case share. */
export interface CaseContext {
  plan: CasePlan;
  bench: Bench;
  ledger: CaseLedger;
  job: Ledger;
  verifier: Verifier;
  reuse: Reuse;
  signal: AbortSignal;
  /** Stops every step, for a fault that is not one trial's alone. */
  abort(reason: unknown): void;
}
