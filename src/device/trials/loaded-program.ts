import { type CheckResult, MAX_SLOTS, type ProbeRequest, type ProbeResult } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import type { Timing } from '../../spec/job/timing-spec.js';
import type { Notice } from '../../spec/results/job.js';
import type { Clock } from '../../timing/clock.js';
import type { Batch, ClockGuard } from '../../timing/clock-guard.js';
import {
  isCoarse,
  leastSpanMs,
  SpanStretcher,
  type StretchedBatch,
  type TimerTraits,
} from '../../timing/coarse-timer.js';
import { SlotTimer } from '../../timing/slot-timer.js';
import { minimum } from '../../timing/statistics.js';
import type { Subject } from '../../timing/subject.js';
import { clamp } from '../../util/collections.js';
import type { CaseRunner } from '../compiling/case-runner.js';
import type { Captured, Meter } from '../device.js';
import type { HangLimiter } from '../hang-limiter.js';
import type { Pacer } from '../pacer.js';
import type { TrialTimeout } from './trial-timeout.js';

/** Keeps the sentinels close to the samples that they vouch for, and one submit short of a driver's watchdog. */
const MAX_BATCH_MS = 100;

export interface TimingRules {
  timing: Timing;
  minSpanMs(): number;
  overheadMs: number;
  timer: TimerTraits;
  pacer: Pacer;
  guard: ClockGuard;
  hangs: HangLimiter;
  meter: Meter;
  clock: Clock;
  signal: AbortSignal;
}

/** A program that is compiled in one runner. Call its methods only while holding the device. */
export class LoadedProgram implements Subject {
  /** What one of its runs has ended in. */
  fault: TrialFault | undefined;
  private stretcher: SpanStretcher | undefined;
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

  get traits(): TimerTraits {
    return this.rules.timer;
  }

  /**
   * Runs it once, and throws where an output is wrong. `isSteady` where the guard vouches for that run's time.
   * `earlierMs` is the time that an earlier trial gave it.
   */
  async check(earlierMs?: number): Promise<{ runMs: number; isSteady: boolean }> {
    const { mismatch, ...batch } = await this.checkedRun();
    const [runMs = 0] = batch.spansMs;
    if (runMs > 0) this.rules.meter.addRuns('check', runMs, 1);
    if (mismatch) {
      this.fault = new TrialFault('wrong-result', mismatch);
      throw this.fault;
    }
    if (isCoarse(this.traits)) this.stretcher = this.stretcherFor(runMs, earlierMs);
    const isResolved = runMs > leastSpanMs(this.traits, 'screening');
    if (runMs > leastSpanMs(this.traits)) [this.lastRunMs, this.fastestRunMs] = [runMs, runMs];
    return { runMs, isSteady: isResolved && this.rules.guard.slowdown(batch) === undefined };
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

  private async checkedRun(): Promise<CheckResult> {
    const check = (mayOverlap: boolean): Promise<CheckResult> =>
      this.timed(() => this.caseRunner.runner.call('check', { id: this.id, cold: this.isCold, mayOverlap }));
    const first = await check(true);
    if (!first.needsCloserLook) return first;
    // The second run is for wgtune's own sake, and must not turn a wrong result into a timeout.
    this.timeout.renew();
    return check(false);
  }

  private async queueSlots(wanted: number, runsPerSlot: number): Promise<number[]> {
    const most = Math.min(wanted, MAX_SLOTS);
    if (this.stretcher) return this.stretcher.take(most, runsPerSlot, (slots, runs) => this.takeBatch(slots, runs));
    const slots = clamp(Math.floor(MAX_BATCH_MS / (this.lastRunMs * runsPerSlot)), 1, most);
    return (await this.takeBatch(slots, runsPerSlot)).spansMs;
  }

  private stretcherFor(runMs: number, earlierMs: number | undefined): SpanStretcher {
    const { timer, guard } = this.rules;
    const onTooShort = (): void => {
      guard.report.tooShort = (guard.report.tooShort ?? 0) + 1;
    };
    const needsPreparing = this.minSpanMs === 0;
    // The earlier time does not hold where the device has slowed since.
    const isMeasured = earlierMs !== undefined && runMs <= earlierMs + timer.stepMs;
    return new SpanStretcher({
      timer,
      runMs: isMeasured ? earlierMs : Math.max(0, runMs),
      isMeasured,
      needsPreparing,
      maxBatchMs: MAX_BATCH_MS,
      onTooShort,
    });
  }

  private async takeBatch(slots: number, runsPerSlot: number): Promise<StretchedBatch> {
    const { runner } = this.caseRunner;
    const { stepMs } = this.traits;
    const isRepeatable = this.minSpanMs > 0;
    const preparesEachRun = !!this.stretcher && !isRepeatable && runsPerSlot > 1;
    const request = { id: this.id, cold: this.isCold, slots, runsPerSlot, isRepeatable, preparesEachRun };
    const time = async (): Promise<Batch> => {
      const batch = await this.timed(() => runner.call('time', request));
      // A span within one step of a coarse timer reads as 0, which the guard would take for a broken one.
      return this.stretcher ? { ...batch, spansMs: batch.spansMs.map((ms) => ms || stepMs / 2) } : batch;
    };
    const load = (): Promise<number> => this.unlessStopped(() => runner.call('load', 'raise'));
    const { pacer, guard, signal } = this.rules;
    const { spansMs, overheadMs, slowdown } = await guard.take(time, () => pacer.undisturbed(load, signal));
    if (slowdown) this.worstSlowdown = Math.max(slowdown, this.worstSlowdown ?? 0);
    if (preparesEachRun || minimum(spansMs) < leastSpanMs(this.traits, 'trusted')) return { spansMs, overheadMs };
    this.lastRunMs = (spansMs.at(-1) as number) / runsPerSlot;
    this.fastestRunMs = Math.min(this.fastestRunMs, minimum(spansMs) / runsPerSlot);
    if (!slowdown) this.rules.guard.compare(Math.max(...spansMs), this.fastestRunMs * runsPerSlot);
    return { spansMs };
  }

  /** A run whose time counts. One during which the tab was hidden is dropped, and made again. */
  private timed<T>(call: () => Promise<T>): Promise<T> {
    return this.rules.pacer.undisturbed(() => this.run(call), this.rules.signal);
  }

  private run<T>(call: () => Promise<T>): Promise<T> {
    return this.unlessStopped(async () => {
      const { runner } = this.caseRunner;
      const earlier = runner.deviceCalls;
      const reply = call();
      // It may fail while an earlier call is still awaited.
      reply.catch(() => {});
      await earlier;
      try {
        return await this.rules.hangs.watch(() => this.timeout.spend(runner, 'running', reply), this.rules.clock);
      } catch (error) {
        if (error instanceof TrialFault) this.fault = error;
        throw error;
      }
    });
  }

  private async unlessStopped<T>(call: () => Promise<T>): Promise<T> {
    this.rules.signal.throwIfAborted();
    return call();
  }
}
