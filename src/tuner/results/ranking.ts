import type { Engine } from '../../plan/kernel/engine.js';
import { comparePoints, type Point, pointKey } from '../../space/space.js';
import type { Audit } from '../../spec/results/audit.js';
import type { Best, EngineResult, Notice, Timed } from '../../spec/results/job.js';
import { isMismatch, type Trial, type TrialStatus } from '../../spec/results/trial.js';
import { areTied, type Estimate, forecastUncertaintyMs } from '../../timing/statistics.js';
import { auditOf } from './audit-summary.js';
import { gainerAmong, keptSamples } from './gains.js';

const MAX_TIES = 32;
/** So many of the fastest are compared with the default. */
export const MAX_RIVALS = 32;

/** A config of one engine. */
export interface Candidate {
  engine: Engine;
  point: Point;
}

export interface TriedCandidate extends Candidate {
  trial: Trial;
  reuseKey?: string;
  audit?: Audit;
  /** Only on its way to the case's results, which keep the first. */
  weakChecks?: Notice[];
  /** Only in a ranking: enough of the trial's samples to judge a gain by. */
  keptMs?: readonly number[];
}

export type TimedCandidate = TriedCandidate & { trial: Estimate };

export function keyOf({ engine, point }: Candidate): string {
  return `${engine.index}:${pointKey(point)}`;
}

export function isDefault({ engine: { defaultPoint }, point }: Candidate): boolean {
  return defaultPoint !== undefined && comparePoints(defaultPoint, point) === 0;
}

/** A name for each of its values, which other configs of its engine may share. */
export function traitsOf({ engine, point }: Candidate): string[] {
  return point.map((value, axis) => `${engine.index}/${axis}/${value}`);
}

/** Fastest first. Equal times go by submitted order, never by the order in which results came. */
function compare(left: TimedCandidate, right: TimedCandidate): number {
  const byTime = left.trial.timeMs - right.trial.timeMs;
  return byTime || left.engine.index - right.engine.index || comparePoints(left.point, right.point);
}

function isTimed(entry: TriedCandidate | undefined): entry is TimedCandidate {
  return entry?.trial.status === 'ok';
}

/** The one place that says which trials can be a winner. */
export function isEligible({ trial, audit }: TimedCandidate): boolean {
  return trial.status === 'ok' && audit?.verdict !== 'passed-over';
}

/** A case's trials so far, ranked. */
export class Ranking {
  readonly ranked: TimedCandidate[] = [];
  readonly counts = new Map<TrialStatus, number>();
  /** Ok trials whose rule gave up, and those whose samples had to be kept under drift. */
  readonly doubtful = { noisy: 0, drifted: 0 };
  reused = 0;
  /** Wrong results with other outputs than the right ones, and not those that only the audit faulted. */
  mismatched = 0;
  private readonly entries = new Map<string, TriedCandidate>();
  private readonly failedByEngine = new Map<string, number>();
  private readonly bestByEngine = new Map<Engine, TimedCandidate>();

  constructor(
    private readonly engines: readonly Engine[],
    readonly isSoftware = false,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  /** In the order in which they first ended. */
  get inOrder(): TriedCandidate[] {
    return [...this.entries.values()];
  }

  get(key: string): TriedCandidate | undefined {
    return this.entries.get(key);
  }

  /** The fastest first, and the failed ones last. */
  sorted(count: number): Trial[] {
    return [...this.ranked, ...this.inOrder.filter((entry) => !isTimed(entry))]
      .slice(0, count)
      .map(({ trial }) => trial);
  }

  failedOf(engineName: string): number {
    return this.failedByEngine.get(engineName) ?? 0;
  }

  /** The defaults that are ok, fastest first. */
  get defaults(): TimedCandidate[] {
    return this.engines.flatMap((engine) => this.defaultOf(engine) ?? []).sort(compare);
  }

  /** The fastest that can win. */
  get leader(): TimedCandidate | undefined {
    return this.ranked.find(isEligible);
  }

  /** The default that a gain is measured against. */
  get usual(): TimedCandidate | undefined {
    const { defaults } = this;
    return defaults.find(isEligible) ?? defaults[0];
  }

  /**
   * The config to ship: the default, unless another is surely faster. It follows from the trials alone, so a restart
   * or reuse finds the same one.
   */
  get winner(): TimedCandidate | undefined {
    const { leader } = this;
    return leader && this.choose(leader, this.usual);
  }

  /** Adds a trial, or replaces an earlier one of the same config. */
  set(entry: TriedCandidate): void {
    const earlier = this.entries.get(keyOf(entry));
    if (earlier) this.remove(earlier);
    // Samples have been saved, and a long job's would fill memory here.
    const kept = { ...entry, keptMs: keptSamples(entry), trial: { ...entry.trial, samplesMs: [] } };
    this.entries.set(keyOf(entry), kept);
    this.count(kept, 1);
    if (!isTimed(kept)) return;
    this.ranked.splice(this.positionOf(kept), 0, kept);
    const engineBest = this.bestByEngine.get(entry.engine);
    if (!engineBest || compare(kept, engineBest) < 0) this.bestByEngine.set(entry.engine, kept);
  }

  best(): Best | undefined {
    const { winner } = this;
    if (!winner) return undefined;
    const others = this.ranked.slice(0, MAX_TIES + 1).filter((other) => other !== winner && isEligible(other));
    const ties = others.filter(({ trial }) => trial.timeMs < winner.trial.timeMs || areTied(trial, winner.trial));
    return { ...this.asBest(winner, this.usual), ties: ties.slice(0, MAX_TIES).map(asTimed) };
  }

  /** In the order of `names`, which also lists the engines that do not run. */
  engineResults(names: readonly string[]): EngineResult[] {
    const { winner } = this;
    const others = [...this.bestByEngine.values()]
      .filter(({ engine }) => engine !== winner?.engine)
      .map((fastest) => this.winnerOfEngine(fastest));
    const order = [...(winner ? [winner] : []), ...others.sort(compare)];
    return names.map((name) => {
      const position = order.findIndex(({ engine }) => engine.name === name);
      const entry = order[position];
      const best = entry && this.asBest(entry, this.defaultOf(entry.engine));
      return { name, rank: entry ? position + 1 : null, best, failed: this.failedOf(name) };
    });
  }

  private winnerOfEngine(fastest: TimedCandidate): TimedCandidate {
    const { engine } = fastest;
    const leader = isEligible(fastest)
      ? fastest
      : this.ranked.find((each) => each.engine === engine && isEligible(each));
    return leader ? this.choose(leader, this.defaultOf(engine), engine) : fastest;
  }

  private choose(leader: TimedCandidate, usual: TimedCandidate | undefined, engine?: Engine): TimedCandidate {
    if (!usual || !isEligible(usual)) return leader;
    return this.gainerOver(usual, leader, engine) ?? usual;
  }

  /** `leader` or one behind it, of that engine where one is given. */
  private gainerOver(usual: TimedCandidate, leader: TimedCandidate, engine?: Engine): TimedCandidate | undefined {
    const first = this.positionOf(leader);
    const ahead = this.ranked.slice(first, Math.min(first + MAX_RIVALS, this.positionOf(usual)));
    const rivals = ahead.filter((each) => isEligible(each) && (engine ?? each.engine) === each.engine);
    return gainerAmong(rivals, usual, this.isSoftware);
  }

  private asBest(entry: TimedCandidate, usual: TimedCandidate | undefined): Best {
    const best = { ...asTimed(entry), requires: entry.trial.requires, audit: auditOf([entry]) };
    if (!usual) return best;
    const ratio = usual.trial.timeMs / entry.trial.timeMs;
    // A default that cannot win is replaced even where that gains nothing.
    const isSure = ratio <= 1 || isEligible(usual) || this.gainerOver(usual, entry) === entry;
    return { ...best, speedup: isSure ? ratio : 1 };
  }

  private defaultOf(engine: Engine): TimedCandidate | undefined {
    const entry = engine.defaultPoint && this.entries.get(keyOf({ engine, point: engine.defaultPoint }));
    return isTimed(entry) ? entry : undefined;
  }

  private remove(entry: TriedCandidate): void {
    this.count(entry, -1);
    if (!isTimed(entry)) return;
    this.ranked.splice(this.positionOf(entry), 1);
    const successor = this.ranked.find(({ engine }) => engine === entry.engine);
    if (successor) this.bestByEngine.set(entry.engine, successor);
    else this.bestByEngine.delete(entry.engine);
  }

  private count({ engine, trial }: TriedCandidate, change: number): void {
    this.counts.set(trial.status, (this.counts.get(trial.status) ?? 0) + change);
    if (trial.reusedFrom) this.reused += change;
    if (isMismatch(trial)) this.mismatched += change;
    if (trial.status !== 'ok') this.failedByEngine.set(engine.name, this.failedOf(engine.name) + change);
    else if (!trial.converged && !trial.dropped) this.doubtful.noisy += change;
    if (trial.status === 'ok' && trial.slowdown) this.doubtful.drifted += change;
  }

  private positionOf(entry: TimedCandidate): number {
    let [low, high] = [0, this.ranked.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(this.ranked[middle] as TimedCandidate, entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function asTimed({ trial }: TimedCandidate): Timed {
  return {
    engine: trial.engine,
    config: trial.config,
    timeMs: trial.timeMs,
    uncertaintyMs: forecastUncertaintyMs(trial),
  };
}
