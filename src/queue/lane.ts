import { randomUUID } from 'node:crypto';
import {
  createPostgresBackend,
  type PostgresConnectionOptions,
  type PostgresQueueBackend,
  Queue,
  runMigrations,
  Worker,
} from 'bullmq';
import type pg from 'pg';
import { openPool } from '../store/dialects/postgres.js';
import { LEASE_MS } from '../store/scheduling/devices.js';

/** A dead worker's lock runs out, and the next two checks find that: 21 s at most, by default. */
const LOCK_MS = LEASE_MS;
const STALLED_CHECK_MS = LOCK_MS / 5;
const RENEWAL_MS = LOCK_MS / 5;
/** Nothing reads BullMQ's own events. */
const KEPT_EVENTS = 100;

export interface Parcel<Contents> {
  contents: Contents;
  /** It was delivered before, to a worker whose lock ran out. */
  isStalled: boolean;
  complete(reply?: unknown): Promise<void>;
  /** Lets its lock run out, so that it is delivered again. */
  drop(): void;
}

/** As text, since PostgreSQL's own JSON reorders keys and refuses a NUL. */
interface Packed {
  json: string;
}

type Backend = PostgresQueueBackend;
type Connection = PostgresConnectionOptions;

/** Without its third argument a backend keeps no connection open for blocking reads, which are not used. */
const backendFor: typeof createPostgresBackend = (name, options) => createPostgresBackend(name, options);

export async function connectLanes(url: string): Promise<pg.Pool> {
  const pool = openPool(url, { max: 1, onConnect: (client) => client.query('set search_path to bullmq') });
  try {
    const client = await pool.connect();
    await runMigrations(client).finally(() => client.release());
    return pool;
  } catch (error) {
    await pool.end();
    throw error;
  }
}

/** One BullMQ queue, from which a worker takes only when it is free. */
export class Lane<Contents> {
  private readonly queue: Queue<Packed, Packed, string, Packed, Packed, string, Backend, Connection>;
  private readonly worker: Worker<Packed, Packed, string, Backend, number, Connection>;

  /** A reply waits `keepSeconds` for its reader. */
  constructor(
    name: string,
    connection: pg.Pool,
    keepSeconds: number,
    private readonly onError: (error: Error) => void,
  ) {
    this.queue = new Queue(name, { connection, streams: { events: { maxLen: KEPT_EVENTS } } }, backendFor);
    const options = {
      connection,
      lockDuration: LOCK_MS,
      stalledInterval: STALLED_CHECK_MS,
      removeOnComplete: keepSeconds > 0 ? { age: keepSeconds } : { count: 0 },
    };
    this.worker = new Worker(name, null, options, backendFor);
    this.queue.on('error', onError);
    this.worker.on('error', onError);
  }

  /** A lane that has failed to open stays so. */
  async open(): Promise<void> {
    await Promise.all([this.queue.waitUntilReady(), this.worker.waitUntilReady()]);
    await this.worker.startStalledCheckTimer();
  }

  /** Does nothing where that id is in the lane already. */
  async send(id: string, contents: Contents): Promise<void> {
    await this.queue.add('work', { json: JSON.stringify(contents) }, { jobId: id });
  }

  async receive(): Promise<Parcel<Contents> | undefined> {
    const token = randomUUID();
    const job = await this.worker.getNextJob(token, { block: false });
    if (!job) return undefined;
    const renewal = setInterval(() => job.extendLock(token, LOCK_MS).catch(this.onError), RENEWAL_MS);
    const drop = (): void => clearInterval(renewal);
    const complete = async (reply: unknown = null): Promise<void> => {
      drop();
      // Where this fails, the parcel is or will be another's, who finds that its work is done.
      await job.moveToCompleted({ json: JSON.stringify(reply) }, token, false).catch(this.onError);
    };
    return { contents: JSON.parse(job.data.json), isStalled: job.stalledCounter > 0, complete, drop };
  }

  /** Undefined where it is not in the lane. */
  async replyTo(id: string): Promise<'waiting' | 'taken' | { reply: unknown } | undefined> {
    const job = await this.queue.getJob(id);
    if (job?.finishedOn) return { reply: JSON.parse(job.returnvalue.json) };
    return job && (job.processedOn && job.stalledCounter === 0 ? 'taken' : 'waiting');
  }

  async remove(id: string): Promise<void> {
    await this.queue.remove(id);
  }

  async close(): Promise<void> {
    await Promise.all([this.worker.close(true), this.queue.close()]);
  }
}
