import type { ObservedDevice, Preparation } from '../observations.js';
import type { SnapshotStore } from './snapshot-store.js';
import type { StagedSnapshot } from './staged-snapshot.js';
import { type Block, Timestamps } from './timestamps.js';
import { BUFFER, MAP_MODE_READ } from './usage.js';

/** Submits within this time share a read-back. */
const READ_DELAY_MS = 20;
const SOFTWARE = /llvmpipe|swiftshader|software|basic.render/i;
const ERROR_FILTERS = ['validation', 'out-of-memory'] as const;

/** An application's tests may put a fake in its place later. */
const { setTimeout: delay } = globalThis;

/** What command buffers hold for the recorder to read once they have run. */
export interface Samples {
  blocks: Block[];
  snapshots: StagedSnapshot[];
}

interface Reading extends Samples {
  buffers: GPUBuffer[];
  done: Promise<void>;
  preparation?: Preparation;
}

/** The recorder's own work on one device. It has one read-back in flight at most. */
export class DeviceRecorder {
  readonly hasTimestamps: boolean;
  /** A software adapter compiles a kernel at its first dispatch. */
  readonly compilesLate: boolean;
  isDestroyed = false;
  private ownTimestamps: Timestamps | undefined;
  private ownEmptyGrid: GPUBuffer | undefined;
  private submitted: Samples = { blocks: [], snapshots: [] };
  private reading: Reading | undefined;
  private isReadScheduled = false;
  private whenIdle: (() => void) | undefined;

  constructor(
    readonly device: GPUDevice,
    readonly description: ObservedDevice,
    readonly store: SnapshotStore,
    /** The recorders that have something to read. An idle one is not held, so its device can be collected. */
    private readonly busy: Set<DeviceRecorder>,
    /** Dawn crashes if its instance is collected while a read-back is in flight. */
    readonly origin: unknown,
  ) {
    this.hasTimestamps = device.features.has('timestamp-query');
    this.compilesLate = SOFTWARE.test(Object.values(description.adapter).join(' '));
  }

  get timestamps(): Timestamps {
    this.ownTimestamps ??= this.quietly(() => new Timestamps(this.device));
    return this.ownTimestamps;
  }

  /** The arguments of an indirect dispatch that runs nothing. */
  get emptyGrid(): GPUBuffer {
    this.ownEmptyGrid ??= this.device.createBuffer({ size: 12, usage: BUFFER.indirect });
    return this.ownEmptyGrid;
  }

  /** Keeps any error of `work` from the application's scopes and listeners. */
  quietly<T>(work: () => T): T {
    for (const filter of ERROR_FILTERS) this.device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      for (const _ of ERROR_FILTERS) this.device.popErrorScope().catch(() => {});
    }
  }

  submit({ blocks, snapshots }: Samples): void {
    this.submitted.blocks.push(...blocks);
    this.submitted.snapshots.push(...snapshots);
    for (const { schedule, bytes } of snapshots) schedule.submit(bytes);
    this.busy.add(this);
    this.scheduleRead();
  }

  /** For a command buffer that can no longer be submitted. */
  abandon({ blocks, snapshots }: Samples): void {
    this.ownTimestamps?.giveBack(blocks);
    for (const snapshot of snapshots) {
      snapshot.destroy();
      this.store.unreserve(snapshot);
    }
  }

  /** To destroy a device would abort its read-backs, so that waits for them. */
  destroy(destroyNow: () => void): void {
    this.isDestroyed = true;
    if (!this.busy.has(this)) destroyNow();
    else {
      this.whenIdle = destroyNow;
      this.startRead();
    }
  }

  /** Waits for all that has been submitted so far. */
  async settle(): Promise<void> {
    await this.reading?.done;
    this.startRead();
    await this.reading?.done;
  }

  /** Goes on as far as it can without a promise. */
  collect(): void {
    if (this.reading?.buffers.every(({ mapState }) => mapState !== 'pending')) this.finishRead();
    this.startRead();
  }

  private scheduleRead(): void {
    if (this.isReadScheduled) return;
    this.isReadScheduled = true;
    const read = (): void => {
      this.isReadScheduled = false;
      this.startRead();
    };
    // In Node it must not keep the program alive.
    delay(read, READ_DELAY_MS).unref?.();
  }

  private startRead(): void {
    const { blocks, snapshots } = this.submitted;
    if (this.reading || blocks.length + snapshots.length === 0) return;
    this.submitted = { blocks: [], snapshots: [] };
    const buffers = snapshots.flatMap(({ staging }) => staging);
    const maps = this.quietly(() => {
      if (blocks.length > 0) {
        this.timestamps.stage(blocks);
        buffers.push(this.timestamps.staging);
      }
      return buffers.map((buffer) => buffer.mapAsync(MAP_MODE_READ));
    });
    const done = Promise.allSettled(maps).then(async () => {
      const { reading } = this;
      if (reading?.buffers !== buffers) return;
      reading.preparation = this.store.prepare(snapshots);
      if (reading.preparation) await reading.preparation.done;
      if (this.reading === reading) this.finishRead();
    });
    this.reading = { blocks, snapshots, buffers, done };
  }

  private finishRead(): void {
    const { blocks = [], snapshots = [], preparation } = this.reading ?? {};
    this.reading = undefined;
    // Times come first, as they decide whose data is kept.
    if (blocks.length > 0) this.timestamps.read(blocks);
    for (const snapshot of snapshots) this.store.receive(snapshot);
    preparation?.end();
    if (this.submitted.blocks.length + this.submitted.snapshots.length === 0) {
      this.busy.delete(this);
      this.whenIdle?.();
      this.whenIdle = undefined;
    } else if (this.isDestroyed) this.startRead();
    else this.scheduleRead();
  }
}

export function describeDevice(device: GPUDevice, adapter: GPUAdapter | undefined, added: string[]): ObservedDevice {
  const {
    vendor = '',
    architecture = '',
    device: name = '',
    description = '',
  } = device.adapterInfo ?? adapter?.info ?? {};
  const limits: Record<string, number> = {};
  for (const limit in device.limits) {
    const value = Reflect.get(device.limits, limit);
    if (typeof value === 'number') limits[limit] = value;
  }
  const features = [...device.features].filter((feature) => !added.includes(feature)).sort();
  return { adapter: { vendor, architecture, device: name, description }, limits, features };
}
