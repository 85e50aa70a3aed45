import type { Contents } from '../data/contents.js';
import type { Dataset } from '../plan/program.js';
import { type ComparePipelines, Comparer } from './comparer.js';
import { ResidentBuffer } from './resident-buffer.js';

/** A job's shared buffers in one runner, and what its outputs should hold. */
export class JobData {
  readonly buffers = new Map<string, ResidentBuffer>();
  /** One for each output whose right contents are on the device. */
  readonly comparers = new Map<string, Comparer>();
  private readonly expected = new Map<string, ResidentBuffer>();

  constructor(
    private readonly device: GPUDevice,
    private readonly pipelines: ComparePipelines,
    private readonly dataset: Dataset,
  ) {}

  stage(): void {
    for (const [name, { contents, check }] of Object.entries(this.dataset)) {
      this.buffers.set(name, new ResidentBuffer(this.device, contents, name));
      if (check?.expected) this.expect(name, contents, check.expected);
    }
  }

  /** Sets the right contents of the outputs that have no `expect`, or forgets them. */
  stageExpected(files: Record<string, string> | undefined): void {
    for (const [name, { contents, check }] of Object.entries(this.dataset)) {
      if (!check || check.expected) continue;
      this.forget(name);
      const path = files?.[name];
      if (path) this.expect(name, contents, { kind: 'file', path });
    }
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

  destroy(): void {
    for (const name of [...this.expected.keys()]) this.forget(name);
    for (const buffer of this.buffers.values()) buffer.destroy();
  }

  private expect(name: string, contents: Contents, source: Contents['source']): void {
    this.expected.set(name, new ResidentBuffer(this.device, { ...contents, source }, `expected ${name}`));
  }

  private forget(name: string): void {
    this.comparers.get(name)?.destroy();
    this.comparers.delete(name);
    this.expected.get(name)?.destroy();
    this.expected.delete(name);
  }
}
