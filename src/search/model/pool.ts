import { type Point, pointKey } from '../../space/space.js';
import type { StrategyContext } from '../strategy.js';
import { projectionOf } from './process.js';
import type { Prospect, Surrogate } from './surrogate.js';

export interface Entry {
  key: string;
  prospect: Prospect;
  gain: number;
}

/** Every proposal rates the whole pool. */
const POOL_SIZE = 300;
/** Configs rated from scratch before giving way. Each costs the square of the model's size. */
const SLICE = 100;

/** The untried configs that the model has rated highest. Keeping them makes rating them again cheap. */
export class Pool {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly context: StrategyContext,
    private readonly model: Surrogate,
  ) {}

  /** Undefined where the point is tried or not allowed. */
  offer(point: Point): Entry | undefined {
    const key = pointKey(point);
    const known = this.entries.get(key);
    if (known || this.context.tried.has(point) || !this.context.space.allows(point)) return known;
    const entry = { key, prospect: this.model.prospectOf(point), gain: 0 };
    this.entries.set(key, entry);
    return entry;
  }

  remove(point: Point): void {
    this.entries.delete(pointKey(point));
  }

  /** Moves a config that is being tried into the model. */
  take(point: Point): void {
    this.remove(point);
    this.model.add(point);
  }

  /** For after the model has been rebuilt. */
  reset(): void {
    for (const { prospect } of this.entries.values()) Object.assign(prospect, projectionOf(prospect.input));
  }

  /** Rates every config, and gives them best first. The worst beyond the pool's size go, unless `spared`. */
  *rank(spared: ReadonlySet<Entry>): Generator<'later', Entry[]> {
    const rate = this.model.rater();
    let fresh = 0;
    for (const entry of this.entries.values()) {
      if (entry.prospect.loadings.length === 0 && ++fresh % SLICE === 0) yield 'later';
      entry.gain = rate(entry.prospect);
    }
    const ranked = [...this.entries.values()].sort((left, right) => right.gain - left.gain);
    for (const entry of ranked.slice(POOL_SIZE)) if (!spared.has(entry)) this.entries.delete(entry.key);
    return ranked;
  }
}
