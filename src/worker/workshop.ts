import { setMaxListeners } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import type { CasePlan } from '../plan/job/case-plan.js';
import { JobFault } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import type { DeviceSummary } from '../spec/results/device.js';
import type { Notice } from '../spec/results/job.js';
import type { Store } from '../store/store.js';
import { Bench } from './bench.js';
import type { CaseLedger } from './case-ledger.js';
import type { CaseContext } from './context.js';
import type { Ledger } from './ledger.js';
import { Reuse } from './reuse.js';
import type { Rig } from './rig.js';
import { Shift } from './shift.js';
import { Verifier } from './verifier.js';

export interface Workplace {
  rig: Rig;
  store: Store;
  /** For this worker's passing files. It is emptied around each case. */
  folder: string;
  memoryBytes: number;
}

/** Throws on whatever is not the job's own fault. */
export function noticeFor(error: unknown): Notice {
  if (error instanceof JobFault) return { code: error.code, message: error.message };
  if (error instanceof InvalidJob) return { code: 'invalid-job', message: error.message };
  throw error;
}

/** Sets a device up for one job's cases, in turn. */
export class Workshop {
  private readonly shift: Shift;

  /** Trials are reused, and stored for reuse, as those of `home`: the device that has the job. */
  constructor(
    private readonly job: { id: string; ledger: Ledger; home: DeviceSummary },
    private readonly workplace: Workplace,
    private readonly signal: AbortSignal,
  ) {
    this.shift = new Shift(workplace.rig, signal);
  }

  /** Clears the runners. */
  close(): Promise<void> {
    return this.shift.close();
  }

  reuseFor(plan: CasePlan): Reuse {
    return new Reuse(plan, this.job.home, (key) => this.workplace.store.trials.reusable(key, this.job.id));
  }

  /** A fault of the case's own becomes its error, and the other cases go on. */
  async visit(ledger: CaseLedger, work: (context: CaseContext) => Promise<void>): Promise<void> {
    const { folder, memoryBytes } = this.workplace;
    const { plan } = ledger;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    this.signal.throwIfAborted();
    const stopper = new AbortController();
    const { signal } = stopper;
    setMaxListeners(0, signal);
    const stop = (): void => stopper.abort(this.signal.reason);
    this.signal.addEventListener('abort', stop);
    const job = this.job.ledger;
    const bench = new Bench(this.shift, plan, { memoryBytes, job, signal });
    try {
      const verifier = new Verifier(plan, bench, folder, job.phases);
      const baseline =
        plan.verification === 'baseline' && ledger.standings.inOrder.find(({ trial }) => trial.status === 'ok');
      if (baseline) verifier.appoint(baseline.engine.kernel.draft(baseline.point));
      const reuse = this.reuseFor(plan);
      await work({ plan, bench, ledger, job, verifier, reuse, signal, abort: (reason) => stopper.abort(reason) });
    } catch (error) {
      this.signal.throwIfAborted();
      ledger.error = noticeFor(signal.aborted ? signal.reason : error);
    } finally {
      this.signal.removeEventListener('abort', stop);
      bench.close();
      if (job.cases.length > 1) await this.shift.free('unload');
      await rm(folder, { recursive: true, force: true });
    }
  }
}
