import type { Search as SearchSettings } from '../job/search-spec.js';
import type { Point, Space } from '../space/space.js';
import { at, sum } from '../util/collections.js';
import { Random } from '../util/random.js';
import { exhaustive } from './exhaustive.js';
import { randomSearch } from './random.js';
import { type Strategy, type StrategyContext, TriedPoints } from './strategy.js';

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

interface Lane {
  strategy: Strategy;
  tried: TriedPoints;
  isDone: boolean;
}

const STRATEGIES: Record<SearchSettings['strategy'], (context: StrategyContext) => Strategy> = {
  auto: randomSearch,
  exhaustive,
  random: randomSearch,
};

/** Free trials do count past this, or a huge space that the device cannot run at all would never end. */
const REFUNDS_PER_TRIAL = 20;
const MIN_REFUNDS = 2000;

/** One search over all engines: gives them turns, and keeps to the budget of trials. */
export class Search {
  private readonly lanes: Lane[];
  private readonly maxTrials: number;
  private spent = 0;
  private refunds = 0;
  private turn = 0;

  /** `first` are tried before any strategy is asked. */
  constructor(
    spaces: readonly Space[],
    settings: SearchSettings,
    private readonly first: Candidate[] = [],
  ) {
    this.maxTrials = settings.maxTrials ?? Number.POSITIVE_INFINITY;
    const isCovered = sum(spaces.map(({ size }) => size)) <= this.maxTrials;
    const create = STRATEGIES[settings.strategy === 'auto' && isCovered ? 'exhaustive' : settings.strategy];
    this.lanes = spaces.map((space, engine) => {
      const tried = new TriedPoints();
      return { strategy: create({ space, tried, random: new Random(settings.seed + engine) }), tried, isDone: false };
    });
  }

  /** `done` holds only until the next result, which can give budget back. */
  propose(): Candidate | 'later' | 'done' {
    if (this.spent >= this.maxTrials) return 'done';
    for (let candidate = this.first.shift(); candidate; candidate = this.first.shift()) {
      if (!at(this.lanes, candidate.engine).tried.has(candidate.point)) return this.handOut(candidate);
    }
    for (let asked = 0; asked < this.lanes.length; asked++) {
      const engine = this.turn++ % this.lanes.length;
      const lane = at(this.lanes, engine);
      const point = lane.isDone ? 'done' : lane.strategy.propose();
      if (typeof point !== 'string') return this.handOut({ engine, point });
      lane.isDone = point === 'done';
    }
    return this.lanes.every(({ isDone }) => isDone) ? 'done' : 'later';
  }

  /** Also takes results from before a restart, which it never proposed. */
  observe(candidate: Candidate, { timeMs, isFree }: Outcome): void {
    const { tried, strategy } = at(this.lanes, candidate.engine);
    if (!tried.has(candidate.point)) this.handOut(candidate);
    if (isFree && this.refunds++ < Math.max(MIN_REFUNDS, this.maxTrials * REFUNDS_PER_TRIAL)) this.spent--;
    strategy.observe?.(candidate.point, timeMs);
  }

  private handOut(candidate: Candidate): Candidate {
    at(this.lanes, candidate.engine).tried.add(candidate.point);
    this.spent++;
    return candidate;
  }
}
