import { setImmediate } from 'node:timers/promises';
import type { RemoteBatch } from '../../queue/job-queue.js';
import type { TrialRecord } from '../../tuner/history.js';
import { candidateOf } from '../../tuner/results/case-results.js';
import { type Candidate, keyOf, type TriedCandidate } from '../../tuner/results/ranking.js';
import type { Distributor } from '../../tuner/search/search-case.js';
import { type Proposer, sweep } from '../../tuner/trials/sweep.js';
import { identify } from '../../tuner/trials/trial-records.js';
import { at, clamp } from '../../util/collections.js';
import { pause } from '../../util/promises.js';
import type { Peers } from './peers.js';
import { MAX_BATCH_MS } from './run-batch.js';

/** A search that is shorter, so far or from here on, would lose more by setting other devices up than it gained. */
const LONG_MS = 2000;
const LOOK_MS = 200;
/** A batch grows with the search, since each sets its device up anew. */
const BATCH_MS = { least: 2000, most: 0.8 * MAX_BATCH_MS, share: 0.5 };
const MAX_BATCH_CONFIGS = 1000;
/** An offer that nobody takes holds its configs back from the search. */
const OFFER_MS = 5000;

interface Offer {
  candidates: Map<string, Candidate>;
  offeredMs: number;
}

type RunningSearch = Parameters<Distributor>[0];

/**
 * Runs a search, and hands some of its configs to idle devices of the same model. It never waits for them: once it has
 * nothing else to do it runs their configs itself, so a device that dies or stalls costs only time.
 */
export function distributedSweep(search: RunningSearch, peers: Peers): Promise<void> {
  return new DistributedSweep(search, peers).run();
}

class DistributedSweep {
  private readonly offers = new Map<string, Offer>();
  private readonly returned: Candidate[] = [];
  private readonly stopper = new AbortController();
  private readonly startMs = performance.now();
  private readonly own = { started: 0, ended: 0 };
  private isWorthOffering = true;

  constructor(
    private readonly search: RunningSearch,
    private readonly peers: Peers,
  ) {}

  async run(): Promise<void> {
    const { trials, proposer } = this.search;
    const offering = this.keepOffering().catch((error) => trials.session.abort(error));
    const observe = (tried: TriedCandidate): void => {
      this.own.ended++;
      proposer.observe(tried);
    };
    const ownProposer = { propose: () => this.propose(), observe, isTimeUp: proposer.isTimeUp };
    try {
      await sweep(trials, ownProposer);
    } finally {
      this.stopper.abort();
      await offering;
    }
    // A batch, or a result that gave budget back, may have come after the sweep's last question.
    await sweep(trials, ownProposer);
    await Promise.all([...this.offers.keys()].map((id) => this.peers.batches.withdraw(id)));
  }

  private propose(): ReturnType<Proposer['propose']> {
    const next = this.returned.pop() ?? this.search.proposer.propose();
    const isIdle = next === 'done' || (next === 'wait' && this.own.started === this.own.ended);
    const proposal = (isIdle && this.takeBack()) || next;
    if (typeof proposal !== 'string') this.own.started++;
    return proposal;
  }

  /** From the end that the other device will reach last. */
  private takeBack(): Candidate | undefined {
    const offer = [...this.offers.values()].findLast(({ candidates }) => candidates.size > 0);
    const candidate = offer && [...offer.candidates.values()].at(-1);
    if (candidate) offer.candidates.delete(keyOf(candidate));
    this.noteRemote();
    return candidate;
  }

  private noteRemote(more = 0): void {
    this.search.proposer.noteRemote(
      [...this.offers.values()].reduce((count, { candidates }) => count + candidates.size, more),
    );
  }

  private async keepOffering(): Promise<void> {
    const { signal } = this.stopper;
    for (let ms = LONG_MS; await pause(ms, signal); ms = this.offers.size > 0 ? LOOK_MS : LONG_MS) {
      for (const [id, offer] of this.offers) await this.collect(id, offer);
      if (this.isWorthOffering && this.search.trials.results.ranking.ranked.length > 0) await this.offerMore();
    }
  }

  private async collect(id: string, { candidates, offeredMs }: Offer): Promise<void> {
    const { results, plan } = this.search.trials;
    const state = await this.peers.batches.look(id);
    if (state === 'taken' || (state === 'waiting' && performance.now() - offeredMs < OFFER_MS)) return;
    const records: TrialRecord[] = state === 'waiting' ? [] : state;
    if (state !== 'waiting' && records.length === 0) this.isWorthOffering = false;
    const saves = records.flatMap(({ trial, reuseKey, weakChecks }) => {
      const candidate = candidateOf(plan, trial);
      if (!candidate || !candidates.delete(keyOf(candidate))) return [];
      this.search.proposer.observe({ ...candidate, trial });
      return results.record({ ...candidate, trial, reuseKey, weakChecks });
    });
    this.returned.push(...candidates.values());
    this.offers.delete(id);
    this.noteRemote();
    await Promise.all([...saves, this.peers.batches.withdraw(id)]);
  }

  private async offerMore(): Promise<void> {
    const { plan, results } = this.search.trials;
    const elapsedMs = performance.now() - this.startMs;
    const trialMs = elapsedMs / Math.max(1, this.own.ended);
    const leftMs = (plan.plannedTrials - results.ranking.size) * trialMs;
    if (leftMs < LONG_MS) return;
    const idle = await this.peers.idleDevices();
    const fairMs = Math.min(leftMs / (idle + 1), BATCH_MS.most);
    const batchMs = Math.min(fairMs, Math.max(BATCH_MS.least, elapsedMs * BATCH_MS.share));
    const size = clamp(Math.floor(batchMs / trialMs), 1, MAX_BATCH_CONFIGS);
    while (this.offers.size < idle && !this.stopper.signal.aborted) {
      const candidates = await this.gather(size);
      if (candidates.length === 0) return;
      const id = await this.peers.offer(this.batchOf(candidates));
      const byKey = new Map(candidates.map((candidate) => [keyOf(candidate), candidate]));
      this.offers.set(id, { candidates: byKey, offeredMs: performance.now() });
      this.noteRemote();
    }
  }

  private async gather(size: number): Promise<Candidate[]> {
    const candidates: Candidate[] = [];
    while (candidates.length < size && !this.stopper.signal.aborted) {
      this.noteRemote(size);
      const next = this.search.proposer.propose();
      if (next === 'wait' || next === 'done') break;
      if (next !== 'later') candidates.push(next);
      this.noteRemote(candidates.length);
      await setImmediate();
    }
    this.noteRemote(candidates.length);
    return candidates;
  }

  private batchOf(candidates: Candidate[]): Pick<RemoteBatch, 'caseIndex' | 'earlierTrials' | 'configs'> {
    const { results } = this.search.trials;
    const earlier = [results.baseline as TriedCandidate, at(results.ranking.ranked, 0)];
    return {
      caseIndex: this.search.caseIndex,
      earlierTrials: earlier.map((tried) => ({
        key: keyOf(tried),
        trial: tried.trial,
        weakChecks: results.weakChecks,
      })),
      configs: candidates.map(identify),
    };
  }
}
