import { setImmediate } from 'node:timers/promises';
import { summariseDevice } from '../job/device.js';
import type { JobResult, Notice, Progress } from '../job/job.js';
import type { JobPlan } from '../plan/job-plan.js';
import { pointOf } from '../space/space.js';
import type { Claim, KeyedTrial } from '../store/claims.js';
import { TimerPool } from '../timing/slot-timer.js';
import { Phases } from './phases.js';
import type { Rig } from './rig.js';
import { type Entry, keyOf, Standings } from './standings.js';
import { deviceWarnings, trialWarnings } from './warnings.js';

/** Warnings that only a run can find, so a later worker carries them over. */
const CARRIED_OVER = new Set(['vacuous-check', 'weak-check']);

/** A job's trials and result, in memory and in the store. */
export class Ledger {
  readonly standings: Standings;
  readonly phases: Phases;
  readonly timers: TimerPool;
  private readonly initial: JobResult;
  private readonly notices = new Map<string, Notice>();
  private unsaved: KeyedTrial[] = [];
  private saving: Promise<void> | undefined;

  constructor(
    private readonly claim: Claim,
    private readonly plan: JobPlan,
    private readonly rig: Rig,
  ) {
    this.standings = new Standings(plan.engines);
    this.phases = new Phases(claim.result.phasesMs);
    this.timers = new TimerPool(claim.result.timers);
    this.initial = plan.initialResult();
    const carried = claim.result.warnings.filter(({ code }) => CARRIED_OVER.has(code));
    for (const notice of [...this.initial.warnings, ...deviceWarnings(rig.device), ...carried]) this.warn(notice);
  }

  /** Takes in the trials that earlier workers stored, and gives them in the order in which they ended. */
  async restore(): Promise<Entry[]> {
    const entries = (await this.claim.storedTrials()).flatMap((trial) => {
      const engine = this.plan.engines.find(({ name }) => name === trial.engine);
      const point = engine && pointOf(engine.space, trial.config);
      return engine && point ? [{ engine, point, trial }] : [];
    });
    for (const entry of entries) this.standings.set(entry);
    await this.claim.record([], this.result());
    return entries;
  }

  warn(notice: Notice): void {
    this.notices.set(notice.message, notice);
  }

  /** Resolves once the trial is stored. Trials that end together share a transaction. */
  record(entry: Entry): Promise<void> {
    this.standings.set(entry);
    this.unsaved.push({ key: keyOf(entry), trial: entry.trial });
    this.saving ??= setImmediate().then(() => {
      const trials = this.unsaved;
      [this.unsaved, this.saving] = [[], undefined];
      return this.phases.time('store', () => this.claim.record(trials, this.result()));
    });
    return this.saving;
  }

  result(): JobResult {
    const { standings, plan, rig } = this;
    return {
      verification: plan.verification,
      device: summariseDevice(rig.device),
      progress: this.progress(),
      best: standings.best(),
      engines: standings.engineResults(plan.spec.engines.map(({ name }) => name)),
      warnings: [...this.notices.values(), ...trialWarnings(standings, plan.verification, rig.guard.report)],
      phasesMs: this.phases.report(),
      timers: this.timers.totals,
      retakes: (this.claim.result.retakes ?? 0) + rig.guard.report.retakes,
    };
  }

  private progress(): Progress {
    const { size: done, ranked, counts } = this.standings;
    const { space, planned: budgeted } = this.initial.progress;
    const planned = Math.max(done, Math.min(space, budgeted + (counts.get('unsupported') ?? 0)));
    const seconds = this.phases.elapsedMs / 1000;
    const secondsLeft = Math.max(0, (this.plan.spec.search.maxSeconds ?? Number.MAX_VALUE) - seconds);
    const etaSeconds =
      done > 0 ? Number(Math.min(secondsLeft, (seconds / done) * (planned - done)).toFixed(1)) : undefined;
    return { ...this.initial.progress, planned, done, failed: done - ranked.length, etaSeconds };
  }
}
