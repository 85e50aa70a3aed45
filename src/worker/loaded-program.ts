import { MAX_SLOTS, type OutputFiles } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import type { Timing } from '../spec/job/timing-spec.js';
import type { Notice } from '../spec/results/job.js';
import type { Clock } from '../timing/clock.js';
import type { ClockGuard } from '../timing/clock-guard.js';
import { SlotTimer, type TimerPool } from '../timing/slot-timer.js';
import { minimum } from '../timing/statistics.js';
import type { Subject } from '../timing/subject.js';
import { clamp } from '../util/collections.js';
import type { Allowance } from './allowance.js';
import type { Station } from './station.js';

/** Keeps the sentinels close to the samples that they vouch for, and one submit short of a driver's watchdog. */
const MAX_BATCH_MS = 100;

export interface TimingRules {
  timing: Timing;
  minSpanMs: number;
  overheadMs: number;
  guard: ClockGuard;
  pool: TimerPool;
  clock: Clock;
  signal: AbortSignal;
}

/** A program that is compiled in one runner. Call its methods only while holding the device. */
export class LoadedProgram implements Subject {
  /** The worst drift under which samples had to be kept. */
  slowdown: number | undefined;
  /** Sizes the next batch. */
  private lastRunMs = MAX_BATCH_MS;
  private fastestRunMs = Number.POSITIVE_INFINITY;

  constructor(
    readonly station: Station,
    private readonly id: number,
    readonly allowance: Allowance,
    private readonly rules: TimingRules,
  ) {}

  get minSpanMs(): number {
    return this.rules.minSpanMs;
  }

  get overheadMs(): number {
    return this.rules.overheadMs;
  }

  /** Runs it once, and throws where an output is wrong. `isSteady` where the guard vouches for that run's time. */
  async check(): Promise<{ runMs: number; isSteady: boolean }> {
    const { runner } = this.station;
    const { mismatch, ...batch } = await this.run(() => runner.call('check', { id: this.id, cold: this.isCold }));
    const [runMs = 0] = batch.spansMs;
    if (runMs > 0) this.rules.pool.add('check', runMs, 1);
    if (mismatch) throw new TrialFault('wrong-result', mismatch);
    if (runMs > 0) [this.lastRunMs, this.fastestRunMs] = [runMs, runMs];
    return { runMs, isSteady: runMs > 0 && this.rules.guard.slowdown(batch) === undefined };
  }

  /** Like `check`, for some outputs only, and with no regard to time. */
  async checkOnly(only: string[]): Promise<void> {
    const { mismatch } = await this.run(() => this.station.runner.call('check', { id: this.id, cold: false, only }));
    if (mismatch) throw new TrialFault('wrong-result', mismatch);
  }

  /** Call it once the right outputs are certain. */
  findWeakChecks(): Promise<Notice[]> {
    return this.station.runner.call('findWeakChecks', this.id);
  }

  capture(files: OutputFiles): Promise<void> {
    return this.run(() => this.station.runner.call('capture', { id: this.id, files }));
  }

  timer(name: string): SlotTimer {
    const { pool, clock, timing } = this.rules;
    const options = { pool, clock, coolDownPercent: timing.coolDownPercent };
    return new SlotTimer(name, (slots, runsPerSlot) => this.queueSlots(slots, runsPerSlot), options);
  }

  release(): void {
    // A runner that has died has nothing left to release.
    this.station.runner.call('release', this.id).catch(() => {});
  }

  private get isCold(): boolean {
    return this.rules.timing.cache === 'cold';
  }

  private async queueSlots(wanted: number, runsPerSlot: number): Promise<number[]> {
    const { runner } = this.station;
    const slots = clamp(Math.floor(MAX_BATCH_MS / (this.lastRunMs * runsPerSlot)), 1, Math.min(wanted, MAX_SLOTS));
    const request = { id: this.id, cold: this.isCold, slots, runsPerSlot, isRepeatable: this.minSpanMs > 0 };
    const { spansMs, slowdown } = await this.rules.guard.take(
      () => this.run(() => runner.call('time', request)),
      () => this.unlessStopped(() => runner.call('load', 'raise')),
    );
    if (slowdown) this.slowdown = Math.max(slowdown, this.slowdown ?? 0);
    this.lastRunMs = (spansMs.at(-1) as number) / runsPerSlot;
    this.fastestRunMs = Math.min(this.fastestRunMs, minimum(spansMs) / runsPerSlot);
    if (!slowdown) this.rules.guard.compare(Math.max(...spansMs), this.fastestRunMs * runsPerSlot);
    return spansMs;
  }

  private run<T>(call: () => Promise<T>): Promise<T> {
    return this.unlessStopped(async () => {
      const { runner } = this.station;
      const earlier = runner.deviceCalls;
      const reply = call();
      await earlier;
      return this.allowance.spend(runner, 'running', reply);
    });
  }

  private async unlessStopped<T>(call: () => Promise<T>): Promise<T> {
    this.rules.signal.throwIfAborted();
    return call();
  }
}
