import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { RunnerDied } from '../../device/device.js';
import { TrialFault } from '../../spec/faults.js';
import type { Candidate, TriedCandidate } from '../results/ranking.js';
import type { CaseTrials } from './case-trials.js';
import { failedTrial } from './trial-records.js';

/** Compiled configs that may wait for the device, for each compiler thread, before compiling pauses. */
const WAITING_PER_COMPILER = 6;
/** So that a page has the next trials while as many wait for one read-back, or for the network. */
const LEAST_UNDER_WAY_IN_A_BROWSER = 32;
const TIME_CHECK_MS = 50;

/** Says which configs to try. */
export interface Proposer {
  /** `later` asks to be called again soon, and `wait` after the next result. */
  propose(): Candidate | 'later' | 'wait' | 'done';
  observe?(tried: TriedCandidate): void;
  isTimeUp?(): boolean;
}

/** Proposes these configs in order, whatever their results. */
export function inTurn(candidates: readonly Candidate[]): Proposer {
  const untried = candidates.values();
  return { propose: () => untried.next().value ?? 'done' };
}

/** Runs what a proposer asks for: keeps the compilers full, and records each trial as it ends. */
export function sweep(trials: CaseTrials, proposer: Proposer): Promise<void> {
  return new Sweep(trials, proposer).run();
}

class Sweep {
  /** Trials whose runner was killed for another's sake. */
  private readonly bystanders: Candidate[] = [];
  /** Trials that were under way in a runner that died. Each runs again alone, which shows whether it was the cause. */
  private readonly suspects: Candidate[] = [];
  private readonly unwanted = new AbortController();
  private running = 0;
  private onTrialEnd = (): void => {};

  constructor(
    private readonly trials: CaseTrials,
    private readonly proposer: Proposer,
  ) {
    setMaxListeners(0, this.unwanted.signal);
  }

  async run(): Promise<void> {
    const { session, verifier } = this.trials;
    const abort = (reason: unknown): void => session.abort(reason);
    const watch = setInterval(() => this.dropLateTrials(), TIME_CHECK_MS);
    await this.launchAll().catch(abort);
    while (this.running > 0) await this.nextTrialEnd();
    clearInterval(watch);
    await verifier.settled().catch(abort);
    session.signal.throwIfAborted();
  }

  private get isTimeUp(): boolean {
    return this.trials.results.ranking.size > 0 && (this.proposer.isTimeUp?.() ?? false);
  }

  private get mostUnderWay(): number {
    const { session, device } = this.trials;
    const least = device.runtime === 'browser' ? LEAST_UNDER_WAY_IN_A_BROWSER : 0;
    return Math.max(least, session.parallelism * (1 + WAITING_PER_COMPILER));
  }

  /** Until one is ok, those under way are the job's only hope. */
  private dropLateTrials(): void {
    if (this.isTimeUp && this.trials.results.ranking.ranked.length > 0) this.unwanted.abort();
  }

  private async launchAll(): Promise<void> {
    const { session, verifier } = this.trials;
    while (!session.signal.aborted && session.acceptsNewConfigs && !this.isTimeUp) {
      const mustBeAlone = this.suspects.length > 0 || verifier.needsBaseline;
      if (this.running >= (mustBeAlone ? 1 : this.mostUnderWay)) {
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

  private async launch(candidate: Candidate, isSuspect: boolean): Promise<void> {
    this.running++;
    try {
      const tried = await this.attempt(candidate, isSuspect);
      if (!tried) return;
      this.proposer.observe?.(tried);
      const stored = this.trials.record(tried);
      this.dropLateTrials();
      await stored;
    } catch (error) {
      this.trials.session.abort(error);
    } finally {
      this.running--;
      this.onTrialEnd();
    }
  }

  private async attempt(candidate: Candidate, isSuspect: boolean): Promise<TriedCandidate | undefined> {
    try {
      return await this.trials.run(candidate, this.unwanted.signal);
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (isSuspect && !error.wasKilled) {
        const fault = new TrialFault('device-lost', { message: error.message });
        return { ...candidate, trial: failedTrial(candidate, fault, 0) };
      }
      (error.wasKilled && !isSuspect ? this.bystanders : this.suspects).push(candidate);
      return undefined;
    }
  }

  private nextTrialEnd(): Promise<void> {
    return new Promise((resolve) => {
      this.onTrialEnd = resolve;
    });
  }
}
