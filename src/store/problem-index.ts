import type { Config } from '../job/schema.js';
import { logScale, problemDistance } from '../space/distance.js';
import { at } from '../util/collections.js';

export interface Neighbour {
  seq: number;
  distance: number;
}

/** Among equally near problems, one with no names beyond those asked for comes first. */
const UNASKED_NAME_DISTANCE = 1e-9;

/** Problems on one model of device that differ only in their numbers. */
interface Family {
  deviceName: string;
  /** Flags and texts. */
  fixed: Config;
  /** Each number's name, and its place on the log scale in each problem. */
  axes: Map<string, number[]>;
  seqs: number[];
  positions: Map<string, number>;
}

/** The latest winner for each problem and model of device, in flat arrays that are quick to scan. */
export class ProblemIndex {
  lastSeq = 0;
  size = 0;
  private readonly families = new Map<string, Family>();

  /** Call it in rising order of `seq`. */
  add(seq: number, deviceName: string, problem: Config): void {
    const entries = Object.entries(problem).sort(([left], [right]) => (left < right ? -1 : 1));
    const numbers = entries.filter((entry): entry is [string, number] => typeof entry[1] === 'number');
    const fixed = Object.fromEntries(entries.filter(([, value]) => typeof value !== 'number'));
    const familyKey = JSON.stringify([deviceName, fixed, numbers.map(([name]) => name)]);
    const axes = new Map(numbers.map(([name]): [string, number[]] => [name, []]));
    const family = this.families.get(familyKey) ?? { deviceName, fixed, axes, seqs: [], positions: new Map() };
    this.families.set(familyKey, family);
    const key = numbers.map(([, value]) => value).join();
    if (!family.positions.has(key)) {
      family.positions.set(key, family.seqs.length);
      for (const [name, value] of numbers) family.axes.get(name)?.push(logScale(value));
      this.size++;
    }
    family.seqs[family.positions.get(key) as number] = seq;
    this.lastSeq = seq;
  }

  /** Nearest first, and of equally near ones the latest. */
  nearest(asked: Config, deviceNames: readonly string[], count: number): Neighbour[] {
    const numbers = Object.entries(asked).filter((entry): entry is [string, number] => typeof entry[1] === 'number');
    const fixed = Object.fromEntries(Object.entries(asked).filter(([, value]) => typeof value !== 'number'));
    const found: Neighbour[] = [];
    for (const family of this.families.values()) {
      const columns = numbers.flatMap(([name]) => [family.axes.get(name) ?? []]).filter(({ length }) => length > 0);
      const isComparable = columns.length === numbers.length && problemDistance(fixed, family.fixed) === 0;
      if (!isComparable || !deviceNames.includes(family.deviceName)) continue;
      const unasked = family.axes.size + Object.keys(family.fixed).length - Object.keys(asked).length;
      const target = numbers.map(([, value]) => logScale(value));
      scan(family.seqs, columns, target, unasked * UNASKED_NAME_DISTANCE, found, count);
    }
    return found;
  }
}

/** Keeps the nearest `count` in `found`. Most problems are ruled out by their first number alone. */
function scan(
  seqs: number[],
  columns: number[][],
  target: number[],
  base: number,
  found: Neighbour[],
  count: number,
): void {
  let bar = found[count - 1]?.distance ?? Number.POSITIVE_INFINITY;
  const [first, firstTarget] = [columns[0], target[0] ?? 0];
  for (let position = seqs.length - 1; position >= 0; position--) {
    const firstGap = first ? (first[position] as number) - firstTarget : 0;
    let distance = base + firstGap * firstGap;
    for (let axis = 1; axis < columns.length && distance <= bar; axis++) {
      distance += (((columns[axis] as number[])[position] as number) - (target[axis] as number)) ** 2;
    }
    if (distance > bar) continue;
    const seq = at(seqs, position);
    const isAhead = (other: Neighbour): boolean =>
      other.distance < distance || (other.distance === distance && other.seq > seq);
    found.splice(found.findLastIndex(isAhead) + 1, 0, { seq, distance });
    found.length = Math.min(found.length, count);
    bar = found[count - 1]?.distance ?? bar;
  }
}
