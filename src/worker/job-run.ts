import { setMaxListeners } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { InvalidJob } from '../job/invalid.js';
import { JobFault, type Notice } from '../job/job.js';
import type { CasePlan } from '../plan/case-plan.js';
import type { JobPlan } from '../plan/job-plan.js';
import { ALL_CASES, type Claim, type Output } from '../store/claims.js';
import type { Store } from '../store/store.js';
import { at } from '../util/collections.js';
import { Bench } from './bench.js';
import { type CaseLedger, entrantOf } from './case-ledger.js';
import { possibleCases } from './case-results.js';
import { fillGaps, gapsIn, leadingGeneralists, MAX_GENERALISTS } from './common-config.js';
import type { CaseContext } from './context.js';
import { keepOutputs, noWinner, winnerOf } from './endings.js';
import { Ledger } from './ledger.js';
import type { PartLedger } from './part-ledger.js';
import { Reuse } from './reuse.js';
import type { Rig } from './rig.js';
import { searchCase } from './search-case.js';
import { Shift } from './shift.js';
import type { Entrant } from './standings.js';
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

/** One worker's run of one job, from its stored trials to its end. */
export class JobRun {
  private readonly ledger: Ledger;
  private readonly shift: Shift;

  constructor(
    private readonly claim: Claim,
    private readonly plan: JobPlan,
    private readonly workplace: Workplace,
    private readonly signal: AbortSignal,
  ) {
    this.ledger = new Ledger(claim, plan, workplace.rig, workplace.store.counters);
    this.shift = new Shift(workplace.rig, signal);
  }

  /** Stores the job's end. Throws the abort reason where `signal` aborts first. */
  async run(): Promise<void> {
    const { ledger, plan, workplace } = this;
    await ledger.restore();
    for (const part of ledger.parts) await this.tune(part);
    const hasFailed = ledger.result().error !== undefined;
    const tuned = hasFailed ? [] : ledger.cases.filter(({ standings }) => standings.ranked.length > 0);
    const outputs = plan.spec.keepOutputs ? await this.keepAllOutputs(tuned) : [];
    const winners = await Promise.all(
      tuned.map((each) => winnerOf(this.claim.id, each, this.reuseFor(each.plan), workplace)),
    );
    await workplace.store.counters.flush();
    await this.claim.finish(ledger.result(), { outputs, winners });
  }

  /** Clears the runners. It comes after the job's end, so nobody waits for it. */
  close(): Promise<void> {
    return this.shift.close();
  }

  private async tune(part: PartLedger): Promise<void> {
    const { ledger, workplace } = this;
    for (const each of part.cases) {
      if (ledger.cases.indexOf(each) >= ledger.casesDone) {
        await this.visit(each, (context) => searchCase(context, workplace.store));
        ledger.casesDone++;
      }
      if (each.standings.ranked.length === 0) each.error ??= noWinner(each.standings);
      if (part.cases.length > 1) await ledger.save();
    }
    if (part.cases.length > 1) await this.completeGeneralists(part.cases);
    part.end();
  }

  /** Those of each case's winner, and of each part's config for all cases, at the first case that it serves. */
  private async keepAllOutputs(tuned: CaseLedger[]): Promise<Output[]> {
    const outputs: Output[] = [];
    const keep = (each: CaseLedger, entrant: Entrant, index: number): Promise<void> =>
      this.visit(
        each,
        async (context) => void outputs.push(...(await keepOutputs(context, entrant, index, this.workplace))),
      );
    for (const each of tuned) await keep(each, at(each.standings.ranked, 0), each.index ?? 0);
    for (const part of this.ledger.parts) {
      const { best, cases = [] } = part.summary();
      const first = part.cases[cases.findIndex(({ common }) => common)];
      const common = best && first && entrantOf(first.plan, best);
      if (common) await keep(first, common, ALL_CASES);
    }
    return outputs;
  }

  private reuseFor(plan: CasePlan): Reuse {
    const { rig, store } = this.workplace;
    return new Reuse(plan, rig.device, (key) => store.trials.reusable(key, this.claim.id));
  }

  /** Tries the configs that may serve all cases in the cases that have not tried them. */
  private async completeGeneralists(cases: CaseLedger[]): Promise<void> {
    const generalists = leadingGeneralists(cases, cases, MAX_GENERALISTS);
    for (const each of possibleCases(cases)) {
      const { untried, rough } = gapsIn(each, generalists);
      if (untried.length + rough.length > 0) await this.visit(each, (context) => fillGaps(context, generalists));
    }
  }

  /** Sets the device up for a case. A fault of the case's own becomes its error, and the other cases go on. */
  private async visit(ledger: CaseLedger, work: (context: CaseContext) => Promise<void>): Promise<void> {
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
    const job = this.ledger;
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
