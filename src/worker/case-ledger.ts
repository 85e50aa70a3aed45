import type { CasePlan } from '../plan/job/case-plan.js';
import { pointOf } from '../space/space.js';
import type { Best, CaseResult, Notice } from '../spec/results/job.js';
import type { Trial } from '../spec/results/trial.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import { isWorthRepeating } from './reuse.js';
import { type Entrant, type Entry, keyOf, Standings } from './standings.js';

/** The config of a stored trial, where it is in this case's space. */
export function entrantOf({ engines }: CasePlan, trial: Pick<Trial, 'engine' | 'config'>): Entrant | undefined {
  const engine = engines.find(({ name }) => name === trial.engine);
  const point = engine && pointOf(engine.space, trial.config);
  return engine && point && { engine, point };
}

/** One case's trials and findings. */
export class CaseLedger {
  readonly standings: Standings;
  /** Why the case could not be tuned. */
  error: Notice | undefined;
  /** Warnings of outputs that a wrong kernel could easily pass. Undefined until a trial has been ok. */
  weakChecks: Notice[] | undefined;
  hostGbPerSecond: number | undefined;
  private cached: CaseResult | undefined;

  /** `index` is undefined in a job without cases. */
  constructor(
    readonly plan: CasePlan,
    readonly index: number | undefined,
    private readonly save: (row: TrialRow) => Promise<void>,
  ) {
    this.standings = new Standings(plan.engines);
  }

  /** Takes in a trial that an earlier worker stored. */
  restore({ trial, reuseKey, weakChecks }: TrialRow): void {
    const entrant = entrantOf(this.plan, trial);
    if (entrant) this.standings.set({ ...entrant, trial, reuseKey });
    this.weakChecks ??= weakChecks;
  }

  /** Resolves once the trial is stored. */
  record(entry: Entry): Promise<void> {
    const trial = { ...entry.trial, part: this.plan.part, case: this.index };
    this.standings.set({ ...entry, trial });
    this.cached = undefined;
    const reuseKey = isWorthRepeating(trial) ? undefined : entry.reuseKey;
    return this.save({
      key: `${this.plan.part ?? ''}/${this.index ?? 0}/${keyOf(entry)}`,
      trial,
      reuseKey,
      weakChecks: this.weakChecks,
    });
  }

  summary(): CaseResult {
    this.cached ??= { problem: this.plan.spec.problem, best: this.best() };
    return { ...this.cached, hostGbPerSecond: this.hostGbPerSecond, error: this.error };
  }

  private best(): Best | undefined {
    const best = this.standings.best();
    const { bytes, flops } = this.plan.work;
    return (
      best && { ...best, gbPerSecond: bytes && bytes / best.timeMs / 1e6, tflops: flops && flops / best.timeMs / 1e9 }
    );
  }
}
