import type { DevicePhase, Meter } from '../../device/device.js';
import { metered } from '../../device/metered.js';
import type { JobResult } from '../../spec/results/job.js';
import { TimerPool } from '../../timing/slot-timer.js';

export type Phase = DevicePhase | 'finals' | 'audit' | 'search' | 'store';

type Totals = Pick<JobResult, 'phasesMs' | 'timers' | 'compiles'>;

/** What a job has spent, over all attempts at it: wall time by phase, device time by timer, and compiles. */
export class Usage implements Meter {
  private readonly phasesMs: Record<string, number>;
  private readonly timers: TimerPool;
  private readonly startMs: number;
  private compiles: number;

  constructor(
    earlier: Totals = {},
    private readonly onPhase?: (phase: Phase, ms: number) => void,
  ) {
    this.phasesMs = { ...earlier.phasesMs };
    this.timers = new TimerPool({ ...earlier.timers });
    this.compiles = earlier.compiles ?? 0;
    this.startMs = performance.now() - (earlier.phasesMs?.total ?? 0);
  }

  get elapsedMs(): number {
    return performance.now() - this.startMs;
  }

  addPhase(phase: Phase, ms: number): void {
    this.phasesMs[phase] = (this.phasesMs[phase] ?? 0) + ms;
    this.onPhase?.(phase, ms);
  }

  addRuns(timer: string, ms: number, runs: number): void {
    this.timers.add(timer, ms, runs);
  }

  addCompile(): void {
    this.compiles++;
  }

  time<T>(phase: Phase, work: () => Promise<T>): Promise<T> {
    return metered(this, phase, work);
  }

  totals(): Totals {
    const phases = Object.entries({ ...this.phasesMs, total: this.elapsedMs });
    const phasesMs = Object.fromEntries(phases.map(([phase, ms]) => [phase, Number(ms.toFixed(1))]));
    return { phasesMs, timers: { ...this.timers.totals }, compiles: this.compiles };
  }
}
