import { bufferBytes } from '../../data/contents.js';
import { type Dispatch, inOrder, isWritable, type Program, type Transfer } from '../../plan/program.js';
import { at, cached } from '../../util/collections.js';
import type { Part } from '../buffers/part.js';
import type { Resident } from '../buffers/resident.js';
import { createResident } from '../buffers/resident-texture.js';
import type { Checker } from '../comparison/checker.js';
import { scoped, submit } from '../device.js';
import type { JobData } from '../job-data.js';
import type { Pipeline } from './compiler.js';
import { assertSomeWork, runAndCount } from './indirect-counts.js';
import { type Command, encodePass, type Launch } from './launch.js';

/** A compiled program, with its own buffers and its bind groups. */
export class BoundProgram {
  /** The timed ones, with the copies and clears among them. */
  readonly launches: Command[] = [];
  private readonly setup: Command[] = [];
  private readonly immediates = new Map<string, ArrayBuffer>();
  private readonly locals = new Map<string, Resident>();
  private readonly writable = new Set<Resident>();
  private readonly writtenBySetup = new Set<Resident>();
  private readonly ownChecks: { checker: Checker; want?: Resident }[] = [];
  private allocation: Promise<void> | undefined;
  private binding: Promise<void> | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly program: Program,
    private readonly pipelines: Pipeline[],
    private readonly data: JobData,
  ) {}

  /** Those of all outputs whose right contents are known. */
  get checkers(): Checker[] {
    return [...this.data.comparers.values(), ...this.ownChecks.map(({ checker }) => checker)];
  }

  /** Allocates on first use, so that programs waiting for the device hold none of its memory. */
  bind(): Promise<void> {
    this.allocation ??= scoped(this.device, () => this.allocate());
    this.binding ??= this.allocation.then(() => this.setUp()).then(() => this.checkIndirectCounts());
    return this.binding;
  }

  /** A program with no data of its own needs neither memory nor the device for its bind groups. `bind` reports a fault. */
  bindEarly(): void {
    const { locals, expected, dispatches } = this.program;
    // A texture is made at its first use.
    const bindsTextures = dispatches.some(({ bindings }) => bindings.some(({ format }) => format));
    if (bindsTextures || Object.keys({ ...locals, ...expected }).length > 0) return;
    this.allocation = scoped(this.device, () => this.allocate());
    this.allocation.catch(() => {});
  }

  /** Puts back whatever any earlier run, of any config, can have written, but for the buffer to `keep`. */
  restore(encoder: GPUCommandEncoder, keep?: string): void {
    const kept = keep === undefined ? undefined : this.residentOf(keep);
    for (const buffer of new Set([...this.data.buffers.values(), ...this.writable]))
      if (buffer !== kept) buffer.restore(encoder, this.writable.has(buffer));
  }

  /** What the steps bind, copy or clear of a buffer: in any way, or only so that they can write it. */
  partsOf(name: string, use: 'any' | 'write'): Part[] {
    const { dispatches, transfers = [] } = this.program;
    const bound = dispatches.flatMap(({ bindings }) => (use === 'any' ? bindings : bindings.filter(isWritable)));
    const moved = transfers.flatMap(({ from, to }) => (from && use === 'any' ? [from, to] : to));
    const parts = [...bound, ...moved].filter(({ buffer }) => buffer === name);
    return [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()];
  }

  destroy(): void {
    for (const buffer of this.locals.values()) buffer.destroy();
    for (const { checker, want } of this.ownChecks) for (const owned of [checker, want]) owned?.destroy();
  }

  private allocate(): void {
    for (const [name, contents] of Object.entries(this.program.locals)) {
      const local = createResident(this.device, this.data.sources, contents, name);
      this.locals.set(name, local);
      local.upload();
    }
    for (const [name, source] of Object.entries(this.program.expected))
      this.ownChecks.push(this.data.checkerFor(name, source));
    const steps = inOrder<[isSetup: boolean | undefined, Command]>(
      this.program,
      (dispatch, index) => [dispatch.setup, this.launchOf(dispatch, at(this.pipelines, index))],
      (transfer) => [transfer.setup, this.commandOf(transfer)],
    );
    for (const [isSetup, command] of steps) (isSetup ? this.setup : this.launches).push(command);
  }

  private willWrite(name: string, isSetup: boolean | undefined): void {
    (isSetup && this.locals.has(name) ? this.writtenBySetup : this.writable).add(this.residentOf(name));
  }

  private commandOf({ from, to, setup }: Transfer): Command {
    this.willWrite(to.buffer, setup);
    const target = this.residentOf(to.buffer).buffer;
    if (!from) return (encoder) => encoder.clearBuffer(target, to.offset, to.size);
    const source = this.residentOf(from.buffer).buffer;
    return (encoder) => encoder.copyBufferToBuffer(source, from.offset, target, to.offset, to.size);
  }

  private bytesOf({ buffer, size }: NonNullable<Dispatch['immediate']>): ArrayBuffer {
    return cached(this.immediates, `${size} ${buffer}`, () => {
      const { contents } = this.residentOf(buffer);
      const memory = new ArrayBuffer(bufferBytes(contents));
      this.data.sources.write(contents, memory);
      return memory.slice(0, size);
    });
  }

  private launchOf(dispatch: Dispatch, { pipeline, layouts }: Pipeline): Launch {
    const { bindings, workgroups, indirect, immediate, setup } = dispatch;
    const entries = bindings.map((bound) => {
      const { group, binding, sampler, buffer: name } = bound;
      if (sampler) return { group, binding, resource: this.device.createSampler(sampler) };
      if (isWritable(bound)) this.willWrite(name, setup);
      return { group, binding, resource: this.residentOf(name).resourceFor(bound) };
    });
    const bindGroups = layouts.map((layout, group) =>
      this.device.createBindGroup({ layout, entries: entries.filter((entry) => entry.group === group) }),
    );
    const counts = indirect && { buffer: this.residentOf(indirect.buffer).buffer, offset: indirect.offset };
    return { pipeline, bindGroups, workgroups, indirect: counts, immediates: immediate && this.bytesOf(immediate) };
  }

  residentOf(name: string): Resident {
    return (this.locals.get(name) ?? this.data.buffers.get(name)) as Resident;
  }

  private async checkIndirectCounts(): Promise<void> {
    if (!this.program.dispatches.some(({ indirect, setup }) => indirect && !setup)) return;
    assertSomeWork(await runAndCount(this.device, this.launches, (encoder) => this.restore(encoder)));
  }

  /** Runs the set-up steps, and copies aside all that the timed ones can write. */
  private async setUp(): Promise<void> {
    const unprotected = [...this.writable].filter((buffer) => !buffer.isProtected || this.writtenBySetup.has(buffer));
    if (unprotected.length + this.setup.length === 0) return;
    const restoreShared = (encoder: GPUCommandEncoder): void => {
      for (const buffer of this.data.buffers.values()) buffer.restore(encoder, false);
    };
    const isCounted = this.program.dispatches.some(({ indirect, setup }) => indirect && setup);
    if (isCounted) await runAndCount(this.device, this.setup, restoreShared);
    try {
      await submit(this.device, (encoder) => {
        restoreShared(encoder);
        if (this.setup.length > 0 && !isCounted) encodePass(encoder, this.setup);
        for (const buffer of unprotected) buffer.protect(encoder);
      });
    } catch (error) {
      for (const buffer of unprotected) buffer.unprotect();
      throw error;
    }
  }
}
