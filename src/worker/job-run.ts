import type { JobPlan } from '../plan/job/job-plan.js';
import { ALL_CASES, type Claim, type Output } from '../store/scheduling/claim.js';
import { at } from '../util/collections.js';
import { type CaseLedger, entrantOf } from './case-ledger.js';
import { possibleCases } from './case-results.js';
import { fillGaps, gapsIn, leadingGeneralists, MAX_GENERALISTS } from './common-config.js';
import { keepOutputs, noWinner, winnerOf } from './endings.js';
import { Ledger } from './ledger.js';
import type { Lender } from './lender.js';
import type { PartLedger } from './part-ledger.js';
import { searchCase } from './search-case.js';
import type { Entrant } from './standings.js';
import { type Workplace, Workshop } from './workshop.js';

/** One worker's run of one job, from its stored trials to its end. */
export class JobRun {
  private readonly ledger: Ledger;
  private readonly workshop: Workshop;

  constructor(
    private readonly claim: Claim,
    private readonly plan: JobPlan,
    private readonly workplace: Workplace & { lender?: Lender },
    signal: AbortSignal,
  ) {
    this.ledger = new Ledger(claim, plan, workplace.rig, workplace.store.counters);
    this.workshop = new Workshop({ id: claim.id, ledger: this.ledger, home: workplace.rig.device }, workplace, signal);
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
      tuned.map((each) => winnerOf(this.claim.id, each, this.workshop.reuseFor(each.plan), workplace)),
    );
    await workplace.store.counters.flush();
    await this.claim.finish(ledger.result(), { outputs, winners });
  }

  /** Clears the runners. It comes after the job's end, so nobody waits for it. */
  close(): Promise<void> {
    return this.workshop.close();
  }

  private async tune(part: PartLedger): Promise<void> {
    const { ledger, workplace } = this;
    for (const each of part.cases) {
      if (ledger.cases.indexOf(each) >= ledger.casesDone) {
        await this.workshop.visit(each, (context) => searchCase(context, workplace.store, workplace.lender));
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
      this.workshop.visit(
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

  /** Tries the configs that may serve all cases in the cases that have not tried them. */
  private async completeGeneralists(cases: CaseLedger[]): Promise<void> {
    const generalists = leadingGeneralists(cases, cases, MAX_GENERALISTS);
    for (const each of possibleCases(cases)) {
      const { untried, rough } = gapsIn(each, generalists);
      if (untried.length + rough.length > 0)
        await this.workshop.visit(each, (context) => fillGaps(context, generalists));
    }
  }
}
