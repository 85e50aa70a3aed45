import type { Span } from '../syntax/tree.js';

/** A place in the source at which the instrumented shader can report something. */
export interface Site {
  offset: number;
  variable: string;
  access: 'read' | 'write';
  /** Whether its index is an i32. */
  isSigned?: boolean;
  /** Its address goes to a function, which may use it or not. */
  isPassed?: boolean;
  /** In a texture: x, y, z, layer or level. */
  dimension?: string;
}

/** Something that is not audited. `what` can follow "not audited for". */
export interface Gap {
  what: string;
  offset: number;
}

export type PerAccess = Record<Site['access'], number>;

const MAX_BOUNDS_SITES = 4096;
/** A value of more scalars is gone through in a loop, which costs the compiler no more. */
const MOST_WEIGHT = 4;

/** Numbers a shader's sites, and keeps their count to what compiles in good time. */
export class Sites {
  readonly all: Site[] = [];
  /** The cost of watching every access for races. */
  readonly raceWeight: PerAccess = { read: 0, write: 0 };
  /** Whether an access that may race cannot be watched, whatever its cost. */
  hasUnwatched = false;
  private readonly gapsByWhat = new Map<string, Gap>();
  private readonly watchedWeight: PerAccess = { read: 0, write: 0 };

  /**
   * `shares` of the accesses are watched for races, spread evenly. Leaving one out can miss a race, but never invents
   * one. `copiesAt` says how often a place in the source is inlined, or 0 where it is never timed.
   */
  constructor(
    private readonly shares: PerAccess,
    private readonly copiesAt: (offset: number) => number,
    private readonly firstSite: number,
  ) {}

  get gaps(): Gap[] {
    return [...this.gapsByWhat.values()];
  }

  forBounds({ start }: Span, site: Omit<Site, 'offset'>): number | undefined {
    if (this.all.length < MAX_BOUNDS_SITES) return this.add({ ...site, offset: start });
    return this.noteGap(`bounds beyond its first ${MAX_BOUNDS_SITES} indexes`, start);
  }

  forRaces({ start }: Span, variable: string, access: Site['access'], scalars: number): number | undefined {
    const weight = Math.min(scalars, MOST_WEIGHT) * this.copiesAt(start);
    this.raceWeight[access] += weight;
    if (weight === 0 || this.watchedWeight[access] + weight > this.shares[access] * this.raceWeight[access])
      return undefined;
    this.watchedWeight[access] += weight;
    return this.add({ offset: start, variable, access });
  }

  noteUnwatched({ start }: Span): void {
    this.hasUnwatched ||= this.copiesAt(start) > 0;
  }

  noteUnchecked({ start }: Span): undefined {
    return this.noteGap('the bounds of a value whose type wgtune does not know', start);
  }

  /** Each kind is told once, with its first place. */
  noteGap(what: string, offset: number): undefined {
    if (!this.gapsByWhat.has(what)) this.gapsByWhat.set(what, { what, offset });
  }

  private add(site: Site): number {
    return this.firstSite + this.all.push(site) - 1;
  }
}
