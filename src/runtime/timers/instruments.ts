import {
  EXACT_TIMER,
  isCoarse,
  leastSpanMs,
  MAX_STRETCHED_RUNS,
  overlapsBatches,
  readsBackSlowly,
  type TimerTraits,
} from '../../timing/coarse-timer.js';
import { clamp } from '../../util/collections.js';
import { bufferUsage, type OpenDevice, submit } from '../device.js';
import type { RuntimeHost } from '../host.js';
import type { Builtin, Builtins } from '../pipelines/builtins.js';
import { encodePass, type Launch, launchOf } from '../pipelines/launch.js';
import type { LoadPurpose } from '../protocol.js';
import { EVICT_WGSL } from './evict.wgsl.js';
import { SENTINEL_WGSL } from './sentinel.wgsl.js';
import { createStopwatch, type Step, type Stopwatch } from './stopwatch.js';
import { surveyTimer } from './survey.js';

/** About 40 µs on an H100, and 100 µs on lavapipe. */
const SENTINELS = {
  hardware: { code: SENTINEL_WGSL, constants: { STEPS: 5000 } },
  software: { code: SENTINEL_WGSL, constants: { STEPS: 2000 } },
};
/** With a poll's delay between loads, this is well over the 40 % duty at which an H100 holds its clock. */
const LOAD_MS = 3;
/** Ends before the next call's work comes. Without it, trials of a millisecond keep a GPU busy only 40 % of the time. */
const COAST_MS = 0.7;
const MAX_LOAD_REPEATS = 96;
/** So much of a slow read-back's wait is filled with load. It must end before the wait does. */
const LOADED_SHARE_OF_WAIT = 0.5;
const LONGEST_WAIT_MS = 100;
/** Twice the largest GPU caches; for a CPU, about its last level. */
const BALLAST_BYTES = { hardware: 2 ** 28, software: 2 ** 26 };
const EVICT: Builtin = { code: EVICT_WGSL };
const EVICT_WORKGROUPS = 4096;

export function sentinelFor({ info }: OpenDevice): Builtin {
  return SENTINELS[info.software ? 'software' : 'hardware'];
}

/** The sentinel's timed span, and the way from that span's time to the time of one run, or to 0 where it tells none. */
export interface Sentinel {
  steps: Step[];
  runMs(spanMs: number): number;
}

/** What surrounds a timed kernel: the stopwatch, the sentinel, the load that holds the clock, and cache eviction. */
export class Instruments {
  private readonly stopwatch: Stopwatch;
  private readonly sink: GPUBuffer;
  private readonly sentinelLaunch: Launch;
  private fastestSentinelMs = LOAD_MS;
  private coastsUntilMs = 0;
  private batchesInFlight = 0;
  private ballast: { buffer: GPUBuffer; launch: Launch } | undefined;

  constructor(
    private readonly open: OpenDevice,
    private readonly builtins: Builtins,
    host: RuntimeHost,
    private timer = EXACT_TIMER,
  ) {
    this.stopwatch = createStopwatch(open, host);
    this.sink = open.device.createBuffer({ size: 4, usage: bufferUsage() });
    this.sentinelLaunch = launchOf(open.device, builtins.get(sentinelFor(open)), [this.sink], 1);
  }

  get overlapsBatches(): boolean {
    return overlapsBatches(this.open.info, this.timer);
  }

  async surveyTimer(): Promise<TimerTraits | undefined> {
    const timer = await surveyTimer(this.open, this.stopwatch, this.sentinelLaunch);
    this.timer = timer ?? EXACT_TIMER;
    return timer;
  }

  /** An untimed run goes first: the first after any other kernel is 2 µs slower. */
  sentinel(): Sentinel {
    const { timer } = this;
    const launches = [this.sentinelLaunch];
    const leastMs = leastSpanMs(timer, 'sentinel');
    const repeats = clamp(Math.ceil(leastMs / this.fastestSentinelMs), 1, MAX_STRETCHED_RUNS);
    const runMs = (spanMs: number): number => {
      const longestMs = Math.max(0, spanMs) + (isCoarse(timer) ? timer.stepMs : 0);
      if (longestMs > 0) this.fastestSentinelMs = Math.min(this.fastestSentinelMs, longestMs / repeats);
      return spanMs < leastMs / 2 ? 0 : spanMs / repeats;
    };
    return { steps: [(encoder) => encodePass(encoder, launches), { launches, repeats }], runMs };
  }

  /** The load is the sentinel itself, repeated: one workgroup holds the clock up, and draws too little to throttle it. */
  async load(purpose: LoadPurpose): Promise<number> {
    const repeats = this.repeatsFor(LOAD_MS);
    const sentinel = this.sentinel();
    const filler = (encoder: GPUCommandEncoder): void => encodePass(encoder, [this.sentinelLaunch], repeats);
    const reading = this.stopwatch([filler, ...sentinel.steps]);
    const runsOn = purpose === 'raise' && this.canRunOn && !this.waitsLong;
    const [[spanMs = 0]] = await Promise.all([reading, runsOn && submit(this.open.device, filler)]);
    const sentinelMs = sentinel.runMs(spanMs);
    if (sentinelMs > 0) this.fastestSentinelMs = Math.min(this.fastestSentinelMs, sentinelMs);
    return sentinelMs;
  }

  /** Gives a batch's spans. Where batches overlap, `onQueued` is called as soon as the next may follow. */
  async time(batch: readonly Step[], onQueued?: () => void): Promise<number[]> {
    this.batchesInFlight++;
    try {
      const reading = this.stopwatch(batch, this.overlapsBatches ? onQueued : undefined);
      const [spansMs] = await Promise.all([reading, this.coast()]);
      return spansMs;
    } finally {
      this.batchesInFlight--;
    }
  }

  evictCaches(encoder: GPUCommandEncoder): void {
    const { device, info } = this.open;
    if (!this.ballast) {
      const wanted = BALLAST_BYTES[info.software ? 'software' : 'hardware'];
      const size = Math.min(wanted, 2 ** Math.floor(Math.log2(device.limits.maxStorageBufferBindingSize)));
      const buffer = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE });
      this.ballast = {
        buffer,
        launch: launchOf(device, this.builtins.get(EVICT), [buffer, this.sink], EVICT_WORKGROUPS),
      };
    }
    encodePass(encoder, [this.ballast.launch]);
  }

  clear(): void {
    this.ballast?.buffer.destroy();
    this.ballast = undefined;
  }

  /** Whether work may stay queued after a call: a wall clock would count it in the next span. */
  private get canRunOn(): boolean {
    return !this.open.info.software && this.open.info.timer === 'timestamp';
  }

  /** Whether the device would be idle for most of each wait for a result. */
  private get waitsLong(): boolean {
    return this.overlapsBatches && readsBackSlowly(this.timer);
  }

  /** Queues a little load behind a batch, for the time in which its result travels and the next call comes. */
  private async coast(): Promise<void> {
    // Batches that share a slow read-back share its load too. Others that overlap keep the device busy themselves.
    const isLoaded = this.waitsLong ? performance.now() < this.coastsUntilMs : this.batchesInFlight > 1;
    if (!this.canRunOn || isLoaded) return;
    this.coastsUntilMs = performance.now() + this.timer.readBackMs * LOADED_SHARE_OF_WAIT;
    const repeats = this.repeatsFor(COAST_MS);
    await submit(this.open.device, (encoder) => encodePass(encoder, [this.sentinelLaunch], repeats));
  }

  private repeatsFor(ms: number): number {
    if (!this.waitsLong) return clamp(Math.round(ms / this.fastestSentinelMs), 1, MAX_LOAD_REPEATS);
    const loadMs = Math.min(this.timer.readBackMs, LONGEST_WAIT_MS) * LOADED_SHARE_OF_WAIT;
    return clamp(Math.round(loadMs / this.fastestSentinelMs), 1, MAX_STRETCHED_RUNS);
  }
}
