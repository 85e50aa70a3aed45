import { setImmediate } from 'node:timers/promises';
import type { Errand } from '../queue/job-queue.js';
import { configAt } from '../space/space.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import { at, clamp } from '../util/collections.js';
import { pause } from '../util/promises.js';
import { entrantOf } from './case-ledger.js';
import type { CaseContext } from './context.js';
import { MAX_ERRAND_MS } from './errand.js';
import type { Lender } from './lender.js';
import { type Entrant, type Entry, keyOf } from './standings.js';
import { type Proposer, Sweep } from './sweep.js';

/** A search that is shorter, so far or from here on, would lose more by setting other devices up than it gained. */
const LONG_MS = 2000;
const LOOK_MS = 200;
/** An errand grows with the search, since each sets its device up anew. */
const ERRAND_MS = { least: 2000, most: 0.8 * MAX_ERRAND_MS, share: 0.5 };
const MAX_ERRAND_CONFIGS = 1000;
/** An offer that nobody takes holds its configs back from the search. */
const OFFER_MS = 5000;

export interface SpreadProposer extends Proposer {
  /** So many configs are out with other devices, or about to be. */
  noteLent(count: number): void;
}

interface Loan {
  entrants: Map<string, Entrant>;
  offeredMs: number;
}

/**
 * Runs a search, and lends some of its configs to idle devices of the same model. It never waits for them: once it has
 * nothing else to do it runs their configs itself, so a device that dies or stalls costs only time.
 */
export class Spread {
  private readonly loans = new Map<string, Loan>();
  private readonly returned: Entrant[] = [];
  private readonly stopper = new AbortController();
  private readonly startMs = performance.now();
  private readonly own = { started: 0, ended: 0 };
  private isWorthLending = true;

  constructor(
    private readonly context: CaseContext,
    private readonly proposer: SpreadProposer,
    private readonly lender: Lender,
  ) {}

  async run(): Promise<void> {
    const { context, proposer } = this;
    const lending = this.keepLending().catch(context.abort);
    const observe = (entry: Entry): void => {
      this.own.ended++;
      proposer.observe?.(entry);
    };
    const sweep = (): Promise<void> =>
      new Sweep(context, { propose: () => this.propose(), observe, isTimeUp: proposer.isTimeUp }).run();
    try {
      await sweep();
    } finally {
      this.stopper.abort();
      await lending;
    }
    // A loan, or a result that gave budget back, may have come after the sweep's last question.
    await sweep();
    await Promise.all([...this.loans.keys()].map((id) => this.lender.errands.withdraw(id)));
  }

  private propose(): ReturnType<Proposer['propose']> {
    const next = this.returned.pop() ?? this.proposer.propose();
    const isIdle = next === 'done' || (next === 'wait' && this.own.started === this.own.ended);
    const proposal = (isIdle && this.takeBack()) || next;
    if (typeof proposal !== 'string') this.own.started++;
    return proposal;
  }

  /** From the end that its borrower will reach last. */
  private takeBack(): Entrant | undefined {
    const loan = [...this.loans.values()].findLast(({ entrants }) => entrants.size > 0);
    const entrant = loan && [...loan.entrants.values()].at(-1);
    if (entrant) loan.entrants.delete(keyOf(entrant));
    this.noteLent();
    return entrant;
  }

  private noteLent(more = 0): void {
    this.proposer.noteLent([...this.loans.values()].reduce((count, { entrants }) => count + entrants.size, more));
  }

  private async keepLending(): Promise<void> {
    const { signal } = this.stopper;
    for (let ms = LONG_MS; await pause(ms, signal); ms = this.loans.size > 0 ? LOOK_MS : LONG_MS) {
      for (const [id, loan] of this.loans) await this.collect(id, loan);
      if (this.isWorthLending && this.context.ledger.standings.ranked.length > 0) await this.lend();
    }
  }

  private async collect(id: string, { entrants, offeredMs }: Loan): Promise<void> {
    const { ledger, plan } = this.context;
    const state = await this.lender.errands.look(id);
    if (state === 'taken' || (state === 'waiting' && performance.now() - offeredMs < OFFER_MS)) return;
    const rows: TrialRow[] = state === 'waiting' ? [] : state;
    if (state !== 'waiting' && rows.length === 0) this.isWorthLending = false;
    const saves = rows.flatMap(({ trial, reuseKey, weakChecks }) => {
      const entrant = entrantOf(plan, trial);
      if (!entrant || !entrants.delete(keyOf(entrant))) return [];
      ledger.weakChecks ??= weakChecks;
      this.proposer.observe?.({ ...entrant, trial });
      return ledger.record({ ...entrant, trial, reuseKey });
    });
    this.returned.push(...entrants.values());
    this.loans.delete(id);
    this.noteLent();
    await Promise.all([...saves, this.lender.errands.withdraw(id)]);
  }

  private async lend(): Promise<void> {
    const { plan, ledger } = this.context;
    const elapsedMs = performance.now() - this.startMs;
    const trialMs = elapsedMs / Math.max(1, this.own.ended);
    const leftMs = (plan.plannedTrials - ledger.standings.size) * trialMs;
    if (leftMs < LONG_MS) return;
    const idle = await this.lender.idleDevices();
    const fairMs = Math.min(leftMs / (idle + 1), ERRAND_MS.most);
    const errandMs = Math.min(fairMs, Math.max(ERRAND_MS.least, elapsedMs * ERRAND_MS.share));
    const size = clamp(Math.floor(errandMs / trialMs), 1, MAX_ERRAND_CONFIGS);
    while (this.loans.size < idle && !this.stopper.signal.aborted) {
      const entrants = await this.gather(size);
      if (entrants.length === 0) return;
      const id = await this.lender.offer(this.errandOf(entrants));
      const byKey = new Map(entrants.map((entrant) => [keyOf(entrant), entrant]));
      this.loans.set(id, { entrants: byKey, offeredMs: performance.now() });
      this.noteLent();
    }
  }

  private async gather(size: number): Promise<Entrant[]> {
    const entrants: Entrant[] = [];
    while (entrants.length < size && !this.stopper.signal.aborted) {
      this.noteLent(size);
      const next = this.proposer.propose();
      if (next === 'wait' || next === 'done') break;
      if (next !== 'later') entrants.push(next);
      this.noteLent(entrants.length);
      await setImmediate();
    }
    this.noteLent(entrants.length);
    return entrants;
  }

  private errandOf(entrants: Entrant[]): Pick<Errand, 'caseIndex' | 'yardsticks' | 'configs'> {
    const { ledger, job } = this.context;
    const { inOrder, ranked } = ledger.standings;
    const yardsticks = [inOrder.find(({ trial }) => trial.status === 'ok') as Entry, at(ranked, 0)];
    return {
      caseIndex: job.cases.indexOf(ledger),
      yardsticks: yardsticks.map((entry) => ({ key: keyOf(entry), trial: entry.trial, weakChecks: ledger.weakChecks })),
      configs: entrants.map(({ engine, point }) => ({ engine: engine.name, config: configAt(engine.space, point) })),
    };
  }
}
