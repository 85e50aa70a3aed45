import { setImmediate } from 'node:timers/promises';
import { summariseDevice } from '../job/device.js';
import type { JobResult, Notice, Progress } from '../job/job.js';
import type { JobPlan } from '../plan/job-plan.js';
import type { Claim, TrialRow } from '../store/claims.js';
import { TimerPool } from '../timing/slot-timer.js';
import { at, sum } from '../util/collections.js';
import { CaseLedger } from './case-ledger.js';
import { summariseCases, summariseSoFar } from './case-results.js';
import { Phases } from './phases.js';
import type { Rig } from './rig.js';
import type { Standings } from './standings.js';
import { deviceWarnings, trialWarnings } from './warnings.js';

/** A job's trials and result, in memory and in the store. */
export class Ledger {
  readonly cases: CaseLedger[];
  readonly phases: Phases;
  readonly timers: TimerPool;
  /** The cases whose own search and finals have ended. */
  casesDone: number;
  /** Shaders that had to be compiled, rather than found in a runner. */
  compiles: number;
  /** Where the search stands between its own bounds, for a strategy that has some. */
  position: string | undefined;
  private readonly initial: JobResult;
  private readonly notices = new Map<string, Notice>();
  private unsaved: TrialRow[] = [];
  private saving: Promise<void> | undefined;

  constructor(
    private readonly claim: Claim,
    private readonly plan: JobPlan,
    private readonly rig: Rig,
  ) {
    const earlier = claim.result;
    this.cases = plan.cases.map(
      (each, index) => new CaseLedger(each, plan.spec.cases && index, (row) => this.save(row)),
    );
    for (const [index, ledger] of this.cases.entries()) ledger.error = earlier.cases?.[index]?.error;
    this.phases = new Phases(earlier.phasesMs);
    this.timers = new TimerPool(earlier.timers);
    this.casesDone = earlier.progress.casesDone ?? 0;
    this.compiles = earlier.compiles ?? 0;
    this.initial = plan.initialResult();
    for (const notice of [...this.initial.warnings, ...deviceWarnings(rig.device)]) this.warn(notice);
  }

  /** Takes in the trials that earlier workers stored. */
  async restore(): Promise<void> {
    for (const row of await this.claim.storedTrials()) at(this.cases, row.trial.case ?? 0).restore(row);
    await this.save();
  }

  warn(notice: Notice): void {
    this.notices.set(notice.message, notice);
  }

  /** Stores the result, with a trial if there is one. Trials that end together share a transaction. */
  save(row?: TrialRow): Promise<void> {
    if (row) this.unsaved.push(row);
    this.saving ??= setImmediate().then(() => {
      const rows = this.unsaved;
      [this.unsaved, this.saving] = [[], undefined];
      return this.phases.time('store', () => this.claim.record(rows, this.result('running')));
    });
    return this.saving;
  }

  result(stage: 'running' | 'ended'): JobResult {
    const { cases, rig, initial } = this;
    const names = this.plan.spec.engines.map(({ name }) => name);
    const { standings } = at(cases, 0);
    const summary = this.plan.spec.cases
      ? (stage === 'ended' ? summariseCases : summariseSoFar)(cases, names)
      : { best: standings.best(), engines: standings.engineResults(names), warnings: [] };
    return {
      verification: initial.verification,
      device: summariseDevice(rig.device),
      progress: this.progress(),
      ...summary,
      warnings: [...this.notices.values(), ...trialWarnings(cases, rig.guard.report), ...summary.warnings],
      phasesMs: this.phases.report(),
      timers: this.timers.totals,
      retakes: (this.claim.result.retakes ?? 0) + rig.guard.report.retakes,
      compiles: this.compiles,
    };
  }

  private progress(): Progress {
    const total = (count: (standings: Standings) => number): number =>
      sum(this.cases.map(({ standings }) => count(standings)));
    const done = total(({ size }) => size);
    const { space, planned: budgeted } = this.initial.progress;
    const planned = Math.max(done, Math.min(space, budgeted + total(({ counts }) => counts.get('unsupported') ?? 0)));
    const seconds = this.phases.elapsedMs / 1000;
    const secondsLeft = Math.max(0, (this.plan.spec.search.maxSeconds ?? Number.MAX_VALUE) - seconds);
    return {
      ...this.initial.progress,
      planned,
      done,
      failed: done - total(({ ranked }) => ranked.length),
      reused: total(({ reused }) => reused),
      etaSeconds: done > 0 ? Number(Math.min(secondsLeft, (seconds / done) * (planned - done)).toFixed(1)) : undefined,
      casesDone: this.plan.spec.cases && this.casesDone,
      position: this.position,
    };
  }
}
