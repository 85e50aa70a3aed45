import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { type JobPlan, overParts } from '../plan/job/job-plan.js';
import { inPart } from '../plan/job/parts.js';
import { summariseDevice } from '../spec/results/device.js';
import type { JobResult, Notice, Progress } from '../spec/results/job.js';
import type { CounterStore } from '../store/counters.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import type { Claim } from '../store/scheduling/claim.js';
import { TimerPool } from '../timing/slot-timer.js';
import { sum } from '../util/collections.js';
import { CaseLedger } from './case-ledger.js';
import { PartLedger } from './part-ledger.js';
import { Phases } from './phases.js';
import type { Rig } from './rig.js';
import type { Standings } from './standings.js';
import { DEVICE_CHANGED, deviceWarnings, trialWarnings } from './warnings.js';

/** A write holds this thread for a millisecond or two however few its trials, and runners wait on it meanwhile. */
const GATHER_MS = 12;

/** A job's trials and result, in memory and in the store. */
export class Ledger {
  readonly parts: PartLedger[];
  /** Those of all parts. */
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
  private readonly writing = new Mutex();
  private lastWriteMs = Number.NEGATIVE_INFINITY;
  private saving: Promise<void> | undefined;

  constructor(
    private readonly claim: Pick<Claim, 'result' | 'storedTrials' | 'record'>,
    private readonly plan: JobPlan,
    private readonly rig: Rig,
    readonly counters: CounterStore,
  ) {
    const earlier = claim.result;
    this.parts = plan.parts.map(({ name, cases }, partIndex) => {
      const before = (earlier.parts?.[partIndex] ?? earlier).cases;
      const ledgers = cases.map((each, index) => {
        const ledger = new CaseLedger(each, each.spec.cases && index, (row) => this.save(row));
        return Object.assign(ledger, {
          error: before?.[index]?.error,
          hostGbPerSecond: before?.[index]?.hostGbPerSecond,
        });
      });
      return new PartLedger(name, ledgers);
    });
    this.cases = this.parts.flatMap(({ cases }) => cases);
    this.phases = new Phases(earlier.phasesMs, (phase, ms) => counters.add('phase_seconds', phase, ms / 1000));
    this.timers = new TimerPool(earlier.timers);
    this.casesDone = earlier.progress.casesDone ?? 0;
    this.compiles = earlier.compiles ?? 0;
    this.initial = plan.initialResult();
    for (const notice of [...this.initial.warnings, ...deviceWarnings(rig.device)]) this.warn(notice);
  }

  siblingsOf(ledger: CaseLedger): CaseLedger[] {
    return this.cases.filter(({ plan }) => plan.part === ledger.plan.part);
  }

  /** Takes in the trials that earlier workers stored. */
  async restore(): Promise<void> {
    const hasFinals = this.plan.spec.timing.strategy === 'auto';
    for (const { deviceId, trial, ...row } of await this.claim.storedTrials()) {
      const elsewhere = deviceId === this.rig.device.id ? undefined : deviceId;
      // Such a mark has a leader timed again, which a named strategy does only to the trials that it lent.
      const measuredOn = hasFinals || trial.measuredOn ? elsewhere : undefined;
      if (elsewhere && !measuredOn) this.warn(DEVICE_CHANGED);
      const ledger = this.parts.find(({ name }) => name === trial.part)?.cases[trial.case ?? 0];
      ledger?.restore({ ...row, trial: { ...trial, measuredOn } });
    }
    await this.save();
  }

  warn(notice: Notice): void {
    this.notices.set(notice.message, notice);
  }

  /** Stores the result, with a trial if there is one. Trials that end close together share a write. */
  save(row?: TrialRow): Promise<void> {
    if (row) this.unsaved.push(row);
    this.saving ??= this.writing.runExclusive(async () => {
      const pauseMs = this.lastWriteMs + GATHER_MS - performance.now();
      await (pauseMs > 0 ? sleep(pauseMs) : setImmediate());
      this.lastWriteMs = performance.now();
      const rows = this.unsaved;
      [this.unsaved, this.saving] = [[], undefined];
      return this.phases.time('store', () => this.claim.record(rows, this.result()));
    });
    return this.saving;
  }

  /** The job has failed where all its parts have. */
  result(): JobResult {
    const { cases, rig, initial } = this;
    const summaries = this.parts.map((part) => ({ name: part.name, ...part.summary() }));
    const failures = summaries.flatMap(({ name, error }) => (error ? inPart(name, error) : []));
    const hasFailed = failures.length === summaries.length;
    const partWarnings = [
      ...summaries.flatMap(({ name, warnings }) => warnings.map((warning) => inPart(name, warning))),
      ...(hasFailed ? [] : failures.map(({ message }) => ({ code: 'part-failed', message }))),
    ];
    return {
      verification: initial.verification,
      device: summariseDevice(rig.device),
      progress: this.progress(),
      ...overParts(summaries.map(({ warnings: _warnings, ...summary }) => summary)),
      error: hasFailed ? failures[0] : undefined,
      warnings: [...this.notices.values(), ...trialWarnings(cases, rig.guard.report), ...partWarnings],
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
      casesDone: this.cases.length > 1 ? this.casesDone : undefined,
      position: this.position,
    };
  }
}
