import { LRUCache } from 'lru-cache';
import { bufferBytes, type Contents, type Source } from '../data/contents.js';
import { halfValues } from '../data/half.js';
import { SCALARS, type ScalarArray } from '../data/scalars.js';
import { callHost, type HostSource, hostCheckOf, produce } from '../plan/buffers/host-calls.js';
import type { Dataset } from '../plan/program.js';
import { LIMITS } from '../spec/limits.js';
import { own } from '../util/collections.js';
import type { SampledCheck } from '../workloads/host-function.js';
import { type Checker, type ComparePipelines, Comparer } from './comparer.js';
import { HostChecker } from './host-checker.js';
import type { Resident } from './resident.js';
import { ResidentBuffer } from './resident-buffer.js';
import { createResident } from './resident-texture.js';

const KEPT_HOST_CHECKS = 8;

/** A job's shared buffers in one runner, and what its outputs should hold. */
export class JobData {
  readonly buffers = new Map<string, Resident>();
  /** One for each output whose right contents are on the device. */
  readonly comparers = new Map<string, Comparer>();
  private readonly sampledChecks = new LRUCache<string, SampledCheck>({ max: KEPT_HOST_CHECKS });
  private readonly expected = new Map<string, ResidentBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly pipelines: ComparePipelines,
    private readonly dataset: Dataset,
  ) {}

  stage(): void {
    for (const [name, { contents, check }] of Object.entries(this.dataset)) {
      this.buffers.set(name, createResident(this.device, contents, name, true));
      if (check?.expected) this.expect(name, contents, check.expected);
    }
  }

  /** Sets the right contents of the outputs that have no `expect`, or forgets them. */
  stageExpected(files: Record<string, string> | undefined): void {
    for (const [name, { contents, check }] of Object.entries(this.dataset)) {
      if (!check || check.expected || check.isPerConfig) continue;
      this.forget(name);
      const path = files?.[name];
      if (path) this.expect(name, contents, { kind: 'file', path });
    }
  }

  async stream(drawPipeline: GPUComputePipeline): Promise<void> {
    for (const buffer of [...this.buffers.values(), ...this.expected.values()]) await buffer.stream?.(drawPipeline);
  }

  upload(): void {
    for (const buffer of [...this.buffers.values(), ...this.expected.values()]) buffer.upload();
    for (const [name, { check }] of Object.entries(this.dataset)) {
      const [got, want] = [this.buffers.get(name), this.expected.get(name)];
      if (!check || !got || !want || this.comparers.has(name)) continue;
      const comparison = { name, got, want, atol: check.atol, rtol: check.rtol, nanMayMatch: !!check.expected };
      this.comparers.set(name, new Comparer(this.device, this.pipelines, comparison));
    }
  }

  /** Does a host check's own work, which needs no device. Configs with the same arguments share it. */
  prepare(name: string, source: HostSource): SampledCheck {
    const key = JSON.stringify([name, source.function, source.values]);
    const known = this.sampledChecks.get(key);
    if (known) return known;
    const words = bufferBytes(this.contentsOf(name)) / 4;
    const check = callHost(source, () => {
      const prepared = hostCheckOf(source).prepare(source.values, { words, input: (input) => this.hostCopy(input) });
      const { length } = prepared.wordIndices;
      if (length === 0 || length > LIMITS.sampledWords) throw new Error(`it asks for ${length} words of the output.`);
      return prepared;
    });
    this.sampledChecks.set(key, check);
    return check;
  }

  /** For an output whose right contents depend on the config. The caller destroys all that it gets. */
  checkerFor(name: string, source: Source): { checker: Checker; want?: ResidentBuffer } {
    const { device, pipelines } = this;
    const got = this.buffers.get(name) as Resident;
    if (source.kind === 'host')
      return { checker: new HostChecker(device, pipelines.gather, name, got.buffer, this.prepare(name, source)) };
    const want = new ResidentBuffer(device, { ...got.contents, source }, `expected ${name}`);
    want.upload();
    const { atol = 0, rtol = 0 } = this.dataset[name]?.check ?? {};
    return { want, checker: new Comparer(device, pipelines, { name, got, want, atol, rtol, nanMayMatch: true }) };
  }

  destroy(): void {
    for (const name of [...this.expected.keys()]) this.forget(name);
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  private contentsOf(name: string): Contents {
    const contents = own(this.dataset, name)?.contents;
    if (!contents) throw new Error(`the job has no buffer "${name}".`);
    return contents;
  }

  private hostCopy(name: string): ScalarArray {
    const contents = this.contentsOf(name);
    const memory = new ArrayBuffer(bufferBytes(contents));
    produce(contents, memory);
    if (contents.type === 'f16') return halfValues(new Uint16Array(memory, 0, contents.length));
    return new SCALARS[contents.type].view(memory, 0, contents.length);
  }

  private expect(name: string, contents: Contents, source: Contents['source']): void {
    this.expected.set(name, new ResidentBuffer(this.device, { ...contents, source }, `expected ${name}`, true));
  }

  private forget(name: string): void {
    this.comparers.get(name)?.destroy();
    this.comparers.delete(name);
    this.expected.get(name)?.destroy();
    this.expected.delete(name);
  }
}
