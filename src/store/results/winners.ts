import { setImmediate } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { LRUCache } from 'lru-cache';
import type { Config } from '../../spec/schema.js';
import type { Winner } from '../../tuner/history.js';
import { digest } from '../../util/digest.js';
import { takeTurns } from '../dialect.js';
import type { Database } from '../tables.js';
import { ProblemIndex } from './problem-index.js';
import type { TrialFilter } from './trials.js';

/** What was tuned. */
export interface Subject {
  name: string;
  part?: string;
}

function keyOf({ name, part = '' }: Subject): string {
  return JSON.stringify([name, part]);
}

const ROWS_PER_READ = 2000;
const INDEXED = { names: 1000, problems: 500_000 };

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

  /** The latest winners of the problems nearest to the one asked for, nearest first. */
  async nearest(subject: Subject, problem: Config, deviceNames: readonly string[], count: number): Promise<Winner[]> {
    for (;;) {
      const seqs = (await this.indexFor(subject)).nearest(problem, deviceNames, count).map(({ seq }) => seq);
      if (seqs.length === 0) return [];
      const rows = await this.db.selectFrom('winners').select(['seq', 'winner']).where('seq', 'in', seqs).execute();
      const bySeq = new Map(rows.map(({ seq, winner }) => [seq, winner]));
      if (bySeq.size === seqs.length) return seqs.map((seq) => JSON.parse(bySeq.get(seq) as string));
      // A job was removed, and an older winner may stand in for it.
      this.indexes.delete(keyOf(subject));
    }
  }

  /** The winner that look-ups use for each part, model of device and problem of a name. The latest first. */
  async standing(name: string, deviceNames: ReadonlySet<string>): Promise<Winner[]> {
    const winners = new Map<string, Winner>();
    for (let before = Number.MAX_SAFE_INTEGER; ; ) {
      const rows = await this.db
        .selectFrom('winners')
        .select(['seq', 'winner'])
        .where('name', '=', name)
        .where('is_outdone', '=', 0)
        .where('seq', '<', before)
        .orderBy('seq', 'desc')
        .limit(ROWS_PER_READ)
        .execute();
      for (const row of rows) {
        const winner: Winner = JSON.parse(row.winner);
        const key = digest([winner.part ?? '', winner.deviceName, winner.problem]);
        // Other engines' rules are most of a winner's size.
        const rules = { [winner.engine]: winner.rules[winner.engine] };
        if (deviceNames.has(winner.deviceName) && !winners.has(key)) winners.set(key, { ...winner, rules });
        before = row.seq;
      }
      if (rows.length < ROWS_PER_READ) return [...winners.values()];
      await setImmediate();
    }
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

  /** Reads only the winners that are new since the last call. */
  private indexFor({ name, part = '' }: Subject): Promise<ProblemIndex> {
    const key = keyOf({ name, part });
    return this.refreshing.runExclusive(async () => {
      const index = this.indexes.get(key) ?? new ProblemIndex();
      for (;;) {
        const rows = await this.db
          .selectFrom('winners')
          .select(['seq', 'device_name', 'problem'])
          .where('name', '=', name)
          .where('part', '=', part)
          .where('is_outdone', '=', 0)
          .where('seq', '>', index.lastSeq)
          .orderBy('seq')
          .limit(ROWS_PER_READ)
          .execute();
        for (const { seq, device_name, problem } of rows) index.add(seq, device_name, JSON.parse(problem));
        if (rows.length > 0) {
          // The cache measures an entry only when it is put in.
          this.indexes.delete(key);
          this.indexes.set(key, index);
        }
        if (rows.length < ROWS_PER_READ) return index;
        await setImmediate();
      }
    });
  }
}

/** The filter for the trials of the search that a winner came from. */
export function trialsOf(winner: Winner): TrialFilter {
  return { jobId: winner.jobId, part: winner.part ?? '', case: winner.case };
}
