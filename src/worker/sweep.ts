import { setImmediate } from 'node:timers/promises';
import { TrialFault } from '../job/trial.js';
import { Search } from '../search/search.js';
import { at } from '../util/collections.js';
import type { JobContext } from './context.js';
import { RunnerDied } from './runner.js';
import type { Entrant, Entry } from './standings.js';
import { runTrial, type TrialGate } from './trial.js';
import { failedTrial } from './trial-records.js';

/** Compiled configs that may wait for the device, for each compiler thread, before compiling pauses. */
const WAITING_PER_COMPILER = 3;

/** Drives a job's search: keeps the compilers full, and stores each trial as it ends. */
export class Sweep {
  private readonly search: Search;
  private readonly gate: TrialGate;
  /** Trials whose runner was killed for another's sake. */
  private readonly bystanders: Entrant[] = [];
  /** Trials that were under way in a runner that died. Each runs again alone, which shows whether it was the cause. */
  private readonly suspects: Entrant[] = [];
  private running = 0;
  private onTrialEnd = (): void => {};

  constructor(
    private readonly context: JobContext,
    stored: readonly Entry[],
  ) {
    const { plan, ledger, verifier, bench } = context;
    const defaults = plan.engines.flatMap(({ defaultPoint: point }, engine) => (point ? [{ engine, point }] : []));
    this.search = new Search(
      plan.engines.map(({ space }) => space),
      plan.spec.search,
      { first: defaults, parallelism: bench.stations.compilerCount },
    );
    for (const entry of stored) this.observe(entry);
    const baseline = stored.find(({ trial }) => trial.status === 'ok');
    const ready = ledger.phases.time('reference', () =>
      verifier.prepare(baseline?.engine.kernel.plan(baseline.point, bench.device.limits)),
    );
    this.gate = { ready, isStillWanted: () => !this.isTimeUp || ledger.standings.ranked.length === 0 };
  }

  async run(): Promise<void> {
    const { signal, verifier, abort } = this.context;
    const prepared = this.gate.ready.catch(abort);
    if (verifier.needsBaseline) await prepared;
    await this.launchAll().catch(abort);
    while (this.running > 0) await this.nextTrialEnd();
    await prepared;
    signal.throwIfAborted();
  }

  private get isTimeUp(): boolean {
    const { plan, ledger } = this.context;
    return (
      ledger.standings.size > 0 &&
      ledger.phases.elapsedMs / 1000 >= (plan.spec.search.maxSeconds ?? Number.POSITIVE_INFINITY)
    );
  }

  private async launchAll(): Promise<void> {
    const { signal, verifier, bench } = this.context;
    while (!signal.aborted && !this.isTimeUp) {
      const mustBeAlone = this.suspects.length > 0 || verifier.needsBaseline;
      if (this.running >= (mustBeAlone ? 1 : bench.stations.compilerCount * (1 + WAITING_PER_COMPILER))) {
        await this.nextTrialEnd();
        continue;
      }
      const suspect = this.suspects.shift();
      const next = suspect ?? this.bystanders.shift() ?? this.propose();
      if (next === 'done' || next === 'wait') {
        if (this.running === 0) return;
        await this.nextTrialEnd();
      } else if (next === 'later') await setImmediate();
      else if (mustBeAlone) await this.launch(next, suspect !== undefined);
      else void this.launch(next, false);
    }
  }

  private propose(): Entrant | 'later' | 'wait' | 'done' {
    const { plan, ledger } = this.context;
    const startMs = performance.now();
    const proposal = this.search.propose();
    ledger.phases.add('search', performance.now() - startMs);
    return typeof proposal === 'string'
      ? proposal
      : { engine: at(plan.engines, proposal.engine), point: proposal.point };
  }

  private observe({ engine, point, trial }: Entry): void {
    const candidate = { engine: this.context.plan.engines.indexOf(engine), point };
    this.search.observe(candidate, { timeMs: trial.timeMs, isFree: trial.status === 'unsupported' });
  }

  private async launch(entrant: Entrant, isSuspect: boolean): Promise<void> {
    this.running++;
    try {
      const entry = await this.attempt(entrant, isSuspect);
      if (entry) this.observe(entry);
      if (entry) await this.context.ledger.record(entry);
    } catch (error) {
      this.context.abort(error);
    } finally {
      this.running--;
      this.onTrialEnd();
    }
  }

  private async attempt(entrant: Entrant, isSuspect: boolean): Promise<Entry | undefined> {
    try {
      return await runTrial(this.context, entrant, this.gate);
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (isSuspect && !error.wasKilled) {
        return {
          ...entrant,
          trial: failedTrial(entrant, new TrialFault('device-lost', { message: error.message }), 0),
        };
      }
      (error.wasKilled && !isSuspect ? this.bystanders : this.suspects).push(entrant);
      return undefined;
    }
  }

  private nextTrialEnd(): Promise<void> {
    return new Promise((resolve) => {
      this.onTrialEnd = resolve;
    });
  }
}
