import { minBy, sum } from '../../util/collections.js';
import type { ObservedKernel, ObservedSize, Snapshot } from '../observations.js';
import type { ShaderUse } from './shader-use.js';
import { SnapshotSchedule } from './snapshot-schedule.js';
import { Timeline } from './timeline.js';

/** Sizes that are counted beside the leaders, in case they turn out commoner. */
const CONTENDERS = 32;
/** After so many changes of leader, a contender must be clearly commoner, or near ties would swap for ever. */
const FREE_SWAPS = 16;
const CLEAR_LEAD = 1.25;

export type KernelIdentity = Pick<ObservedKernel, 'label' | 'source' | 'entryPoint' | 'constants' | 'device'>;

/** A kernel's calls with one grid and one set of bindings' sizes. */
export class Size {
  /** Those that were submitted. */
  calls = 0;
  encoded = 0;
  /** In space-saving counts, the most calls that it can have had before it was counted. */
  uncounted = 0;
  isForgotten = false;
  /** Only a leader has one. */
  schedule: SnapshotSchedule | undefined;
  snapshot: Snapshot | undefined;
  reason: string | undefined;

  constructor(
    readonly kernel: Kernel,
    readonly key: number,
    readonly workgroups: number[],
    public timeline: Timeline,
  ) {}

  /** What its snapshot is worth when room is short. */
  get heat(): number {
    return this.calls * (this.timeline.meanMs ?? Number.EPSILON);
  }

  observed(): ObservedSize {
    const { workgroups, key, calls, snapshot, timeline } = this;
    const { timedCalls, medianMs, meanMs } = timeline;
    const times = meanMs === undefined ? {} : { medianMs, gpuMs: meanMs * calls };
    const reason = this.reason ?? 'The capture ended before its data was read.';
    return { workgroups, key, calls, timedCalls, ...times, ...(snapshot ? { snapshot } : { reason }) };
  }
}

/** Counts a kernel's calls, and keeps its commonest sizes as leaders. */
export class Kernel {
  calls = 0;
  isForgotten = false;
  /** Stands for the sizes that are not counted by themselves. */
  readonly otherSizes = new Size(this, 0, [], new Timeline());
  readonly leaders: Size[] = [];
  private readonly sizes = new Map<number, Size>();
  private readonly timelines = [this.otherSizes.timeline];
  private swaps = 0;

  constructor(
    readonly identity: KernelIdentity,
    readonly use: ShaderUse,
    private readonly maxLeaders: number,
    private readonly onDemoted: (size: Size) => void,
  ) {}

  /** Counts a call that is being encoded. `x` is negative for an indirect one. */
  encode(key: number, x: number, y: number, z: number): Size {
    const size = this.sizes.get(key) ?? this.admit(key, x < 0 ? [] : [x, y, z]);
    size.encoded++;
    if (!size.schedule) this.promoteIfCommoner(size);
    return size;
  }

  get gpuMs(): number | undefined {
    const timed = this.timelines.filter(({ meanMs, calls }) => meanMs !== undefined && calls > 0);
    if (timed.length === 0) return undefined;
    const timedMs = sum(timed.map(({ meanMs = 0, calls }) => meanMs * calls));
    return (timedMs * this.calls) / sum(timed.map(({ calls }) => calls));
  }

  observed(): ObservedKernel {
    const { calls, gpuMs } = this;
    const sizes = this.leaders.filter((size) => size.calls > 0).sort((left, right) => right.calls - left.calls);
    return {
      ...this.identity,
      calls,
      ...(gpuMs !== undefined && { gpuMs }),
      sizes: sizes.map((size) => size.observed()),
    };
  }

  forget(): void {
    this.isForgotten = true;
    for (const leader of [...this.leaders]) this.demote(leader);
  }

  private admit(key: number, workgroups: number[]): Size {
    const isFull = this.sizes.size >= this.maxLeaders + CONTENDERS;
    // Where sizes keep changing they share a timeline, or every call would be a first one and be timed.
    const size = new Size(this, key, workgroups, isFull ? this.otherSizes.timeline : this.addTimeline());
    const mostCalls = ({ schedule, encoded, uncounted }: Size): number => (schedule ? Infinity : encoded + uncounted);
    const rarest = isFull && minBy(this.sizes.values(), mostCalls);
    if (rarest) {
      size.uncounted = mostCalls(rarest);
      rarest.isForgotten = true;
      this.sizes.delete(rarest.key);
    }
    this.sizes.set(key, size);
    return size;
  }

  private promoteIfCommoner(size: Size): void {
    if (this.leaders.length >= this.maxLeaders) {
      const rarest = minBy(this.leaders, ({ encoded }) => encoded);
      if (!rarest || size.encoded <= rarest.encoded * (this.swaps < FREE_SWAPS ? 1 : CLEAR_LEAD)) return;
      this.swaps++;
      this.demote(rarest);
    }
    size.schedule = new SnapshotSchedule();
    if (size.timeline === this.otherSizes.timeline) size.timeline = this.addTimeline();
    this.leaders.push(size);
  }

  private demote(size: Size): void {
    this.leaders.splice(this.leaders.indexOf(size), 1);
    size.schedule = undefined;
    this.onDemoted(size);
  }

  private addTimeline(): Timeline {
    const timeline = new Timeline();
    this.timelines.push(timeline);
    return timeline;
  }
}
