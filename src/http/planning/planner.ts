import { Semaphore } from 'async-mutex';
import { cached } from '../../util/collections.js';
import { type Blobs, PlanningThread } from './planning-thread.js';
import type { Task, Tasks } from './protocol.js';

/** So that one slow job does not hold up its own caller's next. */
const THREADS_PER_CALLER = 2;
/** Each may take a core and gigabytes. It takes so many callers with slow jobs, halved, to make another wait. */
const MOST_THREADS = 16;
/** A thread takes a third of a second to start, so one stays for good, and the others for this long. */
const SPARE_IDLE_MS = 10_000;

/** Runs the API's heavy work on other threads, where no caller can use up what the others need. */
export class Planner {
  private readonly threads = new Semaphore(MOST_THREADS);
  private readonly callers = new Map<string, { turns: Semaphore; tasks: number }>();
  private readonly idle = new Map<PlanningThread, NodeJS.Timeout>();
  private isClosed = false;

  constructor(private readonly store: Blobs) {}

  /** Starts a thread, so that the first job need not wait for one. */
  prepare(): void {
    if (this.idle.size === 0) this.keep(new PlanningThread(this.store));
  }

  /** An abort stops the work, whether it is waiting or under way. */
  async run<Kind extends keyof Tasks>(
    kind: Kind,
    input: Tasks[Kind]['input'],
    caller: string,
    signal: AbortSignal,
  ): Promise<Tasks[Kind]['output']> {
    const share = cached(this.callers, caller, () => ({ turns: new Semaphore(THREADS_PER_CALLER), tasks: 0 }));
    share.tasks++;
    try {
      const work = (): Promise<unknown> => this.onThread({ kind, input } as Task, signal);
      return (await share.turns.runExclusive(() => this.threads.runExclusive(work))) as Tasks[Kind]['output'];
    } finally {
      if (--share.tasks === 0) this.callers.delete(caller);
    }
  }

  close(): void {
    this.isClosed = true;
    for (const thread of this.idle.keys()) this.take(thread).end();
  }

  private async onThread(task: Task, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    const waiting = [...this.idle.keys()].findLast(({ isUsable }) => isUsable);
    const thread = waiting ? this.take(waiting) : new PlanningThread(this.store);
    try {
      return await thread.run(task, signal);
    } finally {
      if (thread.isUsable) this.keep(thread);
    }
  }

  private keep(thread: PlanningThread): void {
    const retire = (): void => void (this.idle.size > 1 && this.take(thread).end());
    if (this.isClosed) thread.end();
    else this.idle.set(thread, setTimeout(retire, SPARE_IDLE_MS).unref());
  }

  private take(thread: PlanningThread): PlanningThread {
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    return thread;
  }
}
