import { MAX_SLOTS, type ProbeRequest, type ProbeResult } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import type { Timing } from '../../spec/job/timing-spec.js';
import type { Notice } from '../../spec/results/job.js';
import type { Clock } from '../../timing/clock.js';
import type { ClockGuard } from '../../timing/clock-guard.js';
import { SlotTimer } from '../../timing/slot-timer.js';
import { minimum } from '../../timing/statistics.js';
import type { Subject } from '../../timing/subject.js';
import { clamp } from '../../util/collections.js';
import type { CaseRunner } from '../compiling/case-runner.js';
import type { Captured, Meter } from '../device.js';
import type { HangLimiter } from '../hang-limiter.js';
import type { TrialTimeout } from './trial-timeout.js';

/** Keeps the sentinels close to the samples that they vouch for, and one submit short of a driver's watchdog. */
const MAX_BATCH_MS = 100;

export interface TimingRules {
  timing: Timing;
  minSpanMs(): number;
  overheadMs: number;
  guard: ClockGuard;
  hangs: HangLimiter;
  meter: Meter;
  clock: Clock;
  signal: AbortSignal;
}

/** A program that is compiled in one runner. Call its methods only while holding the device. */
export class LoadedProgram implements Subject {
  private worstSlowdown: number | undefined;
  /** Sizes the next batch. */
  private lastRunMs = MAX_BATCH_MS;
  private fastestRunMs = Number.POSITIVE_INFINITY;

  constructor(
    readonly caseRunner: CaseRunner,
    private readonly id: number,
    readonly timeout: TrialTimeout,
    private readonly rules: TimingRules,
  ) {}

  /** The worst drift under which samples had to be kept. */
  get slowdown(): number | undefined {
    return this.worstSlowdown;
  }

  get minSpanMs(): number {
    return this.rules.minSpanMs();
  }

  get overheadMs(): number {
    return this.rules.overheadMs;
  }

  /** Runs it once, and throws where an output is wrong. `isSteady` where the guard vouches for that run's time. */
  async check(): Promise<{ runMs: number; isSteady: boolean }> {
    const { runner } = this.caseRunner;
    const { mismatch, ...batch } = await this.run(() => runner.call('check', { id: this.id, cold: this.isCold }));
    const [runMs = 0] = batch.spansMs;
    if (runMs > 0) this.rules.meter.addRuns('check', runMs, 1);
    if (mismatch) throw new TrialFault('wrong-result', mismatch);
    if (runMs > 0) [this.lastRunMs, this.fastestRunMs] = [runMs, runMs];
    return { runMs, isSteady: runMs > 0 && this.rules.guard.slowdown(batch) === undefined };
  }

  /** Like `check`, for some outputs only, and with no regard to time. */
  async checkOnly(only: string[]): Promise<void> {
    const { mismatch } = await this.run(() => this.caseRunner.runner.call('check', { id: this.id, cold: false, only }));
    if (mismatch) throw new TrialFault('wrong-result', mismatch);
  }

  /** Call it once the right outputs are certain. */
  findWeakChecks(isRepeatable: boolean): Promise<Notice[]> {
    return this.caseRunner.runner.call('findWeakChecks', { id: this.id, isRepeatable });
  }

  async capture(buffers: readonly string[]): Promise<Captured> {
    const outputs = Object.fromEntries(buffers.map((name) => [name, crypto.randomUUID()]));
    return {
      outputs,
      mismatch: await this.run(() => this.caseRunner.runner.call('capture', { id: this.id, outputs })),
    };
  }

  probe(request: ProbeRequest): Promise<ProbeResult> {
    return this.run(() => this.caseRunner.runner.call('probe', { id: this.id, ...request }));
  }

  timer(name: string): SlotTimer {
    const { meter, clock, timing } = this.rules;
    const options = { pool: { add: meter.addRuns.bind(meter) }, clock, coolDownPercent: timing.coolDownPercent };
    return new SlotTimer(name, (slots, runsPerSlot) => this.queueSlots(slots, runsPerSlot), options);
  }

  release(): void {
    // A runner that has died has nothing left to release.
    this.caseRunner.runner.call('release', this.id).catch(() => {});
  }

  private get isCold(): boolean {
    return this.rules.timing.cache === 'cold';
  }

  private async queueSlots(wanted: number, runsPerSlot: number): Promise<number[]> {
    const { runner } = this.caseRunner;
    const slots = clamp(Math.floor(MAX_BATCH_MS / (this.lastRunMs * runsPerSlot)), 1, Math.min(wanted, MAX_SLOTS));
    const request = { id: this.id, cold: this.isCold, slots, runsPerSlot, isRepeatable: this.minSpanMs > 0 };
    const { spansMs, slowdown } = await this.rules.guard.take(
      () => this.run(() => runner.call('time', request)),
      () => this.unlessStopped(() => runner.call('load', 'raise')),
    );
    if (slowdown) this.worstSlowdown = Math.max(slowdown, this.worstSlowdown ?? 0);
    this.lastRunMs = (spansMs.at(-1) as number) / runsPerSlot;
    this.fastestRunMs = Math.min(this.fastestRunMs, minimum(spansMs) / runsPerSlot);
    if (!slowdown) this.rules.guard.compare(Math.max(...spansMs), this.fastestRunMs * runsPerSlot);
    return spansMs;
  }

  private run<T>(call: () => Promise<T>): Promise<T> {
    return this.unlessStopped(async () => {
      const { runner } = this.caseRunner;
      const earlier = runner.deviceCalls;
      const reply = call();
      await earlier;
      return this.rules.hangs.watch(() => this.timeout.spend(runner, 'running', reply), this.rules.clock);
    });
  }

  private async unlessStopped<T>(call: () => Promise<T>): Promise<T> {
    this.rules.signal.throwIfAborted();
    return call();
  }
}
