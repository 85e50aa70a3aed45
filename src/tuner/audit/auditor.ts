import { runnableOf } from '../../device/device.js';
import { type AuditPlan, planAudit } from '../../plan/audit/audit-plan.js';
import type { CasePlan } from '../../plan/job/case-plan.js';
import { orFault, TrialFault } from '../../spec/faults.js';
import type { Audit } from '../../spec/results/audit.js';
import { cached, clamp } from '../../util/collections.js';
import { allFinished } from '../../util/promises.js';
import { stageBudgetMs } from '../finals/contenders.js';
import { fallbacksIn } from '../results/fallbacks.js';
import type { JobResults } from '../results/job-results.js';
import { keyOf, type Ranking, type TimedCandidate } from '../results/ranking.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { failedTrial } from '../trials/trial-records.js';
import { incomplete, type Judged, judgeFindings } from './findings.js';
import { leastLike } from './next-to-audit.js';
import { Originals } from './originals.js';

/** For one case. Beyond the least count, an audit starts only while there is time. */
const BOUNDS = { leastAudits: 4, mostAudits: 32, leastMs: 2000, mostMs: 30_000 };
/** An audit is compiled ahead for so many of a device's compilers. */
const COMPILERS_PER_GUESS = 4;

const PASSED_OVER: Audit = { verdict: 'passed-over', warnings: [] };

function hasPassed({ audit }: TimedCandidate): boolean {
  return audit?.verdict === 'passed';
}

export function isAuditOn({ plan }: { plan: CasePlan }): boolean {
  return plan.spec.verify?.audit !== false;
}

/** Audits one case's configs before they win. A hazard fails a config only once another has passed. */
export class Auditor {
  private readonly ranking: Ranking;
  private readonly plans = new Map<string, AuditPlan>();
  private readonly verdicts = new Map<string, Promise<Judged>>();
  private readonly hazards = new Map<string, { config: TimedCandidate } & Required<Judged>>();
  private readonly originals: Originals;
  private readonly closing = new AbortController();
  private readonly budgetMs: number;
  private readonly spent = { audits: 0, ms: 0 };

  constructor(
    private readonly trials: CaseTrials,
    private readonly job: JobResults,
  ) {
    this.ranking = trials.results.ranking;
    this.originals = new Originals(trials.session);
    const stageMs = stageBudgetMs(trials.plan.spec.search.maxSeconds, job.cases.length);
    this.budgetMs = clamp(stageMs, BOUNDS.leastMs, BOUNDS.mostMs);
  }

  /** Has the likely winners' audits compiled ahead. Call it again as the ranking changes. */
  precompile(): void {
    const { trials, ranking, plans } = this;
    if (!isAuditOn(trials) || trials.device.software) return;
    const guesses = Math.ceil(trials.session.parallelism / COMPILERS_PER_GUESS);
    const likely = new Set([ranking.winner ?? [], fallbacksIn(trials.results), ranking.ranked.slice(0, 2)].flat());
    for (const config of [...likely].slice(0, guesses)) {
      if (config.audit || plans.has(keyOf(config)) || plans.size >= 2 * guesses) continue;
      const plan = orFault(() => this.planFor(config));
      if (plan instanceof TrialFault) continue;
      const instrumented = [plan, plan.original].flatMap((each) => each?.instrumented ?? []);
      trials.session.precompile(instrumented.map(runnableOf), this.closing.signal);
    }
  }

  /** Audits the winner, and its fallbacks for smaller devices. `settle` chooses the winner anew, after one has failed. */
  async auditAll(settle: () => Promise<void>): Promise<void> {
    if (!isAuditOn(this.trials)) return;
    const { winner } = this.ranking;
    // These compile side by side. Each verdict is then taken in its turn.
    const ahead = [winner ?? [], fallbacksIn(this.trials.results)].flat().filter(({ audit }) => !audit);
    if (ahead.length > 1 && !this.trials.device.software)
      await this.timed(() => allFinished(ahead.map((each) => this.judged(each))));
    await this.auditWinner(settle);
    const unaudited = (): TimedCandidate | undefined => fallbacksIn(this.trials.results).find(({ audit }) => !audit);
    for (let next = unaudited(); next; next = unaudited()) {
      if (this.mayGoOn || this.verdicts.has(keyOf(next))) await this.auditAlso(next);
      else await this.trials.results.recordAudit(next, PASSED_OVER);
    }
  }

  private async auditWinner(settle: () => Promise<void>): Promise<void> {
    const { ranking } = this;
    for (let winner = ranking.winner; winner && !winner.audit; winner = ranking.winner) {
      if (!this.mayGoOn) return this.passOverTheRest();
      if (await this.audit(winner)) return;
      if (!(await this.findOneThatPasses())) return this.keepHazards();
      await this.failHazards();
      await settle();
    }
  }

  /** For a config that is shipped beside the winner. False where it has been failed. */
  async auditAlso(config: TimedCandidate): Promise<boolean> {
    if (!isAuditOn(this.trials) || config.audit || (await this.audit(config))) return true;
    const hasBetter = this.ranking.ranked.some(hasPassed);
    await (hasBetter ? this.failHazards() : this.keepHazards());
    return !hasBetter;
  }

  private get mayGoOn(): boolean {
    const { audits, ms } = this.spent;
    return audits < BOUNDS.leastAudits || (audits < BOUNDS.mostAudits && ms < this.budgetMs);
  }

  close(): void {
    this.closing.abort();
  }

  /** True where it passed. */
  private async audit(config: TimedCandidate): Promise<boolean> {
    const { audit, hazard } = await this.timed(() => this.judged(config));
    this.spent.audits++;
    if (hazard) this.hazards.set(keyOf(config), { config, audit, hazard });
    else await this.trials.results.recordAudit(config, audit);
    return !hazard;
  }

  private async timed<T>(work: () => Promise<T>): Promise<T> {
    const startMs = performance.now();
    const result = await this.job.usage.time('audit', work);
    this.spent.ms += performance.now() - startMs;
    return result;
  }

  private judged(config: TimedCandidate): Promise<Judged> {
    return cached(this.verdicts, keyOf(config), () => this.judge(config));
  }

  private async judge(config: TimedCandidate): Promise<Judged> {
    const { trials } = this;
    try {
      const plan = this.planFor(config);
      await trials.verifier.ready();
      const { timeMs } = config.trial;
      const originalMs = Math.max(timeMs, this.ranking.usual?.trial.timeMs ?? 0);
      const judgeAlone = async (): Promise<Judged> =>
        judgeFindings(await trials.session.audit({ ...plan, timeMs, originalMs }), plan);
      return await (plan.original ? this.originals.judge(plan.original, originalMs, judgeAlone) : judgeAlone());
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      const warning = incomplete(`The winner's audit ended in ${error.status}. ${error.message}`);
      return { audit: { verdict: 'passed', warnings: [warning] } };
    }
  }

  private planFor(config: TimedCandidate): AuditPlan {
    const { plan, device } = this.trials;
    return cached(this.plans, keyOf(config), () => planAudit(this.trials.configOf(config), plan, device.limits));
  }

  /** Takes turns between the next fastest, which would win, and one that is unlike those with a hazard. */
  private async findOneThatPasses(): Promise<boolean> {
    const { ranking, hazards } = this;
    while (!ranking.ranked.some(hasPassed)) {
      const left = ranking.ranked.filter((each) => !hazards.has(keyOf(each)));
      const hazardous = [...hazards.values()].map(({ config }) => config);
      const next = hazards.size % 2 === 1 ? left[0] : leastLike(left, hazardous);
      if (!next) return false;
      if (!this.mayGoOn) {
        this.job.warn(
          incomplete(`The audit met its bound after ${hazards.size} configs. One of the others may be safe.`),
        );
        return false;
      }
      await this.audit(next);
    }
    return true;
  }

  private async failHazards(): Promise<void> {
    const failed = [...this.hazards.values()].map(({ config: { engine, point, trial }, hazard }) =>
      // With no reuse key: whether a hazard fails a config depends on the others in its job.
      this.trials.results.record({ engine, point, trial: failedTrial({ engine, point }, hazard, trial.compileMs) }),
    );
    this.hazards.clear();
    await Promise.all(failed);
  }

  private async keepHazards(): Promise<void> {
    await Promise.all(
      [...this.hazards.values()].map(({ config, audit }) => this.trials.results.recordAudit(config, audit)),
    );
    this.hazards.clear();
  }

  /** The bound is met, so the fastest config that has passed wins, and those ahead of it cannot. */
  private async passOverTheRest(): Promise<void> {
    const { ranking } = this;
    const saved: Promise<void>[] = [];
    for (let winner = ranking.winner; winner && !winner.audit; winner = ranking.winner)
      saved.push(this.trials.results.recordAudit(winner, PASSED_OVER));
    const message = `The audit met its bound after ${this.spent.audits} configs, so ${saved.length} that are faster than the winner were passed over.`;
    this.job.warn(incomplete(message));
    await Promise.all(saved);
  }
}
