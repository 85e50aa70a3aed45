import { at, sum } from '../../util/collections.js';
import { messageOf } from '../../util/errors.js';
import { type DataId, type DataSink, dataIdsOf, overCapReason, type Preparation } from '../observations.js';
import type { Size } from './kernel.js';
import type { ReadSnapshot, StagedSnapshot } from './staged-snapshot.js';

/** Staging buffers take the application's memory until they are read. */
const MAX_STAGED_BYTES = 2 ** 30;
const MAX_STAGED = 4096;

/** Keeps snapshots in the sink, under the cap. Hot sizes displace cold ones. */
export class SnapshotStore {
  /** What an asynchronous sink has not yet answered. */
  readonly puts = new Set<Promise<void>>();
  private readonly contents = new Map<DataId, { bytes: number; uses: number }>();
  private readonly holders = new Map<Size, number>();
  private usedBytes = 0;
  private stagedBytes = 0;
  private staged = 0;

  constructor(
    private readonly sink: DataSink,
    private readonly maxBytes: number,
  ) {}

  /** Reserves room for a snapshot on its way, or gives the reason not to take it. */
  reserve({ size, schedule, bytes }: StagedSnapshot): string | undefined {
    // How hot a size is can be known only after its first call.
    const isWorthTrying = schedule.attempts === 1 || this.displaceable(size, bytes);
    if (bytes > this.maxBytes || !isWorthTrying) return overCapReason(this.maxBytes);
    const isBusy = this.staged >= MAX_STAGED || (this.staged > 0 && this.stagedBytes + bytes > MAX_STAGED_BYTES);
    if (isBusy) return 'Too much other data was waiting to be read back when it ran.';
    this.staged++;
    this.stagedBytes += bytes;
    return undefined;
  }

  unreserve({ bytes }: StagedSnapshot): void {
    this.staged--;
    this.stagedBytes -= bytes;
  }

  /** Lets the sink start on mapped snapshots, as far as they fit under the cap. */
  prepare(snapshots: StagedSnapshot[]): Preparation | undefined {
    let room = this.maxBytes - this.usedBytes;
    const fitting = snapshots.flatMap((staged) => {
      const read = staged.read();
      if (typeof read === 'string' || staged.bytes > room) return [];
      room -= staged.bytes;
      return read.contents;
    });
    return this.sink.prepare?.(fitting);
  }

  /** Takes a snapshot whose buffers are mapped, and destroys them. */
  receive(staged: StagedSnapshot): void {
    const put = this.put(staged);
    staged.destroy();
    if (!put) this.unreserve(staged);
    else {
      this.puts.add(put);
      put.then(() => {
        this.puts.delete(put);
        this.unreserve(staged);
      });
    }
  }

  release(size: Size): void {
    if (size.snapshot) this.releaseIds(dataIdsOf(size.snapshot));
    size.snapshot = undefined;
    this.holders.delete(size);
  }

  private put(staged: StagedSnapshot): Promise<void> | undefined {
    const { size, schedule } = staged;
    if (size.schedule !== schedule) return undefined;
    const read = staged.read();
    if (typeof read === 'string') return void this.fail(size, read);
    // A kernel that does nothing would pass the check of a snapshot in which nothing changes.
    const isNoBetter =
      read.blankInputs > schedule.blankInputs || (read.blankInputs === schedule.blankInputs && read.changesNothing());
    if (isNoBetter) return void schedule.keep(schedule.blankInputs);
    const bytes = sum(read.contents.map(({ length }) => length));
    if (!this.makeRoom(size, bytes)) return void this.fail(size, overCapReason(this.maxBytes));

    this.usedBytes += bytes;
    const lengths = read.contents.map(({ length }) => length);
    const results = read.contents.map((content) => attempt(() => this.sink.put(content)));
    const keep = (ids: (DataId | Error)[]): void => {
      this.usedBytes -= bytes;
      this.keep(staged, read, ids, lengths);
    };
    if (results.some((result) => result instanceof Promise)) return Promise.all(results).then(keep);
    return void keep(results as (DataId | Error)[]);
  }

  private keep(staged: StagedSnapshot, read: ReadSnapshot, results: (DataId | Error)[], lengths: number[]): void {
    const { size, schedule } = staged;
    for (const [index, id] of results.entries()) {
      if (id instanceof Error) continue;
      const content = this.contents.get(id) ?? { bytes: at(lengths, index), uses: 0 };
      if (content.uses++ === 0) this.usedBytes += content.bytes;
      this.contents.set(id, content);
    }
    const ids = results.filter((id) => typeof id === 'string');
    const error = results.find((result) => result instanceof Error);
    if (error) this.fail(size, `Its data could not be stored: ${error.message}`);
    if (error || size.schedule !== schedule) {
      this.releaseIds(ids);
      return;
    }
    this.release(size);
    size.snapshot = read.withIds(ids);
    this.holders.set(size, sum(lengths));
    schedule.keep(read.blankInputs);
  }

  private fail(size: Size, reason: string): void {
    if (size.snapshot) return;
    size.reason = reason;
    size.schedule?.lose();
  }

  /** The colder sizes, coldest first, if their going would leave room. */
  private displaceable(size: Size, bytes: number): Size[] | undefined {
    const lacking = this.usedBytes + bytes - this.maxBytes;
    if (lacking <= 0) return [];
    // To replace a snapshot is not worth another size's only one.
    if (size.snapshot) return undefined;
    const { heat } = size;
    const all = [...this.holders].map(([holder, held]) => ({ holder, held, heat: holder.heat }));
    const colder = all.filter((other) => other.heat < heat).sort((left, right) => left.heat - right.heat);
    return sum(colder.map(({ held }) => held)) >= lacking ? colder.map(({ holder }) => holder) : undefined;
  }

  private makeRoom(size: Size, bytes: number): boolean {
    const fits = (): boolean => this.usedBytes + bytes <= this.maxBytes;
    for (const colder of this.displaceable(size, bytes) ?? []) {
      if (fits()) break;
      this.release(colder);
      this.fail(colder, overCapReason(this.maxBytes));
    }
    return fits();
  }

  private releaseIds(ids: DataId[]): void {
    for (const id of ids) {
      const content = this.contents.get(id);
      if (content && --content.uses === 0) {
        this.usedBytes -= content.bytes;
        this.contents.delete(id);
      }
      attempt(() => this.sink.release(id));
    }
  }
}

/** A sink's failure, such as a full disk, must not reach the application. */
function attempt<T>(work: () => T | Promise<T>): T | Error | Promise<T | Error> {
  const asError = (error: unknown): Error => new Error(messageOf(error));
  try {
    const result = work();
    return typeof result === 'object' ? Promise.resolve(result).catch(asError) : result;
  } catch (error) {
    return asError(error);
  }
}
