import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import type { TrialRecord } from '../history.js';

/** A write holds this thread for a millisecond or two however few its trials, and runners wait on it meanwhile. */
const GATHER_MS = 12;

/** Lets trials that end close together share a write. */
export class RecordWriter {
  private unsaved: TrialRecord[] = [];
  private readonly writing = new Mutex();
  private lastWriteMs = Number.NEGATIVE_INFINITY;
  private next: Promise<void> | undefined;

  constructor(private readonly write: (records: TrialRecord[]) => Promise<void>) {}

  /** Resolves after a write that began after this call. */
  add(record?: TrialRecord): Promise<void> {
    if (record) this.unsaved.push(record);
    this.next ??= this.writing.runExclusive(async () => {
      const pauseMs = this.lastWriteMs + GATHER_MS - performance.now();
      await (pauseMs > 0 ? sleep(pauseMs) : setImmediate());
      this.lastWriteMs = performance.now();
      const records = this.unsaved;
      [this.unsaved, this.next] = [[], undefined];
      return this.write(records);
    });
    return this.next;
  }
}
