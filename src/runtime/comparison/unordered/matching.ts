import { SCALARS } from '../../../data/scalars.js';
import { at } from '../../../util/collections.js';
import { passes, type Rule } from '../rules.js';
import type { SortedTable } from './table.js';

const NONE = -1;
/** Elements that are compared while searching, after the sort has paired what it can. */
const SEARCH_STEPS = { least: 2 ** 24, perElement: 64 };

export interface Leftovers {
  /** The rows that found no partner, in order. There are as many of each. */
  got: number[];
  want: number[];
  /** The search ran out of steps, so a pairing may yet exist. */
  gaveUp: boolean;
}

/** Pairs each element with a right one that it passes for. */
export function pairElements(got: SortedTable, want: SortedTable): Leftovers {
  return new Matching(got, want).run();
}

class Matching {
  /** For each row of one table, its partner in the other. */
  private readonly ofGot: Int32Array;
  private readonly ofWant: Int32Array;
  private readonly rules: Rule[];
  private readonly firstFloat: number;
  private stepsLeft: number;

  constructor(
    private readonly got: SortedTable,
    private readonly want: SortedTable,
  ) {
    this.rules = got.columns.map(({ rule }) => rule);
    this.ofGot = new Int32Array(got.length).fill(NONE);
    this.ofWant = new Int32Array(got.length).fill(NONE);
    this.firstFloat = this.rules.filter(({ type }) => SCALARS[type].bounds).length;
    this.stepsLeft = SEARCH_STEPS.least + SEARCH_STEPS.perElement * got.length;
  }

  run(): Leftovers {
    this.merge();
    // Where two elements nearly tie in one float, rounding can swap them, and their other floats then differ.
    const gaveUp = this.rules.length - this.firstFloat > 1 && !this.search();
    return { got: unpaired(this.ofGot), want: unpaired(this.ofWant), gaveUp };
  }

  private merge(): void {
    const { got, want, rules } = this;
    for (let [row, other] = [0, 0]; row < got.length && other < want.length; ) {
      if (this.fits(row, other)) {
        this.pair(row++, other++);
        continue;
      }
      let column = 0;
      while (column < rules.length - 1 && got.key(row, column) === want.key(other, column)) column++;
      if (got.key(row, column) < want.key(other, column)) row++;
      else other++;
    }
  }

  /** Gives false where it ran out of steps before it had paired all, or found one that cannot be. */
  private search(): boolean {
    const free = unpaired(this.ofWant);
    let isHopeless = false;
    for (const row of unpaired(this.ofGot)) {
      const isFree = (other: number): boolean => this.ofWant[other] === NONE;
      const other = this.findNear(row, free, (each) => isFree(each) && this.fits(row, each));
      if (other !== NONE) this.pair(row, other);
      else if (!isHopeless && !this.hasAnyFit(row) && this.stepsLeft > 0) {
        // The verdict is certain. Further pairs only make its count more exact.
        isHopeless = true;
        this.stepsLeft = Math.min(this.stepsLeft, SEARCH_STEPS.least);
      }
    }
    if (isHopeless) return true;
    for (const row of unpaired(this.ofGot)) if (!this.reassign(row)) return this.stepsLeft > 0;
    return true;
  }

  private hasAnyFit(row: number): boolean {
    return this.findNear(row, undefined, (other) => this.fits(row, other)) !== NONE;
  }

  /** Looks, breadth first, for a chain of rows that can each take the next one's partner: an augmenting path. */
  private reassign(start: number): boolean {
    const takerOf = new Map<number, number>();
    const queue = [start];
    for (const row of queue) {
      let other = this.findNear(row, undefined, (each) => {
        if (takerOf.has(each) || !this.fits(row, each)) return false;
        takerOf.set(each, row);
        if (this.ofWant[each] === NONE) return true;
        queue.push(this.ofWant[each] as number);
        return false;
      });
      if (other === NONE) continue;
      while (other !== NONE) {
        const taker = takerOf.get(other) as number;
        const givenUp = this.ofGot[taker] as number;
        this.pair(taker, other);
        other = givenUp;
      }
      return true;
    }
    return false;
  }

  /** Tries the right rows, `among` some or all, whose integers and first float suit a row's. The nearest come first. */
  private findNear(row: number, among: number[] | undefined, accepts: (other: number) => boolean): number {
    const { got, want, firstFloat } = this;
    const rowAt = (place: number): number => (among ? (among[place] as number) : place);
    const countBelow = (key: number): number => {
      let [low, high] = [0, among?.length ?? want.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        let [column, other] = [0, rowAt(middle)];
        while (column < firstFloat && want.key(other, column) === got.key(row, column)) column++;
        if (want.key(other, column) < (column < firstFloat ? got.key(row, column) : key)) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    const keyOf = at(got.keysOf, firstFloat);
    const value = got.value(row, firstFloat);
    const { atol, rtol, floor } = this.rules[firstFloat] as Rule;
    const reach = Number.isFinite(value) ? (atol + floor + rtol * Math.abs(value)) / Math.max(1e-9, 1 - rtol) : 0;
    const [first, end] = [countBelow(keyOf(value - reach)), countBelow(keyOf(value + reach) + 1)];
    const middle = countBelow(keyOf(value));
    for (let [down, up] = [middle - 1, middle]; (down >= first || up < end) && this.stepsLeft-- > 0; down--, up++) {
      if (up < end && accepts(rowAt(up))) return rowAt(up);
      if (down >= first && accepts(rowAt(down))) return rowAt(down);
    }
    return NONE;
  }

  private fits(row: number, other: number): boolean {
    for (let column = 0; column < this.rules.length; column++)
      if (!passes(this.rules[column] as Rule, this.got.value(row, column), this.want.value(other, column)))
        return false;
    return true;
  }

  private pair(row: number, other: number): void {
    this.ofGot[row] = other;
    this.ofWant[other] = row;
  }
}

function unpaired(partners: Int32Array): number[] {
  const rows: number[] = [];
  for (let row = 0; row < partners.length; row++) if (partners[row] === NONE) rows.push(row);
  return rows;
}
