import { TrialFault } from '../../spec/faults.js';
import { systemClock } from '../../timing/clock.js';
import { takeSecondLooks } from '../../timing/second-looks.js';
import { at } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { allFinished } from '../../util/promises.js';
import { Random } from '../../util/random.js';
import { havePairs } from '../results/gains.js';
import type { JobResults } from '../results/job-results.js';
import { keyOf, type Ranking, type TimedCandidate } from '../results/ranking.js';
import { isTooLateToCompile } from '../search/compile-times.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { inTurn, sweep } from '../trials/sweep.js';
import {
  affordable,
  finalistsIn,
  isRemote,
  leadersIn,
  likelyFinalistsIn,
  roughLeaders,
  stageBudgetMs,
} from './contenders.js';

/** New times can bring forward a config that was left out, which then gets its turn. This bounds that. */
const MAX_PASSES = 3;
const CHEAP_ROUND_MS = 5;
/** A runner has one of them already, and compiles two at once. More would queue, ahead of those that are needed. */
const MOST_PRECOMPILED = 3;
/** A first time is replaced only where it was plainly too long. */
const REPLACED_BELOW = 0.9;
const FINALS_ID_LENGTH = 12;

/** What follows a case's search: its leaders are timed again, until it is clear which is the fastest. */
export class Finals {
  private readonly ranking: Ranking;
  private readonly budgetMs: number;
  private readonly hasRounds: boolean;
  private readonly closing = new AbortController();
  private precompiled = '';
  private hasSettled = false;

  constructor(
    private readonly trials: CaseTrials,
    private readonly job: JobResults,
  ) {
    const { search, timing } = trials.plan.spec;
    this.ranking = trials.results.ranking;
    this.budgetMs = stageBudgetMs(search.maxSeconds, job.cases.length);
    this.hasRounds = timing.strategy === 'auto';
  }

  /** Has the likely finalists compiled while the device still has other work. Call it again as the ranking changes. */
  precompile(): void {
    const likely = likelyFinalistsIn(this.ranking, this.budgetMs)
      .filter(({ trial }) => !trial.reusedFrom && !trial.measuredOn)
      .slice(0, MOST_PRECOMPILED);
    const keys = likely.map(keyOf).sort().join(' ');
    if (!this.hasRounds || likely.length < 2 || keys === this.precompiled) return;
    this.precompiled = keys;
    this.trials.precompile(likely, this.closing.signal);
  }

  /** Call it again once the winner has been ruled out. That costs nothing where the next has had its finals. */
  async settle(): Promise<void> {
    if (!this.hasRounds) return this.repeatRemoteLeaders();
    if (this.wasSettledBefore || (this.hasSettled && this.haveAllMet)) return;
    this.hasSettled = true;
    this.precompile();
    const isShared = (): boolean => (this.job.interruptions?.interruptions ?? 0) > 0;
    const settle = async (): Promise<void> => {
      await this.correctInterrupted();
      const wasKnown = isShared();
      await this.narrowDown();
      if (wasKnown || !isShared()) return;
      await this.correctInterrupted();
      await this.narrowDown();
    };
    await this.job.usage.time('finals', () => this.despiteFaults(settle));
  }

  /** Makes these times precise. */
  refine(rough: TimedCandidate[]): Promise<void> {
    return this.despiteFaults(() => this.refineEach(rough));
  }

  close(): void {
    this.closing.abort();
  }

  /** Where nothing is new, and the finalists come from one job, they have met there. */
  private get wasSettledBefore(): boolean {
    const { ranked, leader, winner } = this.ranking;
    const sources = new Set(finalistsIn(this.ranking, this.budgetMs).map(({ trial }) => trial.reusedFrom));
    // That job may have had another default, and this one must not win for want of samples.
    const isUntested = winner !== leader && !winner?.trial.finalsId;
    return ranked.every(({ trial }) => trial.reusedFrom) && sources.size <= 1 && !isUntested;
  }

  /** In the same rounds, unless the budget leaves the default out. */
  private get hasLeaderMetDefault(): boolean {
    const { leader, usual } = this.ranking;
    if (!leader?.trial.finalist) return false;
    return !usual || havePairs(leader, usual) || !finalistsIn(this.ranking, this.budgetMs).includes(usual);
  }

  private get haveAllMet(): boolean {
    return this.hasLeaderMetDefault && finalistsIn(this.ranking, this.budgetMs).every(({ trial }) => trial.finalist);
  }

  private get isLedByRemote(): boolean {
    const { leader } = this.ranking;
    return !!leader && isRemote(leader);
  }

  /** A named timing strategy has no rounds, but the leaders that other devices timed run again on this one. */
  private async repeatRemoteLeaders(): Promise<void> {
    const { trials } = this;
    for (let pass = 0; trials.session.acceptsNewConfigs && (pass < MAX_PASSES || this.isLedByRemote); pass++) {
      const remote = leadersIn(this.ranking).filter(isRemote);
      await sweep(trials, inTurn(remote.map(({ engine, point }) => ({ engine, point }))));
    }
  }

  private async narrowDown(): Promise<void> {
    const { ranking, trials } = this;
    const { maxSeconds = Number.POSITIVE_INFINITY } = trials.plan.spec.search;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const isLate = isTooLateToCompile(ranking, this.job.usage.elapsedMs / 1000, maxSeconds);
      await this.refineEach(roughLeaders(ranking, { isLate, sharesSpans: trials.session.sharesSpans }));
    }
    for (let pass = 0; pass < MAX_PASSES; ) {
      if ((await this.holdRounds()) === 'failed') continue;
      pass = this.hasLeaderMetDefault ? MAX_PASSES : pass + 1;
    }
    // Among many near ties the passes can run out with another device's time in the lead.
    while (this.isLedByRemote) await this.refineOne(ranking.leader as TimedCandidate);
  }

  /** `failed` where a finalist did, and the others have yet to meet. */
  private async holdRounds(): Promise<'held' | 'failed'> {
    const { trials } = this;
    const finalists = finalistsIn(this.ranking, this.budgetMs);
    // Even a lone finalist gets its rounds where they are cheap: its uncertainty should come from more than one submit.
    const isSettled = (each: TimedCandidate): boolean =>
      each.trial.converged && !isRemote(each) && (trials.device.software || each.trial.timeMs > CHEAP_ROUND_MS);
    if (finalists.length <= 1 && finalists.every(isSettled)) return 'held';
    const retimed = await trials.retime('finals', finalists);
    const finalsId = digest(retimed.map(({ trial }) => [trial.config, trial.samplesMs])).slice(0, FINALS_ID_LENGTH);
    await Promise.all(
      retimed.map((each) => trials.results.record({ ...each, trial: { ...each.trial, finalist: true, finalsId } })),
    );
    return retimed.every(({ trial }) => trial.status === 'ok') ? 'held' : 'failed';
  }

  private async refineEach(rough: TimedCandidate[]): Promise<void> {
    await allFinished(affordable(rough, this.budgetMs).map((each) => this.refineOne(each)));
  }

  private async refineOne(rough: TimedCandidate): Promise<void> {
    await this.trials.results.record(at(await this.trials.retime('refine', [rough]), 0));
  }

  /** Corrects the times that other work on the device has lengthened. */
  private correctInterrupted(): Promise<void> {
    const { trials, job } = this;
    return takeSecondLooks(this.ranking.ranked, {
      drift: () => job.interruptions,
      clock: systemClock(),
      random: new Random(trials.plan.spec.search.seed),
      searchedMs: job.usage.elapsedMs / job.cases.length,
      mostMs: this.budgetMs,
      async look(suspect) {
        if (suspect.trial.reusedFrom || suspect.trial.finalist) return;
        const again = at(await trials.retime('spot-check', [suspect]), 0);
        if ((again.trial.timeMs ?? 0) < suspect.trial.timeMs * REPLACED_BELOW) await trials.results.record(again);
      },
    });
  }

  /** For a fault that is no one config's. */
  private async despiteFaults(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      const message = `The finals ended in ${error.status}, so the leaders rank by their first times. ${error.message}`;
      this.job.warn({ code: 'noisy', message });
    }
  }
}
