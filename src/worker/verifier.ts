import type { CasePlan } from '../plan/job/case-plan.js';
import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import { unstatedOutputs } from '../plan/program.js';
import { JobFault, TrialFault } from '../spec/faults.js';
import type { Bench } from './bench.js';
import type { LoadedProgram } from './loaded-program.js';
import type { Phases } from './phases.js';
import { filesIn, runOnce } from './run-once.js';

/** Obtains the right outputs where the job does not state them: from its reference, or from its first config. */
export class Verifier {
  /** In a job that is verified by a baseline, the config that is it. Its outputs may not have been taken yet. */
  baseline: ConfigPlan | undefined;
  private readonly unstated: string[];
  private preparing: Promise<void> | undefined;

  constructor(
    private readonly plan: CasePlan,
    private readonly bench: Bench,
    private readonly folder: string,
    private readonly phases: Phases,
  ) {
    this.unstated = unstatedOutputs(plan.dataset);
  }

  /** While this holds, trials run one at a time, so that the baseline is the first config that runs. */
  get needsBaseline(): boolean {
    return this.plan.verification === 'baseline' && !this.baseline;
  }

  /** Resolves once the right outputs are known. The work starts at the first call: a job that reuses all needs none. */
  ready(): Promise<void> {
    if (this.needsBaseline || this.bench.expected || this.unstated.length === 0) return Promise.resolve();
    if (!this.preparing) {
      this.preparing = this.phases.time('reference', () => this.prepare());
      // The trial that started it may fail to compile, and never wait. `settled` then reports the fault.
      this.preparing.catch(() => {});
    }
    return this.preparing;
  }

  async settled(): Promise<void> {
    await this.preparing;
  }

  /** Takes a program's outputs for the right ones, if it can pass them itself. Call it while holding the device. */
  async adopt(program: LoadedProgram): Promise<void> {
    const files = filesIn(this.folder, this.unstated);
    await program.capture(files);
    await program.station.stageExpected(files);
    await program.station.upload();
    await program.checkOnly(this.unstated);
    this.bench.expected = files;
  }

  /** Ends a config's try at being the baseline: `config` where it was ok. */
  appoint(config: ConfigPlan | undefined): void {
    this.baseline = config;
    if (!config) this.bench.expected = undefined;
  }

  private async prepare(): Promise<void> {
    const { verification, reference, spec } = this.plan;
    try {
      const source = this.baseline ?? (reference?.plan([], this.bench.device.limits) as ConfigPlan);
      await runOnce(this.bench, source, spec.timing.timeoutSeconds, (program) => this.adopt(program));
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      const place = error.detail.line ? ` at line ${error.detail.line}, column ${error.detail.column}` : '';
      throw new JobFault('reference-failed', `The ${verification} ended in ${error.status}${place}: ${error.message}`);
    }
  }
}
