import type { OutputFiles } from '../gpu/protocol.js';
import type { Dataset } from '../plan/program.js';
import type { Phases } from './phases.js';
import type { Runner } from './runner.js';

/** A runner, and how much of the job's data it has. */
export class Station {
  readonly staged: Promise<void>;
  private expected: OutputFiles | undefined;
  private expectedStaged = Promise.resolve();
  private uploaded: Promise<void> | undefined;
  private lastCall: Promise<unknown> | undefined;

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
        this.uploaded = undefined;
      });
    }
    return this.expectedStaged;
  }

  /** Call it while holding the device. */
  upload(): Promise<void> {
    this.uploaded ??= this.phases
      .time('data', () => this.runner.call('upload'))
      .catch((error) => {
        this.uploaded = undefined;
        throw error;
      });
    return this.uploaded;
  }

  /** A call on the device waits in the runner for the one before it. This resolves when that has ended. */
  async turnOf(call: Promise<unknown>): Promise<void> {
    const earlier = this.lastCall;
    this.lastCall = call.catch(() => {});
    await earlier;
  }
}
