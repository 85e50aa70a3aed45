import type { Dataset } from '../plan/program.js';
import type { OutputFiles } from '../runtime/protocol.js';
import type { Phases } from './phases.js';
import type { Runner } from './runner.js';

/** A runner, and how much of the job's data it has. */
export class Station {
  readonly staged: Promise<void>;
  needsUpload = true;
  private expected: OutputFiles | undefined;
  private expectedStaged = Promise.resolve();
  private uploaded = Promise.resolve();

  constructor(
    readonly runner: Runner,
    readonly slot: number,
    dataset: Dataset,
    private readonly phases: Phases,
  ) {
    this.staged = phases.time('data', () => runner.call('stage', dataset));
  }

  /** Needs no lock: it touches only host memory. */
  stageExpected(files: OutputFiles | undefined): Promise<void> {
    if (files !== this.expected) {
      this.expected = files;
      this.expectedStaged = this.phases.time('data', async () => {
        await this.runner.call('stageExpected', files);
        this.needsUpload = true;
      });
    }
    return this.expectedStaged;
  }

  /** Call it while holding the device. A failure stays, since it may have left the data half there. */
  upload(): Promise<void> {
    if (this.needsUpload)
      this.uploaded = this.uploaded.then(() => this.phases.time('data', () => this.runner.call('upload')));
    this.needsUpload = false;
    return this.uploaded;
  }
}
