import type { Slots } from '../formula/operators.js';
import type { Value } from '../spec/schema.js';
import { at } from '../util/collections.js';
import { Random } from '../util/random.js';

/** One parameter of a group, with the restrictions that can be decided once it and those before it have values. */
export interface Level {
  slot: number;
  values: readonly Value[];
  holds: (slots: Slots) => boolean;
  /** The only indexes that can hold after the earlier levels' values, rising. It spares a walk the others. */
  candidates?: (slots: Slots) => readonly number[];
  /** The effort of one call of `holds`: 1, and more for long expressions. */
  cost: number;
  /** No restriction is decided here, so every value passes. */
  isFree: boolean;
  /** Nor is a name derived here, so no value can fail to be worked out. */
  isInert: boolean;
}

/** A member of a group: an index into each level's values. */
export type Member = number[];

/** Caps a piece of work, in values tried against short restrictions. */
export interface Effort {
  remaining: number;
}

const ESTIMATE_SEED = 1;
/** Tries for an exactly uniform draw, before a guided one is taken instead. */
const UNIFORM_EFFORT = 20_000;
const GUIDED_EFFORT = 2_000_000;
const WALK_SLICE = 100_000;

/** Parameters that restrictions tie together. A small group is listed; a large one is only walked and sampled. */
export class Group {
  readonly size: number;
  readonly exact: boolean;
  private readonly isListed: boolean = false;
  private kept: Member[] | undefined;

  /** A list of over `mostKept` members is made again when it is needed: a job has one for each of its cases. */
  constructor(
    private readonly levels: readonly Level[],
    private readonly slots: Slots,
    effort: number,
    mostKept: number,
  ) {
    if (levels.length === 1 && at(levels, 0).isInert) {
      this.exact = true;
      this.size = at(levels, 0).values.length;
      return;
    }
    const listing = { remaining: effort };
    const found: Member[] = [];
    let count = 0;
    for (const member of this.walk(listing)) {
      if (!member) break;
      if (++count <= mostKept) found.push(member);
    }
    this.exact = listing.remaining > 0;
    this.isListed = this.exact;
    this.kept = this.exact && count <= mostKept ? found : undefined;
    this.size = this.exact ? count : Math.max(count, 1, this.estimateSize({ remaining: effort }));
  }

  private get listed(): Member[] | undefined {
    if (this.isListed) this.kept ??= [...this.walk({ remaining: Number.POSITIVE_INFINITY })] as Member[];
    return this.kept;
  }

  /** Every member in order. A long stretch without one yields undefined, so that the caller can give way or give up. */
  *members(): Generator<Member | undefined> {
    if (this.listed) return yield* this.listed;
    const slice = { remaining: WALK_SLICE };
    for (const member of this.walk(slice)) {
      slice.remaining = WALK_SLICE;
      yield member;
    }
  }

  /** Undefined where a long search finds no member. */
  sample(random: Random): Member | undefined {
    if (this.listed) return random.pick(this.listed);
    for (const effort = { remaining: UNIFORM_EFFORT }; effort.remaining > 0; ) {
      const member = this.drawUniformly(random, effort);
      if (member) return member;
    }
    for (const effort = { remaining: GUIDED_EFFORT }; effort.remaining > 0; ) {
      const guided = this.drawGuided(random, effort);
      if (guided) return guided.member;
    }
    return undefined;
  }

  private accepts(level: Level, index: number, slots: Slots, effort: Effort): boolean {
    effort.remaining -= level.cost;
    slots[level.slot] = level.values[index] as Value;
    return level.holds(slots);
  }

  /** Depth first, leaving a branch at the first restriction that it breaks. Yields undefined while out of effort. */
  private *walk(effort: Effort): Generator<Member | undefined> {
    const slots = [...this.slots];
    const member = this.levels.map(() => -1);
    for (let depth = 0; depth >= 0; ) {
      if (effort.remaining <= 0) yield undefined;
      const level = at(this.levels, depth);
      const last = at(member, depth);
      const index = level.candidates
        ? (level.candidates(slots).find((next) => next > last) ?? level.values.length)
        : last + 1;
      member[depth] = index;
      if (index === level.values.length) member[depth--] = -1;
      else if (!this.accepts(level, index, slots, effort)) continue;
      else if (depth === member.length - 1) yield [...member];
      else depth++;
    }
  }

  private drawUniformly(random: Random, effort: Effort): Member | undefined {
    const member: Member = [];
    for (const level of this.levels) {
      const index = random.below(level.values.length);
      if (!this.accepts(level, index, this.slots, effort)) return undefined;
      member.push(index);
    }
    return member;
  }

  /** Takes only steps that keep the restrictions. `paths` multiplies the choices that were open on the way. */
  private drawGuided(random: Random, effort: Effort): { member: Member; paths: number } | undefined {
    const member: Member = [];
    let paths = 1;
    for (const level of this.levels) {
      const { length } = level.values;
      const open = level.isFree ? undefined : this.openIndexes(level, effort);
      if (open?.length === 0) return undefined;
      paths *= open?.length ?? length;
      member.push(open ? random.pick(open) : random.below(length));
      this.accepts(level, at(member, member.length - 1), this.slots, effort);
    }
    return { member, paths };
  }

  /** A plain loop: filtering a `range` here slows the check of a large space by a fifth. */
  private openIndexes(level: Level, effort: Effort): number[] {
    const open: number[] = [];
    for (let index = 0; index < level.values.length; index++) {
      if (this.accepts(level, index, this.slots, effort)) open.push(index);
    }
    return open;
  }

  /** Knuth's estimate of a tree's leaves: the mean of `paths` over random descents. */
  private estimateSize(effort: Effort): number {
    const random = new Random(ESTIMATE_SEED);
    let [total, descents] = [0, 0];
    do {
      total += this.drawGuided(random, effort)?.paths ?? 0;
      descents++;
    } while (effort.remaining > 0);
    return Math.min(Number.MAX_VALUE, Math.round(total / descents));
  }
}
