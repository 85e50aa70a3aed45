import { Semaphore } from 'async-mutex';
import { bufferBytes } from '../data/contents.js';
import { bufferFits } from '../plan/kernel/device-limits.js';
import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import type { Dataset, SharedBuffer } from '../plan/program.js';
import { TrialFault } from '../spec/faults.js';
import { at, clamp, minBy, range, sum } from '../util/collections.js';
import type { Phases } from './phases.js';
import { COMPILES_PER_RUNNER } from './rig.js';
import { RunnerDied } from './runner.js';
import type { Shift } from './shift.js';
import { Station } from './station.js';

/** Lets a call that is nearly done finish after a cancel, which keeps its runner warm. */
const CANCEL_GRACE_MS = 300;

export interface StationOptions {
  dataset: Dataset;
  /** No more runners than this can be kept busy. */
  mostUseful: number;
  memoryBytes: number;
  phases: Phases;
  signal: AbortSignal;
}

export interface CompileWishes {
  slot?: number;
  /** Once it aborts, the compile is not begun. */
  unwanted?: AbortSignal;
}

/** The runners that work on one case: as many as the cores and the device's memory allow. */
export class Stations {
  private readonly bySlot = new Map<number, Station>();
  /** Compiles under way, for each slot that is still in use. */
  private readonly compiles: Map<number, number>;
  private readonly freeCompilers: Semaphore;
  private readonly dataset: Dataset;
  private isClosed = false;
  private killTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly shift: Shift,
    private readonly options: StationOptions,
  ) {
    const { rig } = shift;
    // A config that binds a buffer over the device's limit is unsupported, but the others can run.
    const fitting = Object.entries(options.dataset).filter(([, buffer]) => bufferFits(buffer, rig.device.limits));
    this.dataset = Object.fromEntries(fitting);
    // A buffer with data may have a copy to restore it from, and an output another to compare it with.
    // A texture is restored from a copy even where it is all zeros, and is checked in one more.
    const copies = ({ contents, check }: SharedBuffer): number =>
      1 +
      Number(contents.source.kind !== 'zeros' || !!contents.texture) +
      Number(!!check && !check.isPerConfig) +
      Number(!!check && !!contents.texture);
    const bytesEach = sum(fitting.map(([, buffer]) => bufferBytes(buffer.contents) * copies(buffer)));
    const affordable = Math.floor(options.memoryBytes / Math.max(1, bytesEach));
    const count = clamp(Math.min(affordable, options.mostUseful), 1, rig.runnerCount);
    this.compiles = new Map(range(count).map((slot) => [slot, 0]));
    this.freeCompilers = new Semaphore(count * COMPILES_PER_RUNNER);
    options.signal.addEventListener('abort', () => {
      this.killTimer = setTimeout(() => this.killBusyRunners(), CANCEL_GRACE_MS);
    });
  }

  get compilerCount(): number {
    return this.compiles.size * COMPILES_PER_RUNNER;
  }

  /** Runs `compile` once a compiler is free: on the station wanted, or one that has the code, or the least busy. */
  withCompiler<T>(code: string, compile: (station: Station) => Promise<T>, wishes: CompileWishes = {}): Promise<T> {
    const throwIfUnwanted = (): void => {
      for (const signal of [this.options.signal, wishes.unwanted]) signal?.throwIfAborted();
    };
    return this.freeCompilers.runExclusive(async () => {
      throwIfUnwanted();
      const preferredSlot = wishes.slot ?? this.shift.slotsThatCompiled(code).find((slot) => this.compiles.has(slot));
      const slot = minBy(this.compiles.keys(), (candidate) =>
        candidate === preferredSlot ? -1 : (this.compiles.get(candidate) ?? 0),
      ) as number;
      this.shift.noteCompile(code, slot);
      this.count(slot, 1);
      try {
        return await compile(await this.stationAt(slot, throwIfUnwanted));
      } finally {
        this.count(slot, -1);
      }
    });
  }

  /** The slot that can soonest have all these configs compiled, and those that it lacks. */
  venueFor(configs: readonly ConfigPlan[]): { slot: number; missing: ConfigPlan[] } {
    const homes = configs.map(({ program }) => this.shift.slotsThatCompiled(program.code));
    const missingIn = (slot: number): ConfigPlan[] => configs.filter((_, index) => !at(homes, index).includes(slot));
    // A compile that is under way is half done, on average.
    const [slot] = minBy(this.compiles, ([candidate, busy]) => missingIn(candidate).length + busy / 2) ?? [0];
    return { slot, missing: missingIn(slot) };
  }

  /**
   * Where the device ran out of memory, takes that station out of the job and gives the error that repeats its trials
   * elsewhere. The last station's lack of memory is the trial's own.
   */
  shed(station: Station, error: unknown): unknown {
    const isOutOfMemory = error instanceof TrialFault && error.detail.limit === 'memory';
    if (!isOutOfMemory || (this.compiles.size === 1 && this.compiles.has(station.slot))) return error;
    if (this.compiles.delete(station.slot)) void this.freeCompilers.acquire(COMPILES_PER_RUNNER);
    station.runner.kill();
    return new RunnerDied(error.message, true);
  }

  /** Sends a station's staged data to the device, beside that of the others. */
  async upload(station: Station): Promise<void> {
    if (!station.needsUpload) return;
    const upload = async (): Promise<void> => {
      if (!this.isClosed && !this.options.signal.aborted) await station.upload();
    };
    await this.shift.rig.hold(upload, { kind: 'upload' });
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.killTimer);
  }

  private count(slot: number, change: number): void {
    const compiles = this.compiles.get(slot);
    if (compiles !== undefined) this.compiles.set(slot, compiles + change);
  }

  private async stationAt(slot: number, throwIfUnwanted: () => void): Promise<Station> {
    const { runner } = await this.shift.rig.pool.get(slot);
    throwIfUnwanted();
    const known = this.bySlot.get(slot);
    const station = known?.runner === runner ? known : new Station(runner, slot, this.dataset, this.options.phases);
    this.bySlot.set(slot, station);
    this.shift.runners.add(runner);
    await station.staged.catch((error) => Promise.reject(this.shed(station, error)));
    // While the first shaders compile, the device has nothing else to do. The first trial reports a failure.
    if (station !== known) this.upload(station).catch(() => {});
    throwIfUnwanted();
    return station;
  }

  private killBusyRunners(): void {
    for (const { runner } of this.bySlot.values()) if (runner.activity.length > 0) runner.kill();
  }
}
