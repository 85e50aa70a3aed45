import { setImmediate } from 'node:timers/promises';
import { Semaphore } from 'async-mutex';
import type { EventStore } from '../store/jobs/events.js';
import { isOver, type JobWatch, type Sighting } from './job-watch.js';

/** Proxies commonly drop a connection that has been silent for 30 or 60 s. */
const HEARTBEAT_MS = 15_000;
const HEARTBEAT = Buffer.from(': heartbeat\n\n');
/** Sends the headers at once, and tells an EventSource how soon to come back. */
const OPENING = Buffer.from('retry: 1000\n\n');
const EVENTS_PER_READ = 64;
/** A stalled reader holds about two reads in memory. */
const BYTES_PER_READ = 2 ** 16;
/** Hundreds of streams at different places would otherwise all be read before any other request is heard. */
const READS_AT_ONCE = 8;

interface Batch {
  bytes: Buffer;
  lastId: number;
}

/** Turns stored events into server-sent ones. Nothing is read before it is asked for, which is the back-pressure. */
export class EventStreams {
  private readonly turns = new Semaphore(READS_AT_ONCE);
  private readonly reads = new Map<string, Promise<Batch | undefined>>();

  constructor(
    private readonly events: Pick<EventStore, 'after'>,
    private readonly watch: JobWatch,
    private readonly heartbeatMs = HEARTBEAT_MS,
  ) {}

  /** Ends after the job's last event, when the job is removed, or when `stop` aborts. */
  async *open(jobId: string, afterId: number, stop: AbortSignal): AsyncGenerator<Buffer> {
    let sentId = afterId;
    const isNews = (seen: Sighting): boolean => seen === 'removed' || isOver(seen) || seen.lastEventId > sentId;
    yield OPENING;
    for (;;) {
      const seen = await this.watch.until(jobId, isNews, this.heartbeatMs, stop);
      if (stop.aborted || seen === 'removed') return;
      if (!seen) yield HEARTBEAT;
      while (seen && sentId < seen.lastEventId) {
        const batch = await this.read(jobId, sentId);
        if (!batch || stop.aborted) return;
        sentId = batch.lastId;
        yield batch.bytes;
      }
      if (seen && isOver(seen)) return;
    }
  }

  /** Streams at the same place share one read and one buffer. The pause gathers them, and lets other requests in. */
  private read(jobId: string, afterId: number): Promise<Batch | undefined> {
    const key = `${jobId} ${afterId}`;
    const read =
      this.reads.get(key) ??
      this.turns.runExclusive(async () => {
        await setImmediate();
        this.reads.delete(key);
        const events = await this.events.after(jobId, afterId, EVENTS_PER_READ, BYTES_PER_READ);
        const text = events.map(({ id, type, data }) => `id: ${id}\nevent: ${type}\ndata: ${data}\n\n`).join('');
        const last = events.at(-1);
        return last && { bytes: Buffer.from(text), lastId: last.id };
      });
    this.reads.set(key, read);
    return read;
  }
}
