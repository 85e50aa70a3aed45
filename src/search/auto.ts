import { type Point, pointKey } from '../space/space.js';
import { at, minBy, range } from '../util/collections.js';
import { oddnessOf } from './model/features.js';
import { type Entry, Pool } from './model/pool.js';
import { type Hint, Surrogate } from './model/surrogate.js';
import { cross, mutate, neighbours } from './moves.js';
import { randomSearch } from './random.js';
import { insertRanked, winnersOf } from './results.js';
import type { Proposal, Result, Strategy, StrategyContext } from './strategy.js';

/** With fewer results a model has nothing to say. */
const MIN_RESULTS = 4;
/** Until then, each config is the one with most powers of two among so many draws. */
const OPENING_DRAWS = 4;
/** So many of each earlier search's fastest configs are tried before anything else. */
const WINNERS_PER_PRIOR = 2;
/** The kernel is fitted again when the results have grown by this factor, or by this many. */
const REFIT_GROWTH = 1.3;
const MAX_REFIT_INTERVAL = 64;
/** New configs for the pool at each proposal. Draws are few, as one can take a millisecond. */
const DRAWS = 2;
const FIRST_DRAWS = 40;
const OFFSPRING = 24;
/** How many of the fastest configs, and of the most promising, have offspring. */
const PARENTS = 10;
const CROSSING_PERIOD = 4;
const FURTHER_MUTATION_CHANCE = 0.5;
/** One proposal in so many is a local step. */
const LOCAL_PERIOD = 3;
/** Local steps move on to the next leader when one has no untried neighbour left, down to this rank. */
const MAX_LEADERS = 12;

/** Bayesian optimisation over an evolving pool of configs, alternating with local search that the model orders. */
class Auto implements Strategy {
  private readonly ranked: Result[] = [];
  /** Proposed, and without a result. */
  private readonly pending = new Map<string, Point>();
  /** Results of configs that it did not propose, which the model has yet to take in. */
  private readonly strays: Result[] = [];
  private readonly neighbourhoods = new WeakMap<Result, Point[]>();
  private readonly fallback: Strategy;
  private readonly steps = this.run();
  private model: Surrogate | undefined;

  constructor(private readonly context: StrategyContext) {
    this.fallback = randomSearch(context);
  }

  propose(): Proposal {
    const proposal = this.steps.next().value;
    if (typeof proposal === 'string') return proposal;
    // Its result may have come in from elsewhere while the choice was being made.
    if (this.context.tried.has(proposal)) return 'later';
    this.pending.set(pointKey(proposal), proposal);
    return proposal;
  }

  observe(point: Point, timeMs: number | undefined): void {
    const result = { point, timeMs };
    insertRanked(this.ranked, result);
    this.model?.record(result);
    if (!this.pending.delete(pointKey(point))) this.strays.push(result);
  }

  /** A generator, so that long work can give way with `later` and go on where it was. */
  private *run(): Generator<Proposal, never> {
    const { space, priors, tried } = this.context;
    const oddness = oddnessOf(space.parameters);
    for (const winner of winnersOf(priors, WINNERS_PER_PRIOR)) if (!tried.has(winner)) yield winner;
    while (this.ranked.length < MIN_RESULTS) yield minBy(this.draw(OPENING_DRAWS), oddness) ?? this.fallback.propose();

    const model = new Surrogate(space.parameters, yield* this.learnPriors());
    const pool = new Pool(this.context, model);
    this.model = model;
    for (const point of [...this.draw(FIRST_DRAWS), ...winnersOf(priors, PARENTS)]) pool.offer(point);
    let promising: Entry[] = [];
    for (let step = 1, refitAt = 0; ; step++) {
      if (this.ranked.length >= refitAt) {
        refitAt = Math.min(this.ranked.length * REFIT_GROWTH, this.ranked.length + MAX_REFIT_INTERVAL);
        const pending = [...this.pending.values()];
        this.strays.length = 0;
        yield* model.rebuild(this.ranked);
        for (const point of pending) model.add(point);
        pool.reset();
      }
      for (const { point } of this.strays.splice(0)) {
        model.add(point);
        pool.remove(point);
      }
      for (const point of [...this.draw(DRAWS), ...this.offspring(promising)]) pool.offer(point);
      const local = new Set(this.leadersNeighbours().flatMap((point) => pool.offer(point) ?? []));
      promising = yield* pool.rank(local);
      const isLocal = step % LOCAL_PERIOD === 0 && local.size > 0;
      const choice = promising.find((entry) => !isLocal || local.has(entry))?.prospect.point ?? this.fallback.propose();
      if (typeof choice !== 'string') {
        model.add(choice);
        pool.remove(choice);
      }
      yield choice;
    }
  }

  /** A model of each earlier search. This search's own results show how far to believe each. */
  private *learnPriors(): Generator<'later', Hint[]> {
    const hints: Hint[] = [];
    for (const { trials } of this.context.priors.filter((prior) => prior.trials.length >= MIN_RESULTS)) {
      const model = new Surrogate(this.context.space.parameters);
      yield* model.rebuild(trials);
      hints.push(model.asHint());
    }
    return hints;
  }

  private draw(count: number): Point[] {
    const { space, random, tried } = this.context;
    return range(count)
      .map(() => space.sample(random))
      .filter((point): point is Point => point !== undefined && !tried.has(point));
  }

  /** Breeding from the promising configs climbs the model's rating, which a pool of plain draws would not. */
  private offspring(promising: readonly Entry[]): Point[] {
    const { space, random } = this.context;
    const parents = [...this.ranked.slice(0, PARENTS), ...promising.slice(0, PARENTS).map(({ prospect }) => prospect)];
    return range(OFFSPRING).map((birth) => {
      const { point } = random.pick(parents);
      return birth % CROSSING_PERIOD === 0
        ? cross(point, random.pick(parents).point, random)
        : mutate(space, point, random, FURTHER_MUTATION_CHANCE);
    });
  }

  /** The untried neighbours of the fastest config that has any. */
  private leadersNeighbours(): Point[] {
    const { space, random, tried } = this.context;
    for (let rank = 0; rank < Math.min(MAX_LEADERS, this.ranked.length); rank++) {
      const leader = at(this.ranked, rank);
      if (leader.timeMs === undefined) break;
      const around = this.neighbourhoods.get(leader) ?? neighbours(space, leader.point, random);
      const untried = around.filter((point) => !tried.has(point));
      this.neighbourhoods.set(leader, untried);
      if (untried.length > 0) return untried;
    }
    return [];
  }
}

export function auto(context: StrategyContext): Strategy {
  return new Auto(context);
}
