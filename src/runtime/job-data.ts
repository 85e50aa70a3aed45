import { LRUCache } from 'lru-cache';
import { bufferBytes, type Contents, type Source } from '../data/contents.js';
import { halfValues } from '../data/half.js';
import type { HostSource, SampledCheck } from '../data/host-functions.js';
import { SCALARS, type ScalarArray } from '../data/scalars.js';
import type { Dataset } from '../plan/program.js';
import { own } from '../util/collections.js';
import type { Resident } from './buffers/resident.js';
import { ResidentBuffer } from './buffers/resident-buffer.js';
import { createResident } from './buffers/resident-texture.js';
import type { Sources } from './buffers/sources.js';
import type { Checker } from './comparison/checker.js';
import { Comparer } from './comparison/comparer.js';
import { Comparison } from './comparison/comparison.js';
import { HostChecker } from './comparison/host-checker.js';
import { UnorderedComparer } from './comparison/unordered/unordered-comparer.js';
import { scoped } from './device.js';
import type { Builtins } from './pipelines/builtins.js';

const KEPT_HOST_CHECKS = 8;

/** A job's shared buffers in one runner, and what its outputs should hold. */
export class JobData {
  readonly buffers = new Map<string, Resident>();
  /** One for each output whose right contents are on the device. */
  readonly comparers = new Map<string, Checker>();
  private readonly sampledChecks = new LRUCache<string, SampledCheck>({ max: KEPT_HOST_CHECKS });
  /** The outputs whose right contents are those of some run. */
  private readonly fromRuns = new Set<string>();
  private readonly expected = new Map<string, ResidentBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly builtins: Builtins,
    readonly sources: Sources,
    private readonly dataset: Dataset,
  ) {}

  async stage(): Promise<void> {
    const { device, sources, dataset } = this;
    await sources.load(Object.values(dataset).flatMap(({ contents, check }) => [contents.source, check?.expected]));
    await scoped(device, () => {
      for (const [name, { contents, check }] of Object.entries(dataset)) {
        this.buffers.set(name, createResident(device, sources, contents, name, true));
        if (check?.expected) this.expect(name, contents, check.expected);
      }
    });
  }

  /** Sets the right contents of some outputs. The others go back to their `expect`, or have none. */
  async stageExpected(blobs: Record<string, string>): Promise<void> {
    const outputs = Object.entries(this.dataset).flatMap(([name, { check }]) => {
      const id = own(blobs, name);
      if (!id && !this.fromRuns.has(name)) return [];
      return { name, id, source: id ? ({ kind: 'blob', id } as const) : check?.expected };
    });
    await this.sources.load(outputs.map(({ source }) => source));
    await scoped(this.device, () => {
      for (const { name, id, source } of outputs) {
        this.forget(name);
        if (source) this.expect(name, this.contentsOf(name), source);
        if (id) this.fromRuns.add(name);
        else this.fromRuns.delete(name);
      }
    });
  }

  async stream(): Promise<void> {
    for (const buffer of [...this.buffers.values(), ...this.expected.values()]) await buffer.stream?.(this.builtins);
  }

  upload(): void {
    for (const buffer of [...this.buffers.values(), ...this.expected.values()]) buffer.upload();
    for (const [name, { check }] of Object.entries(this.dataset)) {
      const [got, want] = [this.buffers.get(name), this.expected.get(name)];
      if (!check || !got || !want || this.comparers.has(name)) continue;
      this.comparers.set(name, this.comparerFor(name, got, want, !this.fromRuns.has(name)));
    }
  }

  /** Does a host check's own work, which needs no device. Configs with the same arguments share it. */
  prepare(name: string, source: HostSource): SampledCheck {
    const key = JSON.stringify([name, source.function, source.values]);
    const known = this.sampledChecks.get(key);
    if (known) return known;
    const words = bufferBytes(this.contentsOf(name)) / 4;
    const check = this.sources.prepareCheck(source, { words, input: (input) => this.hostCopy(input) });
    this.sampledChecks.set(key, check);
    return check;
  }

  /** For an output whose right contents depend on the config. The caller destroys all that it gets. */
  checkerFor(name: string, source: Source): { checker: Checker; want?: ResidentBuffer } {
    const { device, builtins } = this;
    const got = this.buffers.get(name) as Resident;
    if (source.kind === 'host')
      return { checker: new HostChecker(device, builtins, name, got.buffer, this.prepare(name, source)) };
    const want = new ResidentBuffer(device, this.sources, { ...got.contents, source }, `expected ${name}`);
    want.upload();
    return { want, checker: this.comparerFor(name, got, want, true) };
  }

  destroy(): void {
    for (const name of [...this.expected.keys()]) this.forget(name);
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  private comparerFor(name: string, got: Resident, want: Resident, isExpected: boolean): Checker {
    const { stated = {}, unordered } = this.dataset[name]?.check ?? {};
    const comparison = new Comparison(this.device, this.sources, { name, got, want, stated, isExpected });
    return new (unordered ? UnorderedComparer : Comparer)(this.device, this.builtins, comparison);
  }

  private contentsOf(name: string): Contents {
    const contents = own(this.dataset, name)?.contents;
    if (!contents) throw new Error(`the job has no buffer "${name}".`);
    return contents;
  }

  private hostCopy(name: string): ScalarArray {
    const contents = this.contentsOf(name);
    const memory = new ArrayBuffer(bufferBytes(contents));
    this.sources.write(contents, memory);
    if (contents.type === 'f16') return halfValues(new Uint16Array(memory, 0, contents.length));
    return new SCALARS[contents.type].view(memory, 0, contents.length);
  }

  private expect(name: string, contents: Contents, source: Contents['source']): void {
    this.expected.set(
      name,
      new ResidentBuffer(this.device, this.sources, { ...contents, source }, `expected ${name}`, true),
    );
  }

  private forget(name: string): void {
    this.comparers.get(name)?.destroy();
    this.comparers.delete(name);
    this.expected.get(name)?.destroy();
    this.expected.delete(name);
  }
}
