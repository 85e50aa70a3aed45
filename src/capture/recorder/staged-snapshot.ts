import { at, onceEach } from '../../util/collections.js';
import type { DataId, Snapshot, SnapshotResource } from '../observations.js';
import { isAllZero } from '../zeros.js';
import type { Size } from './kernel.js';
import type { PlannedData, SnapshotPlan } from './snapshot-plan.js';
import type { SnapshotSchedule } from './snapshot-schedule.js';
import type { CopyContext, Source } from './source.js';
import { BUFFER } from './usage.js';

const WORD = 4;
const GRID_BYTES = 3 * WORD;
/** Small inputs are parameters, for which zero is an ordinary value. */
const MIN_BLANK_BYTES = 16;

/** One word that is not zero. A copy of it shows that a command buffer was valid, and ran. */
const markerOf = onceEach((device: GPUDevice): GPUBuffer => {
  const marker = device.createBuffer({ size: WORD, usage: BUFFER.copySrc, mappedAtCreation: true });
  new Uint8Array(marker.getMappedRange()).fill(1);
  marker.unmap();
  return marker;
});

/** A snapshot that has been read, before its contents have ids. */
export interface ReadSnapshot {
  /** They may lie in mapped memory, which is gone once the staged snapshot is destroyed. */
  contents: Uint8Array[];
  blankInputs: number;
  /** Whether the dispatch left its outputs as they were, as when it repeats an earlier call. */
  changesNothing(): boolean;
  withIds(ids: DataId[]): Snapshot;
}

/** A snapshot on its way through staging buffers. */
export class StagedSnapshot {
  /** Those to map. */
  readonly staging: GPUBuffer[] = [];
  readonly bytes: number;
  private readonly scratch: GPUBuffer[] = [];
  private readonly copies: { data: PlannedData; when: 'before' | 'after'; buffer: GPUBuffer }[] = [];
  private grid: GPUBuffer | undefined;
  private wasRead: ReadSnapshot | string | undefined;

  constructor(
    readonly size: Size,
    readonly schedule: SnapshotSchedule,
    private readonly plan: SnapshotPlan,
    private readonly indirect: Source | undefined,
    private readonly immediates: Uint8Array | undefined,
  ) {
    this.bytes = plan.bytes + (immediates?.length ?? 0);
  }

  copy(when: 'before' | 'after', commands: Omit<CopyContext, 'createBuffer'>): void {
    const { device, encoder } = commands;
    const create = (list: GPUBuffer[], size: number, usage: number): GPUBuffer =>
      at(list, list.push(device.createBuffer({ label: 'wgtune snapshot', size, usage })) - 1);
    const stage = (size: number): GPUBuffer => create(this.staging, size, BUFFER.mapRead | BUFFER.copyDst);
    const context: CopyContext = { ...commands, createBuffer: (size, usage) => create(this.scratch, size, usage) };
    if (when === 'before') {
      this.grid = stage(GRID_BYTES + WORD);
      this.indirect?.copy(context, this.grid);
      encoder.copyBufferToBuffer(markerOf(device), 0, this.grid, GRID_BYTES, WORD);
    }
    for (const data of this.plan.resources) {
      if (!('source' in data) || (when === 'after' && !data.isWritten)) continue;
      const buffer = stage(data.source.bytes);
      data.source.copy(context, buffer);
      this.copies.push({ data, when, buffer });
    }
  }

  /** Gives the reason where there is nothing to read. */
  read(): ReadSnapshot | string {
    if (!this.grid || this.staging.some(({ mapState }) => mapState !== 'mapped')) {
      return 'Its data could not be read back: the device was lost, or ran out of memory.';
    }
    // A range can be taken only once.
    this.wasRead ??= this.readMapped(this.grid);
    return this.wasRead;
  }

  private readMapped(grid: GPUBuffer): ReadSnapshot | string {
    const [x = 0, y = 0, z = 0, hasRun] = new Uint32Array(grid.getMappedRange());
    if (!hasRun) return 'Its command buffer was not valid, so it never ran.';
    const workgroups = this.indirect ? [x, y, z] : this.size.workgroups;
    if (workgroups.includes(0)) return 'The calls that were sampled had no workgroups.';

    const { copies, immediates, plan } = this;
    const contents = copies.map(({ data, buffer }) => data.source.unpack(new Uint8Array(buffer.getMappedRange())));
    const isInput = ({ data, when }: (typeof copies)[number]): boolean => when === 'before' && !data.isWritten;
    // A kernel that works in place has only its outputs to show whether it had anything to work on.
    const telling = copies.some(isInput) ? isInput : ({ when }: (typeof copies)[number]): boolean => when === 'after';
    const blankInputs = contents.filter((bytes, index) => telling(at(copies, index)) && isBlank(bytes)).length;
    const changesNothing = (): boolean =>
      copies.every(({ data, when }, index) => {
        const before = at(
          contents,
          copies.findIndex((copy) => copy.data === data),
        );
        return when === 'before' || at(contents, index).every((byte, offset) => byte === before[offset]);
      });
    const withIds = (ids: DataId[]): Snapshot => {
      const resources = plan.resources.map((data) => {
        if (!('source' in data)) return data;
        const named = copies.flatMap((copy, index) => (copy.data === data ? [[copy.when, ids[index]]] : []));
        return { ...data.description, ...Object.fromEntries(named) } as SnapshotResource;
      });
      return { workgroups, bindings: plan.bindings, resources, ...(immediates && { immediates: ids.at(-1) }) };
    };
    return { contents: immediates ? [...contents, immediates] : contents, blankInputs, changesNothing, withIds };
  }

  destroy(): void {
    for (const buffer of [...this.staging, ...this.scratch]) buffer.destroy();
  }
}

function isBlank(bytes: Uint8Array): boolean {
  return bytes.length >= MIN_BLANK_BYTES && isAllZero(bytes);
}
