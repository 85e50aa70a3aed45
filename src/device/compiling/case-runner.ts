import type { Dataset } from '../../plan/program.js';
import type { OutputBlobs } from '../../runtime/protocol.js';
import type { Meter } from '../device.js';
import { metered } from '../metered.js';
import type { Runner } from '../runners/runner.js';

/** A runner, and how much of a case's data it has. */
export class CaseRunner {
  readonly staged: Promise<void>;
  private hasNewData = true;
  private expected: OutputBlobs | undefined;
  private expectedStaged = Promise.resolve();
  private uploaded = Promise.resolve();

  constructor(
    readonly runner: Runner,
    readonly index: number,
    dataset: Dataset,
    private readonly meter: Meter,
  ) {
    this.staged = metered(meter, 'data', () => runner.call('stage', dataset));
  }

  get needsUpload(): boolean {
    return this.hasNewData;
  }

  /** Needs no lock: it touches only host memory. */
  stageExpected(outputs: OutputBlobs | undefined): Promise<void> {
    if (outputs !== this.expected) {
      this.expected = outputs;
      this.expectedStaged = metered(this.meter, 'data', async () => {
        await this.runner.call('stageExpected', outputs);
        this.hasNewData = true;
      });
    }
    return this.expectedStaged;
  }

  /** Call it while holding the device. A failure stays, since it may have left the data half there. */
  upload(): Promise<void> {
    if (this.hasNewData)
      this.uploaded = this.uploaded.then(() => metered(this.meter, 'data', () => this.runner.call('upload')));
    this.hasNewData = false;
    return this.uploaded;
  }
}
