import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import { TrialFault } from '../spec/faults.js';
import { Allowance } from './allowance.js';
import { finalistsIn } from './contenders.js';
import type { CaseContext } from './context.js';
import { COMPILES_PER_RUNNER } from './rig.js';
import { RunnerDied } from './runner.js';
import { type Entrant, keyOf } from './standings.js';

/** The runner has one of them already. More would queue, ahead of those that turn out to be needed. */
const MOST_GATHERED = 1 + COMPILES_PER_RUNNER;

/** Compiles the likely finalists in one runner while the device still has other work, so that the finals need not wait. */
export class Gathering {
  private readonly ending = new AbortController();
  private gathered = '';

  constructor(private readonly context: CaseContext) {}

  /** Call it once all configs are proposed, and again when the ranking may have changed. */
  update(): void {
    const { plan, bench, abort } = this.context;
    const likely = finalistsIn(this.context)
      .filter(({ trial }) => !trial.reusedFrom && !trial.measuredOn)
      .slice(0, MOST_GATHERED);
    const keys = likely.map(keyOf).sort().join(' ');
    if (plan.spec.timing.strategy !== 'auto' || likely.length < 2 || keys === this.gathered) return;
    this.gathered = keys;
    const configs = likely.flatMap((entry) => this.planOf(entry) ?? []);
    const { slot, missing } = bench.stations.venueFor(configs);
    const unwanted = this.ending.signal;
    for (const config of missing) {
      const allowance = new Allowance(plan.spec.timing.timeoutSeconds, likely.length);
      bench.compile(config, allowance, { slot, unwanted }).then(
        (program) => program.release(),
        // The finals meet such a fault themselves.
        (error) => error instanceof TrialFault || error instanceof RunnerDied || unwanted.aborted || abort(error),
      );
    }
  }

  end(): void {
    this.ending.abort();
  }

  /** A leader from before a restart may no longer fit the limits. */
  private planOf({ engine, point }: Entrant): ConfigPlan | undefined {
    try {
      return engine.kernel.plan(point, this.context.bench.device.limits);
    } catch (error) {
      if (error instanceof TrialFault) return undefined;
      throw error;
    }
  }
}
