import { type Point, pointKey } from '../space/space.js';
import { clamp, minBy } from '../util/collections.js';
import { type Entry, Pool } from './model/pool.js';
import { type Hint, Surrogate } from './model/surrogate.js';
import { PointGenerator } from './point-generator.js';
import { randomSearch } from './random.js';
import { insertRanked, winnersOf } from './results.js';
import type { Proposal, Result, Strategy, StrategyContext } from './strategy.js';

/** With fewer results a model has nothing to say. */
const MIN_RESULTS = 4;
/** Until then, each config is the one with the best first guess among so many draws. */
const OPENING_DRAWS = 4;
/** The kernel is fitted again when the results have grown by this factor, or by this many. */
const REFIT_GROWTH = 1.3;
const MAX_REFIT_INTERVAL = 64;
/** Random configs for the pool, at its start and at each proposal. They are few, as one can take a millisecond. */
const FIRST_DRAWS = 40;
const DRAWS = 2;
/** How many of the fastest configs have offspring. As many of the best rated do, which climbs the model's rating. */
const PARENTS = 10;
/** One proposal in so many is a local step, whatever the model hopes for elsewhere. */
const LOCAL_PERIOD = 5;

/** Bayesian optimisation over an evolving pool of configs, alternating with local search that the model orders. */
class Auto implements Strategy {
  private readonly ranked: Result[] = [];
  /** Proposed, and without a result. */
  private readonly pending = new Map<string, Point>();
  /** Configs with a result that it did not propose, which the model has yet to take in. */
  private readonly strays: Point[] = [];
  private readonly generator: PointGenerator;
  private readonly fallback: Strategy;
  private readonly steps = this.run();
  private model: Surrogate | undefined;

  constructor(private readonly context: StrategyContext) {
    this.generator = new PointGenerator(context);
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
    if (!this.pending.delete(pointKey(point))) this.strays.push(point);
  }

  /** A generator, so that long work can give way with `later` and go on where it was. */
  private *run(): Generator<Proposal, never> {
    const { space, priors, tried } = this.context;
    // A runner-up is mostly its winner's twin, so it would say little more.
    for (const winner of winnersOf(priors, 1)) if (!tried.has(winner)) yield winner;
    const hints = yield* this.learnPriors();
    const model = new Surrogate(space.parameters, hints);
    this.model = model;
    while (hints.length === 0 && this.ranked.length < MIN_RESULTS) {
      const drawn = yield* this.generator.draws(OPENING_DRAWS);
      yield minBy(drawn, (point) => model.prospectOf(point).guess) ?? this.fallback.propose();
    }
    const pool = new Pool(this.context, model);
    for (const point of [...(yield* this.generator.draws(FIRST_DRAWS)), ...winnersOf(priors, PARENTS)])
      pool.offer(point);
    return yield* this.followModel(model, pool);
  }

  private *followModel(model: Surrogate, pool: Pool): Generator<Proposal, never> {
    const { ranked, generator } = this;
    let promising: Entry[] = [];
    for (let step = 1, refitAt = 0; ; step++) {
      while (ranked.length >= refitAt) {
        refitAt = clamp(ranked.length * REFIT_GROWTH, MIN_RESULTS, ranked.length + MAX_REFIT_INTERVAL);
        for (const point of this.strays.splice(0)) pool.remove(point);
        yield* model.rebuild(ranked, [...this.pending.values()]);
        pool.reset();
      }
      for (const point of this.strays.splice(0)) pool.take(point);

      const parents = [...ranked.slice(0, PARENTS), ...promising.slice(0, PARENTS).map(({ prospect }) => prospect)];
      const drawn = yield* generator.draws(DRAWS);
      for (const point of [...drawn, ...generator.offspring(parents.map((parent) => parent.point))]) pool.offer(point);
      const local = new Set(generator.leadersNeighbours(ranked).flatMap((point) => pool.offer(point) ?? []));
      promising = yield* pool.rank(local);

      const isLocal = step % LOCAL_PERIOD === 0 && local.size > 0;
      const choice = promising.find((entry) => !isLocal || local.has(entry))?.prospect.point ?? this.fallback.propose();
      if (typeof choice !== 'string') pool.take(choice);
      yield choice;
    }
  }

  /** A model of each earlier search. This search's own results show how far to believe each. */
  private *learnPriors(): Generator<'later', Hint[]> {
    const hints: Hint[] = [];
    for (const { trials } of this.context.priors.filter((prior) => prior.trials.length >= MIN_RESULTS)) {
      const model = new Surrogate(this.context.space.parameters);
      yield* model.rebuild(trials, []);
      hints.push(model.asHint());
    }
    return hints;
  }
}

export function auto(context: StrategyContext): Strategy {
  return new Auto(context);
}
