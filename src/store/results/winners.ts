import { setImmediate } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Config } from '../../spec/schema.js';
import type { Choice, Winner } from '../../tuner/history.js';
import { digest } from '../../util/digest.js';
import { inStatements, takeTurns } from '../dialect.js';
import { withinPageBytes } from '../page.js';
import type { Database, Tables } from '../tables.js';
import { type Filter, type Neighbour, ProblemIndex } from './problem-index.js';
import { type RightTrial, rightTrials, withoutWrong } from './right-trials.js';
import { choicesOf, readWrongConfigs, type WrongConfigs } from './wrong-configs.js';

/** What was tuned. */
export interface Subject {
  name: string;
  part?: string;
}

function keyOf({ name, part = '' }: Subject): string {
  return JSON.stringify([name, part]);
}

const ROWS_PER_READ = 2000;
/** A whole winner may have long texts, and other requests get their turn between reads. */
const WINNERS_PER_READ = 64;
const INDEXED = { names: 1000, problems: 500_000 };
/** The most problems that a look-up goes through, where nearer ones have only winners that were proved wrong. */
const MOST_NEIGHBOURS = 4096;
/** Above every row's number. */
const TIER = 2 ** 48;

type Ranked = Pick<Tables['winners'], 'is_checked' | 'is_outdone'> & { seq: number };

/** A checked winner comes first, then one that was not outdone, then the latest. The remainder by `TIER` is `seq`. */
function precedenceOf(row: Ranked): number {
  return (2 * row.is_checked + 1 - row.is_outdone) * TIER + row.seq;
}

interface Placed {
  distance: number;
  precedence: number;
}

function compare(left: Placed, right: Placed): number {
  return left.distance - right.distance || right.precedence - left.precedence;
}

/** Call it in the transaction that ends the job. */
export async function addWinners(db: Database, job: { seq: number; name: string }, winners: Winner[]): Promise<void> {
  // Look-ups read on from the last winner that they saw.
  if (winners.length > 0) await takeTurns(db, `winners of ${job.name}`);
  for (const winner of winners) {
    await db
      .insertInto('winners')
      .values({
        job_seq: job.seq,
        name: job.name,
        part: winner.part ?? '',
        device_name: winner.deviceName,
        problem: JSON.stringify(winner.problem),
        search_key: winner.searchKey,
        is_outdone: Number(winner.isOutdone ?? false),
        is_checked: Number(winner.verification !== 'none'),
        types: JSON.stringify(winner.types ?? {}),
        winner: JSON.stringify(winner),
      })
      .execute();
  }
}

export class WinnerStore {
  private readonly indexes = new LRUCache<string, ProblemIndex>({
    max: INDEXED.names,
    maxSize: INDEXED.problems,
    sizeCalculation: ({ size }) => Math.min(size + 1, INDEXED.problems),
  });
  private readonly refreshing = new Mutex();

  constructor(private readonly db: Database) {}

  /** The standing winners of the problems nearest to the one asked for, nearest first. */
  async nearest(
    { types, ...subject }: Subject & Pick<Filter, 'types'>,
    problem: Config,
    deviceNames: readonly string[],
    count: number,
  ): Promise<Winner[]> {
    for (let wanted = count; ; ) {
      const neighbours = (await this.indexFor(subject)).nearest(problem, { deviceNames, types }, wanted);
      const last = neighbours.at(-1);
      if (!last) return [];
      const bound = { distance: last.distance, precedence: last.precedences.at(-1) ?? 0 };
      const found = (await this.standingAmong(neighbours))?.sort(compare);
      // A job was removed, and an older winner may stand in for it.
      if (!found) this.indexes.delete(keyOf(subject));
      else if (
        neighbours.length < wanted ||
        wanted >= MOST_NEIGHBOURS ||
        found.filter((each) => compare(each, bound) <= 0).length >= count
      )
        return found.slice(0, count).map(({ winner }) => winner);
      else wanted *= 4;
    }
  }

  /** The winner that look-ups use for each part, model of device, problem and set of types of a name, by precedence. */
  async *standing(name: string, deviceNames: ReadonlySet<string>): AsyncGenerator<Winner> {
    const heads = await this.headsOf(name, deviceNames);
    const decided = new Set<string>();
    while (heads.length > 0) {
      const seqs = heads.splice(0, withinPageBytes(heads, ROWS_PER_READ)).map(({ seq }) => seq);
      const read = await this.read(seqs);
      const wrong = await this.wrongAmong([...read.values()].flatMap(choicesOf));
      for (const stored of seqs.flatMap((seq) => read.get(seq) ?? [])) {
        const key = digest([stored.part ?? '', stored.deviceName, stored.problem, stored.types ?? {}]);
        const winner = !decided.has(key) && (await withoutWrong(this.db, stored, wrong));
        if (!winner) continue;
        decided.add(key);
        // Other engines' rules are most of a winner's size.
        const rules = Object.fromEntries(choicesOf(winner).map(({ engine }) => [engine, winner.rules[engine]]));
        yield { ...winner, rules };
      }
      await setImmediate();
    }
  }

  /** Where any job proved these configs wrong: at any problem, or only at one. */
  wrongAmong(configs: readonly Pick<Choice, 'identity'>[], problem?: Config): Promise<WrongConfigs> {
    return readWrongConfigs(this.db, configs, problem);
  }

  rightTrials(winner: Winner, limit: number, asked: Config): Promise<RightTrial[]> {
    return rightTrials(this.db, winner, limit, asked);
  }

  async hasAny(name: string): Promise<boolean> {
    return !!(await this.db.selectFrom('winners').select('seq').where('name', '=', name).limit(1).executeTakeFirst());
  }

  /** The part that a name's winners have, where they all have the same. */
  async solePart(name: string): Promise<string | undefined> {
    const parts = this.db.selectFrom('winners').select('part').where('name', '=', name).limit(1);
    const first = await parts.orderBy('part').executeTakeFirst();
    const last = await parts.orderBy('part', 'desc').executeTakeFirst();
    return first?.part === last?.part ? first?.part : undefined;
  }

  async ofSameSearch(searchKey: string): Promise<Winner | undefined> {
    const row = await this.db
      .selectFrom('winners')
      .select('winner')
      .where('search_key', '=', searchKey)
      .orderBy('seq', 'desc')
      .limit(1)
      .executeTakeFirst();
    return row && JSON.parse(row.winner);
  }

  /** The first winner of each that has a config which was not proved wrong. Undefined where a job has been removed. */
  private async standingAmong(neighbours: Neighbour[]): Promise<(Placed & { winner: Winner })[] | undefined> {
    const found: (Placed & { winner: Winner })[] = [];
    // Nearly always the first of each stands. Otherwise ever more are read at once.
    for (let [open, skipped, count] = [neighbours, 0, 1]; open.length > 0; skipped += count, count *= 4) {
      const next = ({ precedences }: Neighbour): number[] =>
        precedences.slice(-skipped - count, -skipped || undefined).reverse();
      const batches = open.map((neighbour) => ({ neighbour, precedences: next(neighbour) }));
      const seqs = batches.flatMap(({ precedences }) => precedences.map((each) => each % TIER));
      const winners = await this.read(seqs);
      if (seqs.some((seq) => !winners.has(seq))) return undefined;
      const wrong = await this.wrongAmong([...winners.values()].flatMap(choicesOf));
      open = [];
      for (const { neighbour, precedences } of batches) {
        let first: (typeof found)[number] | undefined;
        for (const precedence of precedences) {
          const winner = !first && (await withoutWrong(this.db, winners.get(precedence % TIER) as Winner, wrong));
          if (winner) first = { winner, precedence, distance: neighbour.distance };
        }
        if (first) found.push(first);
        else if (precedences.length === count) open.push(neighbour);
      }
    }
    return found;
  }

  /** A name's rows without their texts, by precedence. */
  private async headsOf(name: string, deviceNames: ReadonlySet<string>): Promise<{ seq: number; bytes: number }[]> {
    const heads = [];
    for (let last: number | undefined = 0; last !== undefined; await setImmediate()) {
      const rows: (Ranked & { device_name: string; bytes: number })[] = await this.db
        .selectFrom('winners')
        .select(['seq', 'device_name', 'is_checked', 'is_outdone', sql<number>`octet_length(winner)`.as('bytes')])
        .where('name', '=', name)
        .where('seq', '>', last)
        .orderBy('seq')
        .limit(ROWS_PER_READ)
        .execute();
      heads.push(...rows.filter((row) => deviceNames.has(row.device_name)));
      last = rows[ROWS_PER_READ - 1]?.seq;
    }
    return heads.sort((left, right) => precedenceOf(right) - precedenceOf(left));
  }

  /** Leaves out those whose job has been removed. */
  private async read(seqs: number[]): Promise<Map<number, Winner>> {
    const winners = new Map<number, Winner>();
    for (const some of inStatements(seqs, WINNERS_PER_READ)) {
      if (winners.size > 0) await setImmediate();
      const rows = await this.db.selectFrom('winners').select(['seq', 'winner']).where('seq', 'in', some).execute();
      for (const { seq, winner } of rows) winners.set(seq, JSON.parse(winner));
    }
    return winners;
  }

  /** Reads only the winners that are new since the last call. */
  private indexFor({ name, part = '' }: Subject): Promise<ProblemIndex> {
    const key = keyOf({ name, part });
    return this.refreshing.runExclusive(async () => {
      const index = this.indexes.get(key) ?? new ProblemIndex();
      for (;;) {
        const following = this.db
          .selectFrom('winners')
          .where('name', '=', name)
          .where('part', '=', part)
          .where('seq', '>', index.lastSeq)
          .orderBy('seq');
        const sizes = await following
          .select(sql<number>`octet_length(problem)`.as('bytes'))
          .limit(ROWS_PER_READ)
          .execute();
        if (sizes.length === 0) return index;
        const rows = await following
          .select(['seq', 'device_name', 'problem', 'types', 'is_checked', 'is_outdone'])
          .limit(withinPageBytes(sizes, ROWS_PER_READ))
          .execute();
        for (const row of rows) {
          const [problem, types] = [JSON.parse(row.problem), JSON.parse(row.types)];
          index.add({ seq: row.seq, precedence: precedenceOf(row), deviceName: row.device_name, problem, types });
        }
        // The cache measures an entry only when it is put in.
        this.indexes.delete(key);
        this.indexes.set(key, index);
        await setImmediate();
      }
    });
  }
}
