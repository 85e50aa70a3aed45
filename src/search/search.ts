import { type Point, pointKey, type Space } from '../space/space.js';
import type { Search as SearchSettings, StrategyName } from '../spec/job/search-spec.js';
import { at, sum } from '../util/collections.js';
import { Random } from '../util/random.js';
import { byPriority, type EngineProgress } from './shares.js';
import { STRATEGIES } from './strategies.js';
import { type Prior, type Strategy, TriedPoints } from './strategy.js';

/** A config of one of the competing engines. */
export interface Candidate {
  engine: number;
  point: Point;
}

export interface Outcome {
  /** Undefined where the config failed. */
  timeMs?: number;
  /** It cost nothing, so it does not count towards `maxTrials`. */
  isFree?: boolean;
}

export interface SearchOptions {
  /** Tried before any strategy is asked. */
  first?: Candidate[];
  /** For each engine. */
  priors?: Prior[][];
  elapsedSeconds?: () => number;
  onGiveUp?: () => void;
  /** How many configs can compile at once. */
  parallelism?: number;
  /** Then order matters, even where `maxTrials` covers the space. By default, where there is a time limit. */
  mayEndEarly?: boolean;
}

interface EngineSearch extends EngineProgress {
  index: number;
  strategy: Strategy;
  tried: TriedPoints;
  /** The keys of the points that have no result yet. */
  outstanding: Set<string>;
  /** How often in a row its strategy has said `later`. */
  delays: number;
  isDone: boolean;
}

/** Free trials do count past this, or a huge space that the device cannot run at all would never end. */
const REFUNDS_PER_TRIAL = 20;
const MIN_REFUNDS = 2000;
/** An engine keeps its turn while its model is fitted, but not through a long walk that finds nothing. */
const MAX_DELAYS = 64;
export const DEFAULT_PARALLELISM = 16;
/** A config proposed ahead of results is chosen without them, which costs most while results are few. */
const FIRST_BATCH = 8;
const RESULTS_PER_OUTSTANDING = 6;
const RESULTS_PER_REMOTE = 2;
/** Under a time limit an idle compiler costs more than a poor choice, and some configs are waiting for the device. */
const TIMED_LEAD = 1.25;
/** What renews a search's `patience`. */
const LEAST_GAIN = 1.01;

/** Order does not matter to a search that is sure to try everything. */
function strategyFor(
  spaces: readonly Space[],
  { strategy, maxTrials }: SearchSettings,
  mayEndEarly: boolean,
): StrategyName {
  const isCovered = sum(spaces.map(({ size }) => size)) <= (maxTrials ?? Number.POSITIVE_INFINITY);
  return strategy === 'auto' && isCovered && !mayEndEarly ? 'exhaustive' : strategy;
}

/** One search over all engines: divides the trials among them, and keeps to the budget. */
export class Search {
  /** Whether its choices depend on results. */
  readonly learns: boolean;
  private readonly engines: EngineSearch[];
  private readonly first: Candidate[];
  private readonly maxTrials: number;
  private readonly parallelism: number;
  private readonly isTimed: boolean;
  private readonly patience: number;
  /** The last time that was a gain, and how many trials have ended since. */
  private lastGain = { timeMs: Number.POSITIVE_INFINITY, trialsSince: 0 };
  private spent = 0;
  private refunds = 0;
  private results = 0;
  private remote = 0;

  constructor(spaces: readonly Space[], settings: SearchSettings, options: SearchOptions = {}) {
    const { first = [], priors = [], elapsedSeconds = () => 0, parallelism = DEFAULT_PARALLELISM, onGiveUp } = options;
    this.first = [...first];
    this.maxTrials = settings.maxTrials ?? Number.POSITIVE_INFINITY;
    this.patience = settings.patience ?? Number.POSITIVE_INFINITY;
    this.isTimed = settings.maxSeconds !== undefined;
    this.parallelism = Math.max(1, parallelism);
    const create =
      STRATEGIES[strategyFor(spaces, settings, options.mayEndEarly ?? (this.isTimed || !!settings.patience))];
    this.engines = spaces.map((space, index) => {
      const tried = new TriedPoints();
      const random = new Random(settings.seed + index);
      const strategy = create({
        space,
        tried,
        random,
        priors: priors[index] ?? [],
        settings,
        elapsedSeconds,
        onGiveUp,
      });
      const progress = { trials: 0, bestMs: Number.POSITIVE_INFINITY };
      return { ...progress, index, strategy, tried, outstanding: new Set(), delays: 0, isDone: false };
    });
    this.learns = this.engines.some(({ strategy }) => strategy.observe);
  }

  /** `wait` and `done` hold only until the next result, which can give budget back. */
  propose(): Candidate | 'later' | 'wait' | 'done' {
    if (this.spent >= this.maxTrials || this.lastGain.trialsSince >= this.patience) return 'done';
    for (let candidate = this.first.shift(); candidate; candidate = this.first.shift()) {
      if (!at(this.engines, candidate.engine).tried.has(candidate.point)) return this.handOut(candidate);
    }
    const open = this.engines.filter(({ isDone }) => !isDone);
    if (open.length > 0 && this.isFarAhead(open.length)) return 'wait';
    let isBusy = false;
    for (const engine of byPriority(open)) {
      const point = engine.strategy.propose();
      engine.delays = point === 'later' ? engine.delays + 1 : 0;
      if (point === 'later' && engine.delays <= MAX_DELAYS) return point;
      if (typeof point !== 'string') return this.handOut({ engine: engine.index, point });
      engine.isDone = point === 'done';
      isBusy ||= point === 'later';
    }
    if (isBusy) return 'later';
    return open.every(({ isDone }) => isDone) ? 'done' : 'wait';
  }

  /** Also takes stored results, which it never proposed. */
  observe(candidate: Candidate, { timeMs, isFree }: Outcome): void {
    const engine = at(this.engines, candidate.engine);
    if (!engine.tried.has(candidate.point)) this.handOut(candidate);
    engine.outstanding.delete(pointKey(candidate.point));
    this.results++;
    if (isFree && this.refunds++ < Math.max(MIN_REFUNDS, this.maxTrials * REFUNDS_PER_TRIAL)) {
      this.spent--;
      engine.trials--;
    }
    if (timeMs !== undefined && timeMs * LEAST_GAIN <= this.lastGain.timeMs) this.lastGain = { timeMs, trialsSince: 0 };
    else if (!isFree) this.lastGain.trialsSince++;
    if (this.learns) engine.bestMs = Math.min(engine.bestMs, timeMs ?? engine.bestMs);
    engine.strategy.observe?.(candidate.point, timeMs);
  }

  /** So many of its configs are with other devices. It proposes that much further ahead, as far as results allow. */
  noteRemote(count: number): void {
    this.remote = count;
  }

  /** Where the strategy stands on the first engine that it has not finished, if it tells. */
  position(): string | undefined {
    return (this.engines.find(({ isDone }) => !isDone) ?? this.engines[0])?.strategy.position?.();
  }

  private isFarAhead(openEngines: number): boolean {
    const batch = Math.max(FIRST_BATCH * openEngines, Math.floor(this.results / RESULTS_PER_OUTSTANDING));
    const outstanding =
      sum(this.engines.map((engine) => engine.outstanding.size)) -
      Math.min(this.remote, this.results / RESULTS_PER_REMOTE);
    return (
      this.learns && outstanding >= (this.isTimed ? this.parallelism * TIMED_LEAD : Math.min(this.parallelism, batch))
    );
  }

  private handOut(candidate: Candidate): Candidate {
    const engine = at(this.engines, candidate.engine);
    engine.tried.add(candidate.point);
    engine.outstanding.add(pointKey(candidate.point));
    engine.trials++;
    this.spent++;
    return candidate;
  }
}
