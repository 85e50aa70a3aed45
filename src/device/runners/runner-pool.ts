import type { RunnerDied } from '../device.js';
import type { Runner } from './runner.js';

/** Dawn compiles on two threads in each process, however many pipelines it is asked for. */
export const COMPILES_PER_RUNNER = 2;

const AFTER_OPENING_MS = 30;

/** Keeps a runner open at each index that has been asked for, and replaces those that die. */
export class RunnerPool {
  private readonly runners = new Map<number, Promise<Runner>>();
  private readonly opened = new Set<number>();
  private readonly opening = new Set<Promise<Runner>>();
  private lastOpenedMs = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  /** `launch` gives a runner whose device is open, or throws `DeviceUnavailable`. */
  constructor(
    private readonly launch: () => Promise<Runner>,
    private readonly onReplace?: (index: number, death: RunnerDied) => void,
  ) {}

  get msSinceOpening(): number {
    return performance.now() - this.lastOpenedMs;
  }

  /** A device that is being opened interrupts other processes' kernels. It holds for a run that has just ended too. */
  get isOpening(): boolean {
    return this.opening.size > 0 || this.msSinceOpening < AFTER_OPENING_MS;
  }

  hasOpened(index: number): boolean {
    return this.opened.has(index);
  }

  async whenNoneOpens(): Promise<void> {
    while (this.opening.size > 0) await Promise.allSettled(this.opening);
  }

  async get(index: number): Promise<Runner> {
    for (;;) {
      const starting = this.runners.get(index) ?? this.start(index);
      this.runners.set(index, starting);
      const runner = await starting;
      if (runner.isAlive) return runner;
      if (this.runners.get(index) === starting) this.runners.delete(index);
    }
  }

  /** Replaces no more runners. Ending them is for whoever launched them. */
  close(): void {
    this.isClosed = true;
  }

  private async start(index: number): Promise<Runner> {
    const launched = this.launch();
    this.opening.add(launched);
    const runner = await launched.finally(() => this.opening.delete(launched));
    this.opened.add(index);
    this.lastOpenedMs = performance.now();
    void runner.ended.then((death) => {
      if (this.isClosed) return;
      this.onReplace?.(index, death);
      // A failure stays at the index, for the next job to meet.
      this.get(index).catch(() => {});
    });
    return runner;
  }
}
