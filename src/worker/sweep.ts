import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { TrialFault } from '../spec/faults.js';
import type { CaseContext } from './context.js';
import { RunnerDied } from './runner.js';
import type { Entrant, Entry } from './standings.js';
import { runTrial } from './trial.js';
import { failedTrial } from './trial-records.js';

/** Compiled configs that may wait for the device, for each compiler thread, before compiling pauses. */
const WAITING_PER_COMPILER = 6;
const TIME_CHECK_MS = 50;

/** Says which configs to try. */
export interface Proposer {
  /** `later` asks to be called again soon, and `wait` after the next result. */
  propose(): Entrant | 'later' | 'wait' | 'done';
  observe?(entry: Entry): void;
  isTimeUp?(): boolean;
}

/** Proposes these configs in order, whatever their results. */
export function inTurn(entrants: readonly Entrant[]): Proposer {
  const untried = entrants.values();
  return { propose: () => untried.next().value ?? 'done' };
}

/** Runs what a proposer asks for: keeps the compilers full, and stores each trial as it ends. */
export class Sweep {
  /** Trials whose runner was killed for another's sake. */
  private readonly bystanders: Entrant[] = [];
  /** Trials that were under way in a runner that died. Each runs again alone, which shows whether it was the cause. */
  private readonly suspects: Entrant[] = [];
  private readonly unwanted = new AbortController();
  private running = 0;
  private onTrialEnd = (): void => {};

  constructor(
    private readonly context: CaseContext,
    private readonly proposer: Proposer,
  ) {
    setMaxListeners(0, this.unwanted.signal);
  }

  async run(): Promise<void> {
    const { signal, verifier, abort } = this.context;
    const watch = setInterval(() => this.dropLateTrials(), TIME_CHECK_MS);
    await this.launchAll().catch(abort);
    while (this.running > 0) await this.nextTrialEnd();
    clearInterval(watch);
    await verifier.settled().catch(abort);
    signal.throwIfAborted();
  }

  private get isTimeUp(): boolean {
    return this.context.ledger.standings.size > 0 && (this.proposer.isTimeUp?.() ?? false);
  }

  /** Until one is ok, those under way are the job's only hope. */
  private dropLateTrials(): void {
    if (this.isTimeUp && this.context.ledger.standings.ranked.length > 0) this.unwanted.abort();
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
      const next = suspect ?? this.bystanders.shift() ?? this.proposer.propose();
      if (next === 'later') await setImmediate();
      else if (typeof next === 'string' && this.running === 0) return;
      else if (typeof next === 'string') await this.nextTrialEnd();
      else if (mustBeAlone) await this.launch(next, suspect !== undefined);
      else {
        void this.launch(next, false);
        // Proposing and planning take a millisecond or more, and a runner may be waiting to be given the device.
        await setImmediate();
      }
    }
  }

  private async launch(entrant: Entrant, isSuspect: boolean): Promise<void> {
    this.running++;
    try {
      const entry = await this.attempt(entrant, isSuspect);
      if (!entry) return;
      this.proposer.observe?.(entry);
      if (!entry.trial.reusedFrom) this.context.job.counters.add('trials', entry.trial.status);
      const stored = this.context.ledger.record(entry);
      this.dropLateTrials();
      await stored;
    } catch (error) {
      this.context.abort(error);
    } finally {
      this.running--;
      this.onTrialEnd();
    }
  }

  private async attempt(entrant: Entrant, isSuspect: boolean): Promise<Entry | undefined> {
    try {
      return await runTrial(this.context, entrant, this.unwanted.signal);
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (isSuspect && !error.wasKilled) {
        const fault = new TrialFault('device-lost', { message: error.message });
        return { ...entrant, trial: failedTrial(entrant, fault, 0) };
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
