export type Phase = 'data' | 'compile' | 'reference' | 'wait' | 'check' | 'sample' | 'finals' | 'search' | 'store';

/** Where a job's wall time went, over all the workers that have had it. */
export class Phases {
  private readonly totalsMs: Record<string, number>;
  private readonly startMs: number;

  constructor(
    earlierMs: Record<string, number> = {},
    private readonly onAdd?: (phase: Phase, ms: number) => void,
  ) {
    this.totalsMs = { ...earlierMs };
    this.startMs = performance.now() - (earlierMs.total ?? 0);
  }

  get elapsedMs(): number {
    return performance.now() - this.startMs;
  }

  add(phase: Phase, ms: number): void {
    this.totalsMs[phase] = (this.totalsMs[phase] ?? 0) + ms;
    this.onAdd?.(phase, ms);
  }

  async time<T>(phase: Phase, work: () => T | Promise<T>): Promise<T> {
    const startMs = performance.now();
    try {
      return await work();
    } finally {
      this.add(phase, performance.now() - startMs);
    }
  }

  report(): Record<string, number> {
    const totals = Object.entries({ ...this.totalsMs, total: this.elapsedMs });
    return Object.fromEntries(totals.map(([phase, ms]) => [phase, Number(ms.toFixed(1))]));
  }
}
