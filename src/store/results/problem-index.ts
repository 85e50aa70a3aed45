import { logScale, problemDistance } from '../../space/distance.js';
import type { Config } from '../../spec/schema.js';
import { at, minBy } from '../../util/collections.js';

/** One stored problem. */
export interface Neighbour {
  /** Of all its winners, rising: the last one stands. */
  precedences: readonly number[];
  distance: number;
}

export interface IndexedWinner {
  seq: number;
  /** Of two for one problem, or for equally near ones, the higher comes first. */
  precedence: number;
  deviceName: string;
  problem: Config;
  types: Record<string, string>;
}

export interface Filter {
  deviceNames: readonly string[];
  /** The types that some of the buffers must have. */
  types?: Record<string, string>;
}

/** Among equally near problems, one with no names beyond those asked for comes first. */
const UNASKED_NAME_DISTANCE = 1e-9;
/** On the log scale. Narrower cells would be too many, and wider ones too full. */
const CELL_WIDTH = 1.5;

interface Cell {
  /** Its lowest corner. */
  corner: number[];
  /** By the problem's numbers. */
  members: Map<string, { precedences: number[]; place: number[] }>;
}

/** Problems on one model of device, and with the same buffers' types, that differ only in their numbers. */
interface Family {
  deviceName: string;
  types: Record<string, string>;
  /** Flags and texts. */
  fixed: Config;
  numberNames: string[];
  cells: Map<string, Cell>;
}

function split(problem: Config): { fixed: Config; numberNames: string[]; numbers: number[] } {
  const names = Object.keys(problem).sort();
  const numberNames = names.filter((name) => typeof problem[name] === 'number');
  const others = names.filter((name) => typeof problem[name] !== 'number');
  const fixed = Object.fromEntries(others.map((name) => [name, problem[name]])) as Config;
  return { fixed, numberNames, numbers: numberNames.map((name) => problem[name] as number) };
}

/** The winners of each problem and model of device, in a grid, so that a look-up passes over most of them. */
export class ProblemIndex {
  lastSeq = 0;
  size = 0;
  private readonly families = new Map<string, Family>();

  /** Call it in rising order of `seq`. */
  add({ seq, precedence, deviceName, problem, types }: IndexedWinner): void {
    const { fixed, numberNames, numbers } = split(problem);
    const familyKey = JSON.stringify([deviceName, types, fixed, numberNames]);
    const family = this.families.get(familyKey) ?? {
      deviceName,
      types,
      fixed,
      numberNames,
      cells: new Map<string, Cell>(),
    };
    this.families.set(familyKey, family);
    const place = numbers.map(logScale);
    const corner = place.map((coordinate) => CELL_WIDTH * Math.floor(coordinate / CELL_WIDTH));
    const cell: Cell = family.cells.get(corner.join()) ?? { corner, members: new Map() };
    family.cells.set(corner.join(), cell);
    const precedences = cell.members.get(numbers.join())?.precedences;
    if (precedences) precedences.splice(precedences.findLastIndex((other) => other < precedence) + 1, 0, precedence);
    else {
      cell.members.set(numbers.join(), { precedences: [precedence], place });
      this.size++;
    }
    this.lastSeq = seq;
  }

  /** Nearest first, and equally near ones by precedence. */
  nearest(asked: Config, { deviceNames, types = {} }: Filter, count: number): Neighbour[] {
    const { fixed, numberNames, numbers } = split(asked);
    const found = new Nearest(count, numbers.map(logScale));
    for (const family of this.families.values()) {
      const axes = numberNames.map((name) => family.numberNames.indexOf(name));
      const isComparable = !axes.includes(-1) && problemDistance(fixed, family.fixed) === 0;
      const hasTypes = Object.entries(types).every(([name, type]) => family.types[name] === type);
      if (!isComparable || !hasTypes || !deviceNames.includes(family.deviceName)) continue;
      const unasked = family.numberNames.length + Object.keys(family.fixed).length - Object.keys(asked).length;
      found.searchAmong([...family.cells.values()], axes, unasked * UNASKED_NAME_DISTANCE);
    }
    return found.neighbours;
  }
}

/** The nearest problems so far. */
class Nearest {
  readonly neighbours: Neighbour[] = [];

  constructor(
    private readonly count: number,
    private readonly target: number[],
  ) {}

  /** The closest cell goes first, since what it holds rules most others out. */
  searchAmong(cells: Cell[], axes: number[], base: number): void {
    const closest = minBy(cells, ({ corner }) => this.distance(corner, CELL_WIDTH, axes));
    for (const cell of new Set([closest as Cell, ...cells])) {
      if (base + this.distance(cell.corner, CELL_WIDTH, axes) > this.bar) continue;
      for (const { precedences, place } of cell.members.values())
        this.offer(precedences, base + this.distance(place, 0, axes));
    }
  }

  private get bar(): number {
    return this.neighbours[this.count - 1]?.distance ?? Number.POSITIVE_INFINITY;
  }

  /** Squared, from the target to a box that starts at `corner`. */
  private distance(corner: number[], width: number, axes: number[]): number {
    let total = 0;
    for (let index = 0; index < axes.length; index++) {
      const offset = (this.target[index] as number) - (corner[axes[index] as number] as number);
      total += Math.max(0, -offset, offset - width) ** 2;
    }
    return total;
  }

  private offer(precedences: number[], distance: number): void {
    if (distance > this.bar) return;
    const isAhead = (other: Neighbour): boolean =>
      other.distance < distance ||
      (other.distance === distance &&
        at(other.precedences, other.precedences.length - 1) > at(precedences, precedences.length - 1));
    this.neighbours.splice(this.neighbours.findLastIndex(isAhead) + 1, 0, { precedences, distance });
    this.neighbours.length = Math.min(this.neighbours.length, this.count);
  }
}
